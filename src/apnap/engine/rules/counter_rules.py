"""Counters with rules of their own. Each is a lasting effect while it is there (CR 122.1)."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.prevention import note_prevention
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Ability, Duration
from apnap.engine.state.context import Context
from apnap.engine.state.event import (
    DAMAGE,
    DESTROY,
    DIVERTED,
    MOVE,
    REMOVE_COUNTERS,
    UNPREVENTABLE,
    Event,
)
from apnap.engine.state.inputs import COUNTERS, NO_INPUTS, ZONES
from apnap.engine.state.keywords import KEYWORD_NAMES, keyword_bits
from apnap.engine.state.pending import Sequel
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_GET_COUNTERS, Continuous, Replacement, RuleChange
from apnap.engine.state.terms import BATTLEFIELD, EXILE, GRAVEYARD, NOBODY, bounded
from apnap.engine.state.words import (
    ABILITY_LAYER,
    MODIFY_SIZE_LAYER,
    Change,
    Condition,
    Effect,
    Filter,
    Pattern,
    Rewrite,
    Selector,
)

SHIELD: Final = "shield"
FINALITY: Final = "finality"
HONE: Final = "hone"
_KEYWORD_COUNTERS: Final = frozenset(KEYWORD_NAMES)


def begin_effects_of_counter(state: State, entity: i64, kind: str, is_first: bool) -> None:
    ability: Ability
    if kind in _KEYWORD_COUNTERS:  # each new one renews the timestamp (CR 613.7c)
        ability = Continuous(CounterBearer(), (KeywordFromCounter(kind),))
    elif is_first and kind == HONE:
        ability = Continuous(CounterBearer(), (HonedEdge(),))
    elif is_first and (kind == SHIELD or kind == FINALITY):
        ability = Replacement(Endangered(kind), GuardedByCounter(kind), text=f"A {kind} counter")
    else:
        return
    ctx = Context(state.ref(entity), state.controller(entity), ability)
    lasting.begin(state, ctx, ability, Duration(as_long_as=StillHasCounter(kind)))


def is_effect_of_counter(active: Active) -> bool:
    return isinstance(active.duration.as_long_as, StillHasCounter)


@dataclass(eq=False)
class CantGetCounters(RuleChange):
    """Counters of one `kind` cannot be put on each `subject` (CR 614.17)."""

    kind: str
    subject: Filter

    def answers(self) -> i64:
        return CANT_GET_COUNTERS

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return False  # the bare question is about every kind: `can_get_counters` names one


@dataclass(eq=False)
class CounterBearer(Selector):
    """The object that has such a counter. The rules use it, and cards need not (CR 122.1b)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ctx.source]


@dataclass(eq=False)
class StillHasCounter(Condition):
    """The source still has a counter of this `kind` (CR 122.1b)."""

    kind: str

    def holds(self, state: State, ctx: Context) -> bool:
        is_there = state.find(ctx.source) != NOBODY or lasting.is_phased_out(state, ctx.source)
        return is_there and state.counters(state.entity_of(ctx.source), self.kind) > 0

    def reads(self) -> i64:
        return ZONES | COUNTERS


@dataclass(eq=False)
class KeywordFromCounter(Change):
    """It has the keyword that a counter of this `kind` gives (CR 122.1b)."""

    kind: str

    def __post_init__(self) -> None:
        self.bit = keyword_bits((self.kind,))

    def layer(self) -> i64:
        return ABILITY_LAYER

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        state.draft(entity).keywords |= self.bit

    def moves_statics(self) -> bool:
        return False

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class HonedEdge(Change):
    """The creature that it equips gets +1/+0 for each of its hone counters."""

    def layer(self) -> i64:
        return MODIFY_SIZE_LAYER

    def apply(self, state: State, ctx: Context, entity: i64) -> None:
        host = state.find(state.host(entity))
        if host != NOBODY and "Equipment" in state.traits(entity).subtypes:
            traits = state.draft(host)
            traits.power = bounded(traits.power + state.counters(entity, HONE))


@dataclass(eq=False)
class Endangered(Pattern):
    """What a `shield` or `finality` counter on the source replaces (CR 122.1c, 122.1h)."""

    kind: str

    def kinds(self) -> i64:
        return 1 << DAMAGE | 1 << DESTROY if self.kind == SHIELD else 1 << MOVE

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if event.kind == DAMAGE:
            return event.other == ctx.source
        if event.card != ctx.source:
            return False
        if event.kind == DESTROY:
            return event.other != NOBODY  # by an effect
        return event.origin == BATTLEFIELD and event.destination == GRAVEYARD


@dataclass(eq=False)
class GuardedByCounter(Rewrite):
    """What a `shield` or `finality` counter does instead (CR 122.1c, 122.1h)."""

    kind: str

    def __post_init__(self) -> None:
        self.spending = SpendShield()

    def apply(self, state: State, active: Active, event: Event) -> None:
        if event.kind == MOVE:
            event.destination = EXILE
            event.flags |= DIVERTED
        elif event.kind == DESTROY:
            event.cancel()
            self.spending.resolve(state, active.ctx)
        else:  # one counter goes for all that is dealt at once, even if it cannot be prevented
            event.under_way().sequels.append(Sequel(active, self.spending, event.copy(), 0))
            if not event.flags & UNPREVENTABLE:
                note_prevention(state, active, event, event.amount)
                event.cancel()


@dataclass(eq=False)
class SpendShield(Effect):
    """Removes a shield counter from the source (CR 122.1c)."""

    def resolve(self, state: State, ctx: Context) -> None:
        card = state.find(ctx.source)
        if card != NOBODY and state.counters(card, SHIELD):
            state.set_counters(card, SHIELD, state.counters(card, SHIELD) - 1)
            refresh(state)
            announce(state, REMOVE_COUNTERS, ctx.source, NOBODY, state.controller(card), 1, SHIELD)
