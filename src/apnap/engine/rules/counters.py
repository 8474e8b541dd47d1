"""Counters on objects and players (CR 122)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce, emit
from apnap.engine.state.abilities import Duration
from apnap.engine.state.context import Context
from apnap.engine.state.event import ADD_COUNTERS, REMOVE_COUNTERS, Event
from apnap.engine.state.keywords import KEYWORD_NAMES, keyword_bits
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_GET_COUNTERS, Continuous
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ABILITY_LAYER, Change, Condition, Selector

PLUS_ONE: Final = "+1/+1"
MINUS_ONE: Final = "-1/-1"
LOYALTY: Final = "loyalty"
POISON: Final = "poison"
STUN: Final = "stun"


def put_counters(state: State, entity: int, kind: str, count: int, player: int) -> int:
    """`player` puts counters on an object or player. Returns how many it got."""
    event = place_counters(state, entity, kind, count, player)
    if event is None:
        return 0
    refresh(state)
    emit(state, event)
    return event.amount


def place_counters(state: State, entity: int, kind: str, count: int, player: int) -> Event | None:
    """The same as a part of something larger, whose caller refreshes and emits the event."""
    if count <= 0 or applies(state, CANT_GET_COUNTERS, entity):
        return None
    event = Event(ADD_COUNTERS, state.ref(entity), NOBODY, player, count)
    event.label = kind
    if not survives(state, event) or event.amount <= 0:
        return None
    set_counters(state, entity, kind, state.counters(entity, kind) + event.amount)
    return event


def set_counters(state: State, entity: int, kind: str, count: int) -> None:
    """Change the number with no event."""
    is_gaining = count > state.counters(entity, kind)
    state.set_counters(entity, kind, count)
    if is_gaining and kind in KEYWORD_NAMES:
        grant = Continuous(CounterBearer(), (KeywordFromCounter(kind),))
        ctx = Context(state.ref(entity), state.controller(entity), grant)
        lasting.begin(state, ctx, grant, Duration(as_long_as=StillHasCounter(kind)))


def remove_counters(state: State, entity: int, kind: str, count: int) -> int:
    """Returns how many were there to remove."""
    count = min(count, state.counters(entity, kind))
    if count <= 0:
        return 0
    state.set_counters(entity, kind, state.counters(entity, kind) - count)
    refresh(state)
    announce(
        state, REMOVE_COUNTERS, state.ref(entity), NOBODY, state.controller(entity), count, kind
    )
    return count


# A keyword counter is a continuous effect with a timestamp of its own (CR 122.1b, 613.7c).


def is_keyword_counter(active: Active) -> bool:
    return isinstance(active.duration.as_long_as, StillHasCounter)


@dataclass(eq=False)
class CounterBearer(Selector):
    """The object that has a keyword counter. The rules use it, and cards need not (CR 122.1b)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ctx.source]


@dataclass(eq=False)
class StillHasCounter(Condition):
    """The source still has a counter of this `kind` (CR 122.1b)."""

    kind: str

    def holds(self, state: State, ctx: Context) -> bool:
        return state.counters(state.entity_of(ctx.source), self.kind) > 0


@dataclass(eq=False)
class KeywordFromCounter(Change):
    """It has the keyword that a counter of this `kind` gives (CR 122.1b)."""

    kind: str

    def __post_init__(self) -> None:
        self.bit = keyword_bits((self.kind,))

    def layer(self) -> int:
        return ABILITY_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        state.draft(entity).keywords |= self.bit

    def moves_statics(self) -> bool:
        return False
