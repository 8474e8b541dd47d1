"""The keywords that are words of the vocabulary, and those that Forge uses for plain sentences."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from apnap.engine.mechanics import keyword_abilities as words
from apnap.engine.mechanics.changes import ChangeTypes
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_rules import LifeForMana
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import ControlledBy, InZone, IsColor
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.copying import EnterAsCopy
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, Targeted, Those
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.state.abilities import Ability, Activated, Cost, Enchant, Mode, Target
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ANYTHING, Amount, Condition, Filter, Number
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of, all_true, any_of, in_sequence
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.copies import enters_as_copy
from apnap.formats.forge.translate.effects.common import kind_of_counter, only_during
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.playing import discounted
from apnap.formats.forge.translate.plays import IS_SPELL_PLAY, play_filter
from apnap.formats.forge.translate.registry import Missing, keyword
from apnap.formats.forge.translate.replacements.moves import as_it_enters
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import is_about_itself
from apnap.formats.forge.translate.valid import names_objects, names_players

Meaning = Sequence[Ability]
ENTERING = ("battlefield",)
_SHOWN = r"(?::[^:$|]*)?"  # a last field that is only for display
_CHOICE_OF_COUNTERS = re.compile(
    r"DB\$ PutCounter \| ETB\$ True \| CounterType\$ (\w[\w ]*(?:,\w[\w ]*\w)+)"
    r"(?: \| ChooseDifferent\$ (2))?(?: \| \w+Description\$[^|]*)?"
)
_DECK_RULES = ("Partner", "Choose a Background", "Doctor's companion", "Friends forever")

keyword.constants(
    {
        **{
            f"Protection from {color}": [words.Protection(IsColor((color,)))]
            for color in COLOR_NAMES
        },
        **{name: [Shorthand(name.lower())] for name in _DECK_RULES},  # CR 702.124a
        "A deck can have any number of cards named CARDNAME.": [Shorthand("any number in a deck")],
        "Protection from everything": [words.Protection()],
        "Protection from each color": [words.Protection(IsColor(COLOR_NAMES))],
        "Prowess": [words.Prowess()],
        "Flashback": [words.Flashback()],
        "You may choose not to untap CARDNAME during your untap step.": [
            Rule("may_stay_tapped", ITSELF)
        ],
    }
)


def keyword_cost(scope: Scope, text: str) -> Cost:
    """The cost of a keyword's own ability, where the X of the card's mana cost means nothing."""
    scope.has_x = False
    return costs.cost(scope, text)


def quality(scope: Scope, text: str) -> Filter:
    """A `Valid` expression that may be a bare property, such as `Black`."""
    is_bare = text.lower() in COLOR_NAMES or text in (
        "MultiColor",
        "MonoColor",
        "Historic",
        "Outlaw",
    )
    if text == "CardColors":
        return Shares("color")
    if text in ("Activated", "Triggered"):
        return play_filter(scope, text)
    if text in ("Player.Opponent", "Opponent"):  # CR 702.16k
        return ControlledBy(OPPONENTS)
    if text == "Player.PlayerUID_ChosenPlayerUID":
        return ControlledBy(scope.players("ChosenPlayer"))
    if "Player" in text or "Emblem" in text.split(",")[0]:
        raise Missing("protection from a player")
    if is_bare or text == "ChosenName":
        return scope.filter("Card.NamedCard" if text == "ChosenName" else f"Card.{text}")
    parts = [part for part in text.split(",") if not part.startswith("Emblem")]
    return any_of(*[_sources(scope, part) for part in parts])


def _sources(scope: Scope, text: str) -> Filter:
    if not text.startswith("Spell"):
        return scope.filter(text)
    is_spell = any_of(InZone(("stack",)), IS_SPELL_PLAY)  # or about to be one
    return all_of(is_spell, scope.filter(text.replace("Spell", "Card", 1)))


_SEARCH_BANS = {
    "CantSearchLibrary": "cant_search",
    "Spells and abilities you control can't cause you to search your library.": (
        "cant_cause_own_search"
    ),
}


def keywords_of_players(
    line: Line, texts: list[str], players: Filter
) -> tuple[tuple[str, ...], list[Ability]]:
    """The simple keywords among some that players have, and the rules that the rest come to."""
    rules: list[Ability] = []
    simple = tuple(text.lower() for text in texts if text in ("Hexproof", "Shroud"))
    for text in texts:
        if text == "Protection from everything":
            rules.append(Rule("protection", players))
        elif match := re.fullmatch(rf"(Protection|Hexproof):([^:]+){_SHOWN}", text):
            rule = "protection" if match[1] == "Protection" else "hexproof_from"
            rules.append(Rule(rule, players, quality(line.scope, match[2])))
        elif match := re.fullmatch(r"PayLifeInsteadOf:([WUBRG])", text):
            rules.append(LifeForMana(match[1], players))
        elif text in _SEARCH_BANS:
            rules.append(Rule(_SEARCH_BANS[text], players))
        elif text == "LimitSearchLibrary":
            rules.append(Rule("search_depth", players, amount=Number(4)))
        elif text.lower() not in simple:
            raise Missing("keyword of a player")
    return simple, rules


def enters_with(kind: str, count: Amount, condition: Condition | None = None) -> Ability:
    counters = Modify(EnterWithCounters(kind, count), any_order=True)
    return Replacement(Moves(destinations=ENTERING), counters, own=True, condition=condition)


def _enters_with_chosen(names: list[str], number: int) -> Ability:
    """With one counter each of a `number` of different kinds (CR 614.12a)."""
    options = tuple(
        Mode(in_sequence(*map(EnterWithCounters, kinds)), text=" and ".join(kinds).capitalize())
        for kinds in combinations(map(kind_of_counter, names), number)
    )
    return Replacement(Moves(destinations=ENTERING), Modify(ChooseOption(options), True), own=True)


@keyword(r"etbCounter:EACH ([\w ,]+):1:no Condition(?::.*)?")
def _enters_with_each(scope: Scope, names: str) -> Meaning:
    return [enters_with(kind_of_counter(name), Number(1)) for name in names.split(",")]


@keyword(r"Devoid")
def _devoid(scope: Scope) -> Meaning | None:
    """The card's colours, which are read with its other characteristics, do the rest."""
    is_colorless = not scope.is_granted or "SetColor$ Colorless" in str(scope.unit.face.lines)
    return [Shorthand("devoid")] if is_colorless else None


