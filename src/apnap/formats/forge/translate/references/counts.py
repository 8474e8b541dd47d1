"""Counts, such as `Count$Valid Creature.YouCtrl` or `Targeted$CardPower`."""

import re
import zlib
from functools import reduce

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured, NotedNumber, X
from apnap.engine.mechanics.conditions import Compare, Depending, Exists
from apnap.engine.mechanics.filters import AllOf, Among, AnyOf, ControlledBy, IsSubtype, IsType, Not
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import (
    LIFE,
    MANA_VALUE,
    POWER,
    TOUGHNESS,
    CardsIn,
    ColorCount,
    Counters,
    Measure,
    ThisTurn,
    TimesPaid,
)
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.plays import AnnouncedX
from apnap.engine.mechanics.rare.creature_types import CreatureTypesAmong
from apnap.engine.mechanics.rare.following import AsSpell
from apnap.engine.mechanics.rare.reckoning import DifferentAmong
from apnap.engine.mechanics.rare.sorting import KindsFilled
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    Every,
    Targeted,
    Those,
)
from apnap.engine.mechanics.variety import ColorsSpent, ManaSpent, ManaSymbols, Variety
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.words import ANYTHING, ZERO, Amount, Condition, Filter, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import all_of, any_of, together
from apnap.formats.forge.translate.expressions import (
    RELATION,
    RELATIONS,
    find_objects,
    find_players,
)
from apnap.formats.forge.translate.references.defined import ZONE, slots, targets_in
from apnap.formats.forge.translate.references.tallies import ONLY_FOR_TARGETS
from apnap.formats.forge.translate.registry import Missing, count, object_measure, player_measure
from apnap.formats.forge.translate.scope import Scope

_COLOR = "|".join(name.title() for name in COLOR_NAMES)
_YOURS = ControlledBy(YOU)
_PARTY = tuple(IsSubtype(name) for name in ("Cleric", "Rogue", "Warrior", "Wizard"))  # CR 700.8
_SUMMARIES = {
    "": "sum",
    "Greatest": "greatest",
    "Highest": "greatest",
    "Least": "least",
    "Lowest": "least",
    "Different": "different",
}
_VARIETIES = {"Colors": "colors", "CardTypes": "card_types", "DifferentCardNames": "names"}

object_measure.constants(
    {
        "CardPower": POWER,
        "CardToughness": TOUGHNESS,
        "CardManaCost": MANA_VALUE,
        "CardManaCostLKI": MANA_VALUE,
        "CardNumColors": ColorCount(),
        "CardCounters.ALL": Counters(),
        "CastTotalManaSpent": ManaSpent(),
        "TimesKicked": TimesPaid("kicker"),
        "Converge": ColorsSpent(),
    }
)
count.constants(
    {
        "Count$YourLifeTotal": Measured(LIFE, YOU),
        "Count$OppGreatestLifeTotal": Measured(LIFE, OPPONENTS, "greatest"),
        "Count$CardsInYourHand": Measured(CardsIn("hand"), YOU),
        "Count$LifeYouGainedThisTurn": Measured(ThisTurn("life_gained"), YOU),
        "Count$LifeYouLostThisTurn": Measured(ThisTurn("life_lost"), YOU),
        "Count$LifeOppsLostThisTurn": Measured(ThisTurn("life_lost"), OPPONENTS),
        "Count$YouDrewThisTurn": Measured(ThisTurn("cards_drawn"), YOU),
        "Count$YourLandsPlayed": Measured(ThisTurn("lands_played"), YOU),
        "Count$AttackersDeclared": Measured(ThisTurn("attackers_declared"), YOU),
        "Count$TotalOppPoisonCounters": Measured(Counters("poison"), OPPONENTS),
        "Count$ChosenNumber": NotedNumber("chosen number", on_source=True),
        "Count$Domain": Variety("basic_land_types", Every(all_of(IsType(("land",)), _YOURS))),
        "Count$Party": KindsFilled(Every(all_of(IsType(("creature",)), _YOURS)), _PARTY),
        "Count$TotalDamageDoneByThisTurn": TimesThisTurn(
            On(("damage",), Among(SOURCE)), total=True
        ),
    }
)


