"""Counters on objects and players (CR 122)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.counter_rules import CantGetCounters, begin_effects_of_counter
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies, rules_for
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce, emit
from apnap.engine.state.event import ADD_COUNTERS, NO_EFFECT, REMOVE_COUNTERS, Event
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_GET_COUNTERS
from apnap.engine.state.terms import NOBODY

PLUS_ONE: Final = "+1/+1"
MINUS_ONE: Final = "-1/-1"
DEFENSE: Final = "defense"
LOYALTY: Final = "loyalty"
POISON: Final = "poison"
STUN: Final = "stun"


def can_get_counters(state: State, entity: i64, kind: str) -> bool:
    if not state.is_answered(CANT_GET_COUNTERS):
        return True
    for active in rules_for(state, CANT_GET_COUNTERS):
        rule = active.ability
        if isinstance(rule, CantGetCounters) and rule.kind == kind:
            if rule.subject.matches(state, active.ctx, entity):
                state.note_use(rule)
                return False
    return not applies(state, CANT_GET_COUNTERS, entity)


def put_counters(
    state: State, entity: i64, kind: str, count: i64, player: i64, is_effect: bool = True
) -> i64:
    """`player` puts counters on an object or player. Returns how many it got."""
    event = place_counters(state, entity, kind, count, player, is_effect)
    if event is None:
        return 0
    refresh(state)
    emit(state, event)
    return event.amount


def place_counters(
    state: State, entity: i64, kind: str, count: i64, player: i64, is_effect: bool = True
) -> Event | None:
    """The same as a part of something larger, whose caller refreshes and emits the event."""
    if count <= 0 or not can_get_counters(state, entity, kind):
        return None
    event = Event(ADD_COUNTERS, state.ref(entity), NOBODY, player, count)
    event.label = kind
    if not is_effect:
        event.flags |= NO_EFFECT
    if not survives(state, event) or event.amount <= 0:
        return None
    set_counters(state, entity, kind, state.counters(entity, kind) + event.amount)
    return event


def set_counters(state: State, entity: i64, kind: str, count: i64) -> None:
    """Change the number with no event."""
    before = state.counters(entity, kind)
    state.set_counters(entity, kind, count)
    if count > before and not state.is_player(entity):
        begin_effects_of_counter(state, entity, kind, before == 0)


def remove_counters(state: State, entity: i64, kind: str, count: i64) -> i64:
    """Returns how many were there to remove."""
    count = min(count, state.counters(entity, kind))
    if count <= 0:
        return 0
    if state.is_replaced(REMOVE_COUNTERS):
        event = Event(REMOVE_COUNTERS, state.ref(entity), NOBODY, state.controller(entity), count)
        event.label = kind
        if not survives(state, event):
            return 0
    state.set_counters(entity, kind, state.counters(entity, kind) - count)
    refresh(state)
    announce(
        state, REMOVE_COUNTERS, state.ref(entity), NOBODY, state.controller(entity), count, kind
    )
    return count
