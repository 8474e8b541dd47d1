"""What can be asked about how a spell was cast and paid for, and about mana."""

import re

from apnap.engine.mechanics.amounts import Count, Measured, NotedNumber
from apnap.engine.mechanics.conditions import (
    AllTrue,
    AnyTrue,
    Compare,
    Depending,
    During,
    Exists,
    YourTurn,
)
from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.filters import Among, ControlledBy, Has, IsSubtype
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import Measure, TimesPaid
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.plays import AnnouncedX, NotedInCasting, SourceOf
from apnap.engine.mechanics.rare.following import AsSpell
from apnap.engine.mechanics.rare.linking import IsEarmarked
from apnap.engine.mechanics.rare.mana_changes import CouldProduce
from apnap.engine.mechanics.rare.mana_pools import UnspentMana
from apnap.engine.mechanics.rare.mana_spent import ColorlessSpent, ManaFrom
from apnap.engine.mechanics.rare.mana_symbols import ChosenSymbols
from apnap.engine.mechanics.rare.play_facts import ModesChosen, WasFirstOfGame
from apnap.engine.mechanics.rare.targets import EveryTarget, TargetsOf
from apnap.engine.mechanics.relations import Shares, WasCast
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Targeted, Those
from apnap.engine.mechanics.variety import ManaSpent, Variety
from apnap.engine.state.terms import COLOR_NAMES, MANA_LETTERS
from apnap.engine.state.words import ONE, ZERO, Amount, Condition, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, any_of, together
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.plays import ABILITY_NAMES, of_the_spell, play_filter
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_objects,
    object_measure,
    object_property,
)
from apnap.formats.forge.translate.scope import Scope

OPTIONAL_COST = "additional cost"
PRESENT = "controlled as it was cast"

_PROPERTIES = {
    "sneaked": "sneak",
    "webSlinged": "web-slinging",
    "Teamwork": "teamwork",
    "PromisedGift": "gift",
    "kicked 1": "first kicker",
    "kicked 2": "second kicker",
    "prowled": "prowl",
    "blitzed": "blitz",
    "emerged": "emerge",
    "impended": "impending",
}
_CONDITIONS = {
    "Teamwork": "teamwork",
    "PromisedGift": "gift",
    "OptionalGenericCostPaid": OPTIONAL_COST,
    "Foretold": "foretell",
    "Freerunning": "freerunning",
    "Prowl": "prowl",
    "Madness": "madness",
    "Escaped": "escape",
    "AltCost": "alternative cost",
}
_PAID_WITH = {
    "Returned": "return",
    "Sacrificed": "sacrifice",
    "Discarded": "discard",
    "Exiled": "exile",
    "Collected": "exile",
}
_IN_SPELLS_COST = {
    "Sacrificed": {"Sac": "sacrifice"},
    "Discarded": {"Discard": "discard"},
    "Exiled": {"Exile": "exile", "ExileFromGrave": "exile", "ExileFromHand": "exile"},
    "Tapped": {"tapXType": "tap"},
    "Revealed": {
        "Reveal": "reveal",
        "ChooseCard": "behold",
        "RevealOrChoose": "behold",
        "Behold": "behold",
    },
}


def was_paid(name: str) -> Condition:
    return Compare(Measured(TimesPaid(name), SOURCE), ">", ZERO)


object_property.constants(
    {key: Has(TimesPaid(name), ">", ZERO) for key, name in _PROPERTIES.items()}
)
object_property.constants(
    {
        "CastSaSource": Among(AsSpell()),
        "foretold": any_of(IsEarmarked("foretold"), Has(TimesPaid("foretell"), ">", ZERO)),
    }
)
condition.constants({key: was_paid(name) for key, name in _CONDITIONS.items()})
defined_objects.constants(
    {"Convoked": NotedInCasting(PAID + "convoke"), "Collected": NotedInCasting(PAID + "exile")}
)
count.constants(
    {
        "CastSA>Count$xPaid": Measured(AnnouncedX(), SOURCE),
        "Count$Devotion.Chosen": Measured(ChosenSymbols(), Every(ControlledBy(YOU))),
    }
)


@object_property(r"CastSa Spell\.(.+)")
def _as_cast(scope: Scope, text: str) -> Filter:
    return of_the_spell(scope, text)


@defined_objects(r"AllTargeted")
def _all_targets(scope: Scope) -> Selector:
    """In a cost, it is read before the targets are."""
    return together(*map(Targeted, range(len(scope.targets)))) if scope.targets else EveryTarget()


@defined_objects(r"SpellTargeted")
def _targeted_spell(scope: Scope) -> Selector | None:
    return find_objects(scope, "Targeted")


@defined_objects(r"TargetedSource")
def _source_of_target(scope: Scope) -> Selector | None:
    targets = find_objects(scope, "Targeted")
    return SourceOf(targets) if targets else None


@defined_objects(r"TriggeredSpellAbilityTargets")
def _targets_of_spell(scope: Scope) -> Selector | None:
    spell = find_objects(scope, "TriggeredSpellAbility")
    return TargetsOf(spell) if spell else None


@defined_objects(r"ValidStack (.+)")
def _on_the_stack(scope: Scope, text: str) -> Selector:
    return Every(play_filter(scope, text), ("stack", "abilities"))


@count(rf"CastSA>({'|'.join(_PAID_WITH)})\$(\w+)")
def _of_what_paid(scope: Scope, name: str, summary: str) -> Amount | None:
    objects = NotedInCasting(PAID + _PAID_WITH[name])
    if summary == "Amount":
        return Count(objects)
    measure = object_measure.find(scope, summary)
    return Measured(measure, objects) if measure else None