@keyword(r"Partner:[\w &'-]+")
def _partner_group(scope: Scope) -> Meaning:
    return [Shorthand("partner")]


@keyword(rf"Enchant:([^:]+){_SHOWN}")
def _enchant(scope: Scope, valid: str) -> Meaning | None:
    if valid.endswith(".inZoneGraveyard"):
        return [Enchant(Target(scope.filter(valid), ("graveyard",)))]
    if "Zone" in valid or (names_objects(valid) and names_players(valid)):
        return None
    if names_players(valid):
        return [Enchant(Target(scope.player_filter(valid), ("players",)))]
    return [Enchant(Target(scope.filter(valid)))]


@keyword(rf"Protection:([^:]+){_SHOWN}")
def _protection(scope: Scope, valid: str) -> Meaning:
    return [words.Protection(quality(scope, valid))]


@keyword(rf"Hexproof:([^:]+){_SHOWN}")
def _hexproof_from(scope: Scope, valid: str) -> Meaning:
    return [Shorthand("hexproof from", (Rule("hexproof_from", ITSELF, quality(scope, valid)),))]


@keyword(rf"Landwalk:([^:]+){_SHOWN}")
def _landwalk(scope: Scope, valid: str) -> Meaning:
    return [words.Landwalk(scope.filter(valid))]


@keyword(rf"Equip:([^:]+)(?::([^:$]+){_SHOWN})?")
def _equip(scope: Scope, cost: str, valid: str | None) -> Meaning | None:
    if valid is not None and valid.startswith("Flavor "):  # a flavour word (CR 207.2d)
        valid = None
    if valid is not None and "Planeswalker" in valid:  # CR 702.6e
        as_creature = Apply(Targeted(), (ChangeTypes(("creature",)),))
        attaching = only_during(as_creature, Attach(Targeted()))
        targets = (Target(scope.filter(valid)),)
        ability = Activated(
            keyword_cost(scope, cost),
            True,
            name="equip",
            effect=attaching,
            targets=targets,
            text="Equip planeswalker",
        )
        return [Shorthand("equip", (ability,))]
    return [words.Equip(keyword_cost(scope, cost), scope.filter(valid) if valid else ANYTHING)]


