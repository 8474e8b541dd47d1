"""The general forms of a count, such as `Count$Valid Creature.YouCtrl` or `Targeted$CardPower`."""

import re
import zlib

from apnap.engine.mechanics.amounts import Count, Measured, NotedNumber
from apnap.engine.mechanics.conditions import Compare, Depending, Exists
from apnap.engine.mechanics.filters import Not
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.creature_types import CreatureTypesAmong
from apnap.engine.mechanics.rare.reckoning import IsPrime
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.selectors import SOURCE, Every, Targeted, Those
from apnap.engine.mechanics.variety import Variety
from apnap.engine.state.words import ZERO, Amount, Condition, Selector
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import any_of, together
from apnap.formats.forge.translate.expressions import (
    RELATION,
    RELATIONS,
    find_objects,
    find_players,
)
from apnap.formats.forge.translate.references.defined import CHOSEN_CARD, slots, targets_in
from apnap.formats.forge.translate.registry import count, object_measure, player_measure
from apnap.formats.forge.translate.scope import Scope

_SUMMARIES = {
    "": "sum",
    "Greatest": "greatest",
    "Highest": "greatest",
    "Least": "least",
    "Lowest": "least",
    "Different": "different",
}
_VARIETIES = {"Colors": "colors", "CardTypes": "card_types", "DifferentCardNames": "names"}
# The number is wanted only as targets are chosen, which is as the spell is cast (CR 601.2c-d).
ONLY_FOR_TARGETS = r"X damage divided as you choose|Distribute X |Return up to X target c"

count.constants(
    {
        "Count$ChosenNumber": NotedNumber("chosen number", on_source=True),
        "Count$ChosenSize": Count(CHOSEN_CARD),
    }
)


@count(r"(?:SVar|Number)\$ ?(-?\w+)")
def _variable(scope: Scope, name: str) -> Amount:
    return scope.amount(name)


@count(r"Count\$(\w+(?:\.[\w ]+)?)")
def _of_source(scope: Scope, name: str) -> Amount | None:
    measure = object_measure.find(scope, name)
    return Measured(measure, SOURCE) if measure else None


@count(r"Count\$RememberedSize")
def _remembered_size(scope: Scope) -> Amount:
    return Count(scope.remembered.read())


@count(r"Count\$(Valid[\w,]* [^$]+)(?:\$(.+))?")
def _of_matching(scope: Scope, text: str, summary: str | None) -> Amount | None:
    objects = find_objects(scope, text)
    return summed_up(scope, objects, summary or "Amount") if objects else None


@count(r"(?!Count\$|SVar\$|Number\$|PlayerCount)(\w+)\$(.+)")
def _of_defined(scope: Scope, name: str, summary: str) -> Amount | None:
    objects: Selector | None
    if name == "Targeted":  # the nearest targets, where `Defined$ Targeted` is all of them
        objects = targets_in(scope, slots(scope, of_players=False)[-1:], of_players=False)
    elif name == "TargetedObjects" and scope.targets:
        objects = together(*[Targeted(slot) for slot in range(len(scope.targets))])
    else:
        objects = find_objects(scope, name)
    if objects and (amount := summed_up(scope, objects, summary)):
        return amount
    players = find_players(scope, name)
    if players and summary == "Amount":
        return Count(players)
    measure = player_measure.find(scope, summary) if players else None
    return Measured(measure, players) if players and measure else None


def summed_up(scope: Scope, objects: Selector, summary: str) -> Amount | None:
    """What follows a `$`, such as `Amount` or `GreatestCardPower`."""
    if summary == "Amount":
        return Count(objects)
    if summary in _VARIETIES:
        return Variety(_VARIETIES[summary], objects)
    if summary == "CreatureType":
        return CreatureTypesAmong(objects)
    if summary.startswith("Valid ") and "$" in summary:
        valid, _, summary = summary[6:].partition("$")
        return summed_up(scope, Those(objects, scope.filter(valid)), summary)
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


@count(r"Count\$LastStateBattlefieldWithFallback ([^$]+)(?:\$(\w+))?")
def _as_it_was_cast(scope: Scope, valid: str, summary: str | None) -> Amount | None:
    """A copy was not cast (CR 707.10)."""
    amount = summed_up(scope, Every(scope.filter(valid)), summary or "Amount")
    text = scope.unit.oracle
    if amount is None or re.search(ONLY_FOR_TARGETS, text) or not scope.unit.is_instant_or_sorcery:
        return None
    name = f"as it was cast {zlib.crc32(repr(amount).encode())}"
    scope.on_payment.append(NoteNumber(amount, name))
    return Depending(Exists(Those(SOURCE, WasCast())), NotedNumber(name), ZERO)


@count(rf"Count\$Compare ([\w$]+) {RELATION}(-?\w+)\.(-?\w+)\.(-?\w+)")
def _compared(scope: Scope, left: str, relation: str, right: str, then: str, other: str) -> Amount:
    holds = Compare(scope.amount(left), RELATIONS[relation], scope.amount(right))
    return Depending(holds, scope.amount(then), scope.amount(other))


@count(r"Count\$(\w+)\.(-?\w+)\.(-?\w+)")
def _by_condition(scope: Scope, name: str, then: str, otherwise: str) -> Amount | None:
    holds: Condition | None = registry.condition.find(scope, name)
    if name.startswith("wasCastFrom") and (cast := registry.object_property.find(scope, name)):
        if "was cast from anywhere other than" in scope.unit.oracle:
            cast = any_of(cast, Not(WasCast()))  # a copy was cast from nowhere (CR 707.10)
        holds = Exists(Those(SOURCE, cast))
    return Depending(holds, scope.amount(then), scope.amount(otherwise)) if holds else None


@count(r"Count\$ImprintedSize")
def _imprinted_size(scope: Scope) -> Amount:
    return Count(scope.imprinted.read())


@count(r"Count\$IsPrime (\w+)\.(\w+)\.(\w+)")
def _if_prime(scope: Scope, number: str, then: str, otherwise: str) -> Amount:
    return Depending(IsPrime(scope.amount(number)), scope.amount(then), scope.amount(otherwise))


@count(r"Count\$LastState(Battlefield|Graveyard)(WithFallback)? ([^$]+)")
def _as_things_stood(scope: Scope, zone: str, is_cast: str | None, valid: str) -> Amount | None:
    """Where the count is made at the very moment that it is about, it is an ordinary one."""
    text = scope.unit.oracle
    is_now = re.search(ONLY_FOR_TARGETS if is_cast else r"enters with .* for each", text)
    return Count(Every(scope.filter(valid), (zone.lower(),))) if is_now else None
