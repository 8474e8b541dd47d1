"""Counts and properties that go by what has happened this turn."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import AnyTrue, Compare
from apnap.engine.mechanics.filters import IS_PLAYER, Among, ControlledBy, Has, IsType, Not, WasIn
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import AsSeenBy, TimesPaid
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On
from apnap.engine.mechanics.rare.history import OnACreature, TimesBefore
from apnap.engine.mechanics.selectors import EACH_PLAYER, OPPONENTS, SOURCE, YOU, FromEvent, Those
from apnap.engine.state.words import ANYTHING, ZERO, Amount, Condition, Filter, Pattern
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    object_property,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope

_SELF = Among(SOURCE)
_DEALT_DAMAGE = Among(InvolvedThisTurn(On(("damage",))))


def _involved(pattern: Pattern, role: str = "card") -> Filter:
    return Among(InvolvedThisTurn(pattern, role))


object_property.constants(
    {
        "dealtDamageThisTurn": _DEALT_DAMAGE,
        "DrawnThisTurn": _involved(On(("draw",))),
        "DiscardedThisTurn": _involved(On(("discard",))),
        "milledThisTurn": _involved(On(("mill",))),
        "blockedBySourceThisTurn": _involved(On(("block",), _SELF), "other"),
        "controllerWasDealtCombatDamageByThisTurn": ControlledBy(
            InvolvedThisTurn(DamageEvent(_SELF, IS_PLAYER, combat=True), "other")
        ),
    }
)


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
    return _involved(_counters_put(scope, kind, player, ANYTHING))


@count(r"Count\$LeftGraveyardThisTurn (.+)")
def _left_graveyard(scope: Scope, valid: str) -> Amount:
    return TimesThisTurn(Moves(scope.filter(valid), ("graveyard",)))


@count(r"Count\$LeftBattlefieldThisTurn (.+)")
def _left_battlefield(scope: Scope, valid: str) -> Amount:
    return TimesThisTurn(Moves(scope.filter(valid), ("battlefield",)))


@count(r"Count\$CreaturesAttackedThisTurn ([\w.]+?)[.+]YouCtrl")
def _attackers(scope: Scope, valid: str) -> Amount:
    return Count(InvolvedThisTurn(On(("attack",), scope.filter(valid), player=Among(YOU))))


@count(r"TriggerObjectsCurrentCastSpells\$Valid (.+)")
def _spells_so_far(scope: Scope, valid: str) -> Amount:
    """The spells up to and including the one that was triggered on."""
    itself = Count(Those(FromEvent(), scope.filter(valid)))
    return Arithmetic(TimesBefore(On(("cast",), scope.filter(valid))), "+", itself)


@condition(r"Void")
def _void(scope: Scope) -> Condition:
    left = Moves(Not(IsType(("land",))), ("battlefield",))
    warped = On(("cast",), Has(TimesPaid("warp"), ">", ZERO))
    return AnyTrue(tuple(Compare(TimesThisTurn(each), ">", ZERO) for each in (left, warped)))


@object_property(r"DamagedBy((?:[A-Z]\w*)\.?[\w.;]*)")
def _damaged_by(scope: Scope, valid: str) -> Filter:
    if valid in ("Card.YouCtrl", "Card.YouCtrl;Emblem.YouCtrl"):
        return _involved(On(("damage",), player=Among(YOU)), "other")
    return _involved(DamageEvent(scope.filter(valid.replace(";", ","))), "other")


@object_property(r"DamagedBy (\w+)")
def _damaged_by_those(scope: Scope, name: str) -> Filter:
    return _involved(DamageEvent(Among(scope.objects(name))), "other")


@player_property(rf"wasDealt(Combat)?DamageThisTurnBySource(?: {RELATION}(\d+))?")
def _hit_by_source(scope: Scope, combat: str | None, relation: str | None, amount: str) -> Filter:
    blows = DamageEvent(_SELF, Among(YOU), combat is not None)
    dealt = AsSeenBy(TimesThisTurn(blows, total=True))
    return Has(dealt, RELATIONS[relation or "GE"], scope.amount(amount or "1"))


@count(r"Count\$Max(Opp|Combat)DamageThisTurn")
def _most_damage(scope: Scope, kind: str) -> Amount:
    dealt = AsSeenBy(TimesThisTurn(DamageEvent(to=Among(YOU), combat=kind == "Combat"), total=True))
    return Measured(dealt, OPPONENTS if kind == "Opp" else EACH_PLAYER, "greatest")


@count(r"Count\$LandsPlayedFromElsewhere")
def _lands_from_elsewhere(scope: Scope) -> Amount:
    """What `mending` puts in place of a script's own bookkeeping."""
    every, usual = (On(("play_land",), player=Among(YOU), label=zone) for zone in ("", "hand"))
    return Arithmetic(TimesThisTurn(every), "-", TimesThisTurn(usual))