@object_measure(r"CardCounters\.([\w ]+)")
def _counters(scope: Scope, kind: str) -> Measure:
    return Counters(counter_kind(kind))


@count(r"Count\$xPaid")
def _x(scope: Scope) -> Amount:
    if not scope.has_x and _is_about_turning_up(scope):  # CR 702.37f, 702.168e
        return Measured(AnnouncedX(), SOURCE)
    if not scope.has_x:
        raise Missing("X announced for another spell or ability")
    return X()


def _is_about_turning_up(scope: Scope) -> bool:
    lines = scope.unit.face.lines
    has_x = any(key == "K" and re.match(r"(Morph|Disguise):X", text) for key, text in lines)
    return has_x and not scope.is_granted


@count(r"(?:SVar|Number)\$ ?(-?\w+)")
def _variable(scope: Scope, name: str) -> Amount:
    return scope.amount(name)


@count(r"Count\$(\w+(?:\.[\w ]+)?)")
def _of_source(scope: Scope, name: str) -> Amount | None:
    measure = object_measure.find(scope, name)
    return Measured(measure, SOURCE) if measure else None


@count(r"Count\$YourCounters(\w+)")
def _your_counters(scope: Scope, kind: str) -> Amount:
    return Measured(Counters(counter_kind(kind)), YOU)


@count(r"Count\$RememberedSize")
def _remembered_size(scope: Scope) -> Amount:
    return Count(scope.remembered.read())


@count(r"Count\$RememberedWithSharedCardType")
def _most_of_a_type(scope: Scope) -> Amount:
    counts: list[Amount] = [
        Count(Those(scope.remembered.read(), IsType((name,))))
        for name in names_in(CARD_TYPES, TYPE_NAMES)
    ]
    return reduce(lambda most, each: Arithmetic(most, "max", each), counts)


@count(rf"Count\$Devotion(?:Dual)?((?:\.(?:{_COLOR}))+)")
def _devotion(scope: Scope, colors: str) -> Amount:
    return Measured(ManaSymbols(tuple(colors.lower().split(".")[1:])), Every(_YOURS))


@count(r"Count\$(Valid[\w,]* [^$]+)(?:\$(.+))?")
def _of_matching(scope: Scope, text: str, summary: str | None) -> Amount | None:
    objects = find_objects(scope, text)
    return _summed_up(scope, objects, summary or "Amount") if objects else None


@count(r"(?!Count\$|SVar\$|Number\$|PlayerCount)(\w+)\$(.+)")
def _of_defined(scope: Scope, name: str, summary: str) -> Amount | None:
    objects: Selector | None
    if name == "Targeted":  # the nearest targets, where `Defined$ Targeted` is all of them
        objects = targets_in(scope, slots(scope, of_players=False)[-1:], of_players=False)
    elif name == "TargetedObjects" and scope.targets:
        objects = together(*[Targeted(slot) for slot in range(len(scope.targets))])
    else:
        objects = find_objects(scope, name)
    if objects and (amount := _summed_up(scope, objects, summary)):
        return amount
    players = find_players(scope, name)
    if players and summary == "Amount":
        return Count(players)
    measure = player_measure.find(scope, summary) if players else None
    return Measured(measure, players) if players and measure else None


def _summed_up(scope: Scope, objects: Selector, summary: str) -> Amount | None:
    if summary == "Amount":
        return Count(objects)
    if summary in _VARIETIES:
        return Variety(_VARIETIES[summary], objects)
    if summary == "DifferentManaCosts":
        return DifferentAmong("mana_costs", objects)
    if summary == "CreatureType":
        return CreatureTypesAmong(objects)
    if summary.startswith("Valid ") and "$" in summary:
        valid, _, summary = summary[6:].partition("$")
        return _summed_up(scope, Those(objects, scope.filter(valid)), summary)
    if summary.startswith("Valid "):
        return Count(Those(objects, scope.entity_filter(summary[6:])))
    return _measured(scope, object_measure, objects, summary)


def _measured(
    scope: Scope, measures: registry.ByPattern[Measure], of: Selector, text: str
) -> Amount | None:
    for prefix, take in _SUMMARIES.items():
        if text.startswith(prefix) and (measure := measures.find(scope, text.removeprefix(prefix))):
            return Measured(measure, of, take)
    return None


