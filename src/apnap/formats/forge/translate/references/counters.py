"""Counters: those that are there, and those that have come and gone this turn."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.filters import Among, Has, WasIn
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import Counters, Measure
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.counter_kinds import KindsOfCounter
from apnap.engine.mechanics.rare.history import OnACreature
from apnap.engine.mechanics.relations import IsModified
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, ControllerOf, Every
from apnap.engine.state.words import ANYTHING, ZERO, Amount, Filter, Number
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import (
    count,
    object_measure,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_YOU, took_part

object_property.constants({"HasCounters": Has(Counters(), ">", ZERO), "modified": IsModified()})
object_measure.constants({"CardCounters.ALL": Counters()})
count.constants({"Count$TotalOppPoisonCounters": Measured(Counters("poison"), OPPONENTS)})
player_property.constants(
    {
        "IsPoisoned": Has(Counters("poison"), ">", ZERO),
        "IsCorrupted": Has(Counters("poison"), ">=", Number(3)),
    }
)


@object_property(rf"counters_{RELATION}(\w+?)_([\w ]+)")
@player_property(rf"counters_{RELATION}(\w+?)_(\w+)")
def _with_counters(scope: Scope, relation: str, amount: str, kind: str) -> Filter:
    return Has(Counters(counter_kind(kind)), RELATIONS[relation], scope.amount(amount))


@object_measure(r"CardCounters\.([\w ]+)")
def _counters(scope: Scope, kind: str) -> Measure:
    return Counters(counter_kind(kind))


@count(r"Count\$YourCounters(\w+)")
def _your_counters(scope: Scope, kind: str) -> Amount:
    return Measured(Counters(counter_kind(kind)), YOU)


@player_measure(r"Counters\.(\w+)")
def _counters_of_a_player(scope: Scope, kind: str) -> Measure:
    return Counters("" if kind == "ALL" else counter_kind(kind))


@count(r"Count\$DifferentCounterKinds_(.+)")
def _kinds_of_counter(scope: Scope, valid: str) -> Amount:
    return KindsOfCounter(Every(scope.filter(valid)))


@player_property(r"controls([A-Z]\w*\.counters\\_.+)")
def _controls_with_counters(scope: Scope, valid: str) -> Filter:
    return Among(ControllerOf(Every(scope.filter(valid.replace("\\", "")))))


def _counters_put(scope: Scope, kind: str, player: str, bearer: Filter) -> On:
    label = "" if kind == "Any" else counter_kind(kind)
    return On(("add_counters",), bearer, player=scope.player_filter(player), label=label)


@count(r"Count\$CountersAddedThisTurn (\w+) (You|Player) (.+)")
def _counters_added(scope: Scope, kind: str, player: str, valid: str) -> Amount:
    """Whose the bearer was, and whether it was a creature, may have changed since (CR 608.2i)."""
    rest = valid.removesuffix(".YouCtrl")
    wanted = ANYTHING if rest == "Creature" else scope.entity_filter(rest)
    put = _counters_put(scope, kind, player, all_of(wanted, WasIn(("battlefield", "players"))))
    if rest != valid:
        put = replace(put, other=Among(YOU))
    return TimesThisTurn(OnACreature(put) if rest == "Creature" else put, total=True)


@object_property(r"countersReceivedThisTurn_GE1_(\w+?)_(You|Player)")
def _got_counters(scope: Scope, kind: str, player: str) -> Filter:
    return took_part(_counters_put(scope, kind, player, ANYTHING))


@count(r"Count\$CountersRemovedThisTurn (\w+) Card\.YouCtrl\+inRealZoneBattlefield")
def _counters_removed(scope: Scope, kind: str) -> Amount:
    removal = On(
        ("remove_counters",), WasIn(("battlefield",)), player=IS_YOU, label=counter_kind(kind)
    )
    return TimesThisTurn(removal, total=True)


@count(r"Count\$CountersRemovedThisTurn ENERGY You")
def _energy_spent(scope: Scope) -> Amount:
    return TimesThisTurn(On(("remove_counters",), IS_YOU, label="energy"), total=True)
