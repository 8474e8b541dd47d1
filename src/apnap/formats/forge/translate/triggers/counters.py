"""Triggers on counters being put on and taken off."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount, Measured
from apnap.engine.mechanics.conditions import AllTrue, Compare, Exists, Untrue
from apnap.engine.mechanics.filters import ControlledBy, InZone
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.occasions import WhileResolving
from apnap.engine.mechanics.selectors import OPPONENTS, FromEvent, Those
from apnap.engine.state.words import ANYTHING, ZERO, Amount
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch


def _changed(line: Line, kind: str) -> On:
    scope = line.scope
    keys = ("ValidCard", "Valid", "ValidObject", "ValidPlayer")
    key = next((each for each in keys if line.has(each)), keys[0])
    valid = line.need(key)
    for name in ("TriggeredCard", "TriggeredObject"):
        scope.objects_named[name] = FromEvent("card")
    scope.amounts_named["TriggerCount$Amount"] = EventAmount()
    zones = ("battlefield", "players")
    if kind == "remove_counters" and line.peek("TriggerZones") == "Exile":
        zones = ("exile", "players")
    bearer = all_of(scope.entity_filter(valid), InZone(zones))
    player = line.player_filter("ValidSource") if kind == "add_counters" else ANYTHING
    label = counter_kind(line.need("CounterType")) if line.has("CounterType") else ""
    return On((kind,), bearer, player=player, label=label)


def _count_now(line: Line, event: On) -> Amount:
    return Measured(Counters(event.label or line.need("CounterType")), FromEvent("card"))


@trigger("CounterAddedOnce", "CounterTypeAddedAll", "CounterPlayerAddedAll")
def _counters_added(line: Line) -> Watch:
    is_their_own = line.has("ValidObjectToSource")
    if is_their_own:
        valid = line.need("ValidObjectToSource")
        line.put("ValidObject", valid.replace("YouCtrl", "ControlledBy TriggeredSource"))
    line.scope.players_named["TriggeredSource"] = FromEvent("player")
    event = _changed(line, "add_counters")
    if is_their_own:  # only a condition can name the parties to the event
        is_theirs = Exists(Those(FromEvent("card"), event.card))
        return Watch(While(replace(event, card=ANYTHING), is_theirs), "card")
    if line.flag("FirstTime"):
        return Watch(FirstTime(event, "card"))
    return Watch(event, "event" if event.label else "card")


@trigger("CounterAddedAll")
def _counters_added_to_several(line: Line) -> Watch:
    return Watch(_changed(line, "add_counters"), "batch")


@trigger("CounterAdded")
def _counter_added(line: Line) -> Watch:
    """CR 122.7."""
    event = _changed(line, "add_counters")
    if not line.has("CounterAmount"):
        return Watch(event, "event" if line.peek("ActivationLimit") == "1" else "unit")
    relation, nth = comparison(line.scope, line.need("CounterAmount"))
    if relation != "=":
        line.refuse("CounterAmount", relation)
    now = _count_now(line, event)
    before = Arithmetic(now, "-", EventAmount())
    return Watch(While(event, AllTrue((Compare(before, "<", nth), Compare(now, ">=", nth)))))


@trigger("CounterRemoved", "CounterRemovedOnce")
def _counter_removed(line: Line) -> Watch:
    event = _changed(line, "remove_counters")
    if line.name == "CounterRemoved" and line.choice("ValidPlayer", ("You",)):
        return Watch(While(event, Untrue(WhileResolving(filter=ControlledBy(OPPONENTS)))), "unit")
    if line.choice("NewCounterAmount", ("0",)) or line.choice("Remaining", ("0",)):
        return Watch(While(event, Compare(_count_now(line, event), "=", ZERO)))
    return Watch(event, "unit" if line.name == "CounterRemoved" else "event")
