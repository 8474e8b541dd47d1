"""Words about what has happened earlier in the turn."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import party_to, role_named, unique
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STACK, bounded
from apnap.engine.state.words import Amount, Filter, Pattern, Selector


def events_this_turn(state: State, ctx: Context, pattern: Pattern) -> list[Event]:
    kinds = pattern.kinds()
    return [
        event
        for event in state.turn_log()
        if kinds >> event.kind & 1 and pattern.matches(state, ctx, event)
    ]


@dataclass(eq=False)
class TimesThisTurn(Amount):
    """How often an event has happened this turn or, with `total`, the sum of its amounts."""

    event: Pattern
    total: bool = False

    def value(self, state: State, ctx: Context) -> i64:
        events = events_this_turn(state, ctx, self.event)
        return bounded(sum([event.amount for event in events])) if self.total else i64(len(events))

    def remembers(self) -> i64:
        return self.event.kinds()


@dataclass(eq=False)
class InvolvedThisTurn(Selector):
    """Whatever has been the `card`, `other` or `player` of such an event this turn (CR 608.2i)."""

    event: Pattern
    role: str = "card"

    def __post_init__(self) -> None:
        self.index = role_named(self.role)

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs = [party_to(event, self.index) for event in events_this_turn(state, ctx, self.event)]
        return unique([_or_its_spell(state, ref) for ref in refs if ref != NOBODY])

    def remembers(self) -> i64:
        return self.event.kinds()


def _or_its_spell(state: State, ref: i64) -> i64:
    """A spell is cast "from among" the cards that were drawn, discarded and so on."""
    spell = state.find(state.successor(ref))
    return state.ref(spell) if spell != NOBODY and state.zone(spell) == STACK else ref


@dataclass(eq=False)
class ArrivedThisTurn(Filter):
    """It came to the zone that it is in this turn (CR 400.7)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.arrived_this_turn(entity)