def spent(color: str) -> Amount:
    """The mana of one colour, or `colorless`, that was spent to cast the source."""
    measure: Measure = ColorlessSpent() if color == "colorless" else ManaSpent((color,))
    return Measured(measure, SOURCE)


@count(r"(?:CastSA>)?Count\$Adamant(?:_(\d))?\.(\w+)\.(\w+)\.(\w+)")
def _adamant(scope: Scope, least: str | None, color: str, then: str, other: str) -> Amount | None:
    if color.lower() not in (*COLOR_NAMES, "colorless"):
        return None
    holds = Compare(spent(color.lower()), ">=", Number(int(least or 3)))
    return Depending(holds, scope.amount(then), scope.amount(other))


@count(r"Count\$ManaPool:(\w+)")
def _unspent(scope: Scope, color: str) -> Amount | None:
    if color == "All":
        return Measured(UnspentMana(), YOU)
    if color.lower() not in COLOR_NAMES:
        return None
    return Measured(UnspentMana(MANA_LETTERS[COLOR_NAMES.index(color.lower())]), YOU)


@condition(r"UrzaLands")
def _urza_lands(scope: Scope) -> Condition:
    yours = all_of(IsSubtype("Urza's"), ControlledBy(YOU))
    kinds = ("Mine", "Power-Plant", "Tower")
    return AllTrue(tuple(Exists(Every(all_of(yours, IsSubtype(kind)))) for kind in kinds))


@count(r"Count\$ThisTurnActivated_Activated\.(\w+)\+YouCtrl")
def _activations(scope: Scope, name: str) -> Amount | None:
    if name not in ABILITY_NAMES:
        return None
    return TimesThisTurn(On(("activate",), player=Among(YOU), label=ABILITY_NAMES[name]))


@defined_objects(rf"({'|'.join(_IN_SPELLS_COST)})(?:Cards)?")
def _paid_for_the_spell(scope: Scope, name: str) -> Selector | None:
    """What an additional cost on another line of the script was paid with."""
    found = []
    for part, action in _IN_SPELLS_COST[name].items():
        cost = rf"^(Mode\$ (Raise|Optional)Cost|SP\$ Permanent|Kicker|AlternateAdd).*\b{part}<"
        if any(re.search(cost, text) for _, text in scope.unit.face.lines) and not scope.is_granted:
            found.append(action)
    return (
        together(*[NotedInCasting(PAID + each) for each in dict.fromkeys(found)]) if found else None
    )


@object_property(r"canProduceManaColor (\w+)")
def _could_produce(scope: Scope, color: str) -> Filter | None:
    names = (*COLOR_NAMES, "colorless")
    return (
        CouldProduce(MANA_LETTERS[names.index(color.lower())]) if color.lower() in names else None
    )


@object_property(r"sharesCreatureTypeWith Commander")
def _kin_of_commander(scope: Scope) -> Filter:
    return Shares("creature_type", Every(scope.filter("Card.IsCommander+YouOwn"), ("any",)))


@count(r"Count\$ThisTurnCast_([^$]+)\$CardTypes")
def _types_cast(scope: Scope, valid: str) -> Amount:
    return Variety("card_types", InvolvedThisTurn(On(("cast",), scope.filter(valid))))


@count(r"Count\$YouCastThisGame")
def _is_first_spell(scope: Scope) -> Amount | None:
    """It is 1 for the first spell, which is all that may be asked of it."""
    if "is the first spell you've cast this game" not in (scope.unit.face.value("Oracle") or ""):
        return None
    return Depending(Exists(Those(SOURCE, WasFirstOfGame())), ONE, Number(2))


@condition(r"IfCastInOwnMainPhase")
def _addendum(scope: Scope) -> Condition:
    """It resolves in the phase that it was cast in (CR 500.2)."""
    return AllTrue((Exists(Those(SOURCE, WasCast())), YourTurn(), During(("main1", "main2"))))


@condition(r"Presence_\w+")
def _revealed_or_controlled(scope: Scope) -> Condition:
    controlled = AllTrue((was_paid(PRESENT), Exists(Those(SOURCE, WasCast()))))
    return AnyTrue((was_paid(OPTIONAL_COST), controlled))


@object_measure(r"CastTotalManaSpent (\w+)")
def _mana_from(scope: Scope, valid: str) -> Measure:
    return ManaFrom(scope.filter(valid))


@count(r"Count\$(CastTotalManaSpent \w+)")
def _own_mana_from(scope: Scope, name: str) -> Amount:
    return Measured(object_measure.translate(scope, name), SOURCE)


@count(r"Count\$EachSpentToCast\.([WUBRG])")
def _spent_of_a_color(scope: Scope, letter: str) -> Amount:
    return spent(COLOR_NAMES[MANA_LETTERS.index(letter)])


@count(r"CastSA>(Count\$OptionalGenericCostPaid[\w.]+)")
def _of_the_cast(scope: Scope, text: str) -> Amount:
    return scope.amount(text)


@count(r"TargetedByTarget\$Valid (.+)")
def _targets_of_target(scope: Scope, valid: str) -> Amount:
    return Count(Those(TargetsOf(Targeted()), scope.entity_filter(valid)))


object_measure.constants({"NumTimesChoseMode": ModesChosen()})
count.constants({"SVar$CostCountersRemoved": NotedNumber(PAID + "counters")})