@keyword(rf"Equip:([^:]+):([^:$]*):?:(ReduceCost|ActivationLimit)\$ ?(\w+){_SHOWN}{_SHOWN}")
def _equip_on_terms(scope: Scope, text: str, valid: str, key: str, value: str) -> Meaning | None:
    only = scope.filter(valid) if valid else ANYTHING
    ability = words.Equip(keyword_cost(scope, text), only).abilities[0]
    assert isinstance(ability, Activated)
    scope.targets += ability.targets
    if key == "ReduceCost":
        return [
            Shorthand("equip", (replace(ability, cost=discounted(scope, ability.cost, value)),))
        ]
    return [Shorthand("equip", (replace(ability, per_turn=1),))] if value == "1" else None


@keyword(r"Cycling:([^:]+)")
def _cycling(scope: Scope, cost: str) -> Meaning:
    return [words.Cycling(keyword_cost(scope, cost))]


@keyword(r"TypeCycling:([^:]+):([^:]+)")
def _typecycling(scope: Scope, valid: str, cost: str) -> Meaning:
    wanted = scope.filter("Land.Basic" if valid == "Basic" else valid)
    return [words.Cycling(keyword_cost(scope, cost), wanted)]


@keyword(r"(Multikicker|Kicker):([^:]+)")
def _kicker(scope: Scope, name: str, cost: str) -> Meaning:
    return [words.Kicker(costs.cost(scope, cost), name == "Multikicker")]


@keyword(rf"Flashback:([^:]+):(?:ReduceCost\$ (\w+))?{_SHOWN}")
def _flashback_on_terms(scope: Scope, cost: str, reduction: str | None) -> Meaning:
    return [words.Flashback(discounted(scope, costs.cost(scope, cost), reduction))]


@keyword(r"Flashback:([^:]+)")
def _flashback(scope: Scope, cost: str) -> Meaning:
    return [words.Flashback(None if cost == "CardManaCost" else costs.cost(scope, cost))]


@keyword(r"Crew:([0-9]{1,3})")
def _crew(scope: Scope, power: str) -> Meaning:
    return [words.Crew(int(power))]


@keyword(r"Crew:([0-9]{1,3}):ActivationLimit\$ ?1")
def _crew_once(scope: Scope, power: str) -> Meaning:
    ability = words.Crew(int(power)).abilities[0]
    assert isinstance(ability, Activated)
    return [Shorthand("crew", (replace(ability, per_turn=1),))]


@keyword(r"ETBReplacement:Copy:(\w+):Mandatory:Battlefield:([^:]+)")
def _others_enter_as_copies(scope: Scope, name: str, valid: str) -> Meaning:
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        line.expect(CloneTarget="ReplacedCard")
        copying = EnterAsCopy(line.objects())
        line.finish()
    return [Replacement(Moves(scope.filter(valid), destinations=ENTERING), copying)]


@keyword(r"Ward:([^:]+)")
def _ward(scope: Scope, cost: str) -> Meaning | None:
    scope.has_x = False
    if any(
        scope.unit.face.svars[name] != "Count$CardPower" for name in scope.unit.svars_behind(cost)
    ):
        return None  # it would be worked out from the payer's side
    return [words.Ward(costs.fixed_cost(scope, cost))]


@keyword(rf"Affinity:([^:]+){_SHOWN}")
def _affinity(scope: Scope, valid: str) -> Meaning:
    return [words.Affinity(quality(scope, valid))]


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
    pattern = Moves(scope.filter(valid) if valid else ANYTHING, destinations=ENTERING)
    return [
        Replacement(pattern, as_it_enters(scope, name), is_own, choice == "Optional", zones=zones)
    ]
