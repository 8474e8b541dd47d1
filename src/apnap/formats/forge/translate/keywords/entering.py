"""Keywords that say how a permanent enters, or with which counters."""

import re
from itertools import combinations

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Compare, Exists, Untrue
from apnap.engine.mechanics.drawing import Draw, Reveal
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Has, HasStatus, Not
from apnap.engine.mechanics.flow import May, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.noting import NoteNumber, Noting
from apnap.engine.mechanics.patterns import DamageEvent, Moves
from apnap.engine.mechanics.plays import AnnouncedX
from apnap.engine.mechanics.rare.copying import EnterAsCopy
from apnap.engine.mechanics.rare.entering import EnterChanged
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, Every, Pick, Those
from apnap.engine.mechanics.variety import ColorsSpent
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import Ability, Mode, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Amount, Condition, Number
from apnap.formats.forge.translate.compose import all_of, all_true, in_sequence
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.copies import enters_as_copy
from apnap.formats.forge.translate.effects.common import kind_of_counter
from apnap.formats.forge.translate.keywords.parts import (
    ENTERS,
    HASTE,
    Meaning,
    named,
    noted,
    numbered,
    plain,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.replacements.entering import as_it_enters
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import BATTLEFIELD, NOTED_IT, is_none
from apnap.formats.forge.translate.triggering import executed, is_about_itself

_CHOICE_OF_COUNTERS = re.compile(
    r"DB\$ PutCounter \| ETB\$ True \| CounterType\$ (\w[\w ]*(?:,\w[\w ]*\w)+)"
    r"(?: \| ChooseDifferent\$ (2))?(?: \| \w+Description\$[^|]*)?"
)
_ENTERING = Moves(destinations=BATTLEFIELD)
_PAID = "tribute paid"


def enters_with(kind: str, count: Amount, condition: Condition | None = None) -> Ability:
    counters = Modify(EnterWithCounters(kind, count), any_order=True)
    return Replacement(Moves(destinations=BATTLEFIELD), counters, own=True, condition=condition)


@keyword(r"etbCounter:EACH ([\w ,]+):1:no Condition(?::.*)?")
def _enters_with_each(scope: Scope, names: str) -> Meaning:
    return [enters_with(kind_of_counter(name), Number(1)) for name in names.split(",")]


@keyword(r"ETBReplacement:Copy:(\w+):Mandatory:Battlefield:([^:]+)")
def _others_enter_as_copies(scope: Scope, name: str, valid: str) -> Meaning:
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        line.expect(CloneTarget="ReplacedCard")
        copying = EnterAsCopy(line.objects())
        line.finish()
    return [Replacement(Moves(scope.filter(valid), destinations=BATTLEFIELD), copying)]


@keyword(r"etbCounter:([\w ]+):(\w+)(?::([^:]*)(?::.*)?)?")
def _enters_with_counters(scope: Scope, kind: str, count: str, extra: str | None) -> Meaning:
    line = Line(scope, "Mode$ etbCounter" + (f" | {extra}" if extra and "$" in extra else ""))
    if extra and "$" not in extra and extra.lower() != "no condition":
        line.refuse(extra)
    condition = ability_condition(line)
    if line.has("ValidCard"):
        condition = all_true([condition, Exists(Those(SOURCE, line.filter("ValidCard")))])
    line.finish()
    return [enters_with(kind_of_counter(kind), scope.amount(count), condition)]


@keyword(r"ETBReplacement:Copy:(\w+)(:Optional)?")
def _enters_as_copy(scope: Scope, name: str, optional: str | None) -> Meaning:
    return [enters_as_copy(scope, name, optional is not None)]


def _enters_with_chosen(names: list[str], number: int) -> Ability:
    """With one counter each of a `number` of different kinds (CR 614.12a)."""
    options = tuple(
        Mode(in_sequence(*map(EnterWithCounters, kinds)), text=" and ".join(kinds).capitalize())
        for kinds in combinations(map(kind_of_counter, names), number)
    )
    return Replacement(
        Moves(destinations=BATTLEFIELD), Modify(ChooseOption(options), True), own=True
    )


@keyword(
    r"ETBReplacement:Other:(\w+)(?::(Optional|Mandatory)(?::(Battlefield|Graveyard)?:([^:]+))?)?"
)
def _as_it_enters(
    scope: Scope, name: str, choice: str | None, zone: str | None, valid: str | None
) -> Meaning | None:
    is_own = valid is None or is_about_itself(valid)
    body = scope.unit.face.svars.get(name, "")
    if valid is None and choice is None and (offered := _CHOICE_OF_COUNTERS.fullmatch(body)):
        scope.unit.used_svars.add(name)
        return [_enters_with_chosen(offered[1].split(","), int(offered[2] or 1))]
    if not is_own and zone is None:
        return None
    zones = ("battlefield",) if is_own or zone is None else (zone.lower(),)
    pattern = Moves(scope.filter(valid) if valid else ANYTHING, destinations=BATTLEFIELD)
    return [
        Replacement(pattern, as_it_enters(scope, name), is_own, choice == "Optional", zones=zones)
    ]


@numbered("Amplify")
def _amplify(scope: Scope, each: Amount) -> Meaning:
    """CR 702.38."""
    hand = Every(all_of(YOURS, Not(ITSELF)), ("hand",))
    kin = Pick(hand, Shares("creature_type"), Count(hand), True, purpose="reveal")
    growth = EnterWithCounters(PLUS_ONE, Arithmetic(Count(NOTED_IT), "*", each))
    return [Replacement(_ENTERING, Modify(Sequence((Noting(Reveal(kin), IT), growth)), True), True)]


@numbered("Tribute")
def _tribute(scope: Scope, count: Amount) -> Meaning:
    """CR 702.104. The script keeps what happens if it is not paid in a variable."""
    paying = Sequence((EnterWithCounters(PLUS_ONE, count), NoteNumber(ONE, _PAID, True)))
    offer = May(paying, Pick(OPPONENTS, purpose="player"))
    does = executed(Scope(scope.unit), "TrigNotTribute", None)
    unpaid = Triggered(
        ENTERS,
        effect=does.effect,
        targets=does.targets,
        modal=does.modal,
        condition=is_none(noted(_PAID)),
    )
    return [Replacement(_ENTERING, Modify(offer, True), True), unpaid]


@numbered("Bloodthirst")
def _bloodthirst(scope: Scope, count: Amount) -> Meaning:
    """CR 702.54."""
    is_bloodied = Exists(Those(OPPONENTS, HasStatus(("damaged_this_turn",))))
    return [enters_with(PLUS_ONE, count, is_bloodied)]


@plain("Sunburst")
def _sunburst(scope: Scope) -> Meaning | None:
    """CR 702.44."""
    colors, is_creature = Measured(ColorsSpent(), SOURCE), Exists(Those(SOURCE, IS_CREATURE))
    if scope.is_granted:
        return [
            enters_with(PLUS_ONE, colors, is_creature),
            enters_with("charge", colors, Untrue(is_creature)),
        ]
    return [enters_with(PLUS_ONE if "Creature" in scope.unit.types else "charge", colors)]


@plain("Unleash")
def _unleash(scope: Scope) -> Meaning:
    """CR 702.98."""
    counter = Modify(EnterWithCounters(PLUS_ONE), any_order=True)
    return [
        Replacement(Moves(destinations=BATTLEFIELD), counter, own=True, optional=True),
        Rule("cant_block", all_of(ITSELF, Has(Counters(PLUS_ONE), ">", ZERO))),
    ]


@keyword(r"Bloodthirst:X")
def _bloodthirst_x(scope: Scope) -> Meaning:
    """CR 702.54b."""
    dealt = TimesThisTurn(DamageEvent(to=Among(OPPONENTS)), total=True)
    return named(scope, "Bloodthirst", [enters_with(PLUS_ONE, dealt)])


@plain("Ravenous")
def _ravenous(scope: Scope) -> Meaning:
    """CR 702.156a."""
    x = Measured(AnnouncedX(), SOURCE)
    is_sated = Compare(x, ">=", Number(5))
    return [enters_with(PLUS_ONE, x), Triggered(ENTERS, effect=Draw(), condition=is_sated)]


@plain("Riot")
def _riot(scope: Scope) -> Meaning | None:
    """CR 702.136."""
    options = (
        Mode(EnterWithCounters(PLUS_ONE), text="A +1/+1 counter"),
        Mode(EnterChanged((HASTE,)), text="Haste"),
    )
    choice = Replacement(Moves(destinations=BATTLEFIELD), Modify(ChooseOption(options), True), True)
    return [choice]