@count(rf"Count\$ThisTurnEntered_({ZONE})(?:_from_({ZONE}))?_([^$]+)")
def _moves_this_turn(scope: Scope, destination: str, origin: str | None, text: str) -> Amount:
    origins = (origin.lower(),) if origin else ()
    card, under = scope.filter(text), ANYTHING
    if destination == "Battlefield":
        card, under = _controller_apart(card)
    return TimesThisTurn(Moves(card, origins, (destination.lower(),), under=under))


def _controller_apart(card: Filter) -> tuple[Filter, Filter]:
    """What a filter asks of an object besides who controls it, and who must."""
    if isinstance(card, AnyOf):
        cards, players = zip(*map(_controller_apart, card.filters), strict=True)
        is_one_player = len(set(map(repr, players))) == 1
        return (any_of(*cards), players[0]) if is_one_player else (card, ANYTHING)
    parts = card.filters if isinstance(card, AllOf) else (card,)
    return (
        all_of(*(each for each in parts if not isinstance(each, ControlledBy))),
        all_of(*(Among(each.players) for each in parts if isinstance(each, ControlledBy))),
    )


@count(rf"Count\$ThisTurnEntered_({ZONE})_from_(Battlefield)_([^$]+)\$(CardPower)")
def _of_departed(
    scope: Scope, destination: str, origin: str, text: str, summary: str
) -> Amount | None:
    leaving = Moves(scope.filter(text), (origin.lower(),), (destination.lower(),))
    return _summed_up(scope, InvolvedThisTurn(leaving), summary)


@count(r"Count\$ThisTurnCast_([^$]+)\$(CardManaCost)")
def _of_spells(scope: Scope, text: str, summary: str) -> Amount | None:
    return _summed_up(scope, InvolvedThisTurn(On(("cast",), scope.filter(text))), summary)


@count(r"Count\$LastStateBattlefieldWithFallback ([^$]+)(?:\$(\w+))?")
def _as_it_was_cast(scope: Scope, valid: str, summary: str | None) -> Amount | None:
    """A copy was not cast (CR 707.10)."""
    amount = _summed_up(scope, Every(scope.filter(valid)), summary or "Amount")
    text = scope.unit.face.value("Oracle") or ""
    if amount is None or re.search(ONLY_FOR_TARGETS, text) or not scope.unit.is_instant_or_sorcery:
        return None
    name = f"as it was cast {zlib.crc32(repr(amount).encode())}"
    scope.on_payment.append(NoteNumber(amount, name))
    return Depending(Exists(Those(SOURCE, WasCast())), NotedNumber(name), ZERO)


@count(r"Count\$ThisTurnCast_([^$]+)")
def _spells_this_turn(scope: Scope, text: str) -> Amount | None:
    if text == "Card.Self" and not scope.unit.is_instant_or_sorcery:
        return TimesThisTurn(On(("cast",), Among(AsSpell()), player=Among(YOU)))
    if text == "Card.YouCtrl":
        return Measured(ThisTurn("spells_cast"), YOU)
    if re.search(r"Self|Other", text):  # the card in hand is not the spell that it became
        return None
    return TimesThisTurn(On(("cast",), scope.filter(text)))


@count(rf"Count\$Compare ([\w$]+) {RELATION}(-?\w+)\.(-?\w+)\.(-?\w+)")
def _compared(scope: Scope, left: str, relation: str, right: str, then: str, other: str) -> Amount:
    holds = Compare(scope.amount(left), RELATIONS[relation], scope.amount(right))
    return Depending(holds, scope.amount(then), scope.amount(other))


@count(r"Count\$(\w+)\.(-?\w+)\.(-?\w+)")
def _by_condition(scope: Scope, name: str, then: str, otherwise: str) -> Amount | None:
    holds: Condition | None = registry.condition.find(scope, name)
    if name.startswith("wasCastFrom") and (cast := registry.object_property.find(scope, name)):
        if "was cast from anywhere other than" in (scope.unit.face.value("Oracle") or ""):
            cast = any_of(cast, Not(WasCast()))  # a copy was cast from nowhere (CR 707.10)
        holds = Exists(Those(SOURCE, cast))
    return Depending(holds, scope.amount(then), scope.amount(otherwise)) if holds else None
