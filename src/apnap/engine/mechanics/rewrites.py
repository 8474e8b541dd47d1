"""What replacement and prevention effects do (CR 614, 615)."""

from dataclasses import dataclass
from typing import cast

from mypy_extensions import i64

from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask_number
from apnap.engine.rules.attaching import is_aura
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.permanents import tap
from apnap.engine.rules.prevention import note_prevention
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce
from apnap.engine.state.context import Context
from apnap.engine.state.event import (
    ACTION,
    ADD_COUNTERS,
    CREATE_TOKENS,
    DAMAGE,
    DIVERTED,
    ENTERS_TAPPED,
    GAIN_LIFE,
    LOSE_LIFE,
    MILL,
    MOVE,
    NO_EFFECT,
    NO_REGENERATION,
    TO_BOTTOM,
    UNPREVENTABLE,
    Event,
)
from apnap.engine.state.flags import TOUCHED_BY_DEATH
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_ENTER, Replacement
from apnap.engine.state.terms import (
    BATTLEFIELD,
    NOBODY,
    PERMANENT_TYPES,
    STACK,
    bounded,
    zone_named,
)
from apnap.engine.state.words import (
    NOTHING,
    ONE,
    Amount,
    Effect,
    Rewrite,
)


def facing(active: Active, event: Event) -> Context:
    ctx = active.ctx.copy()
    ctx.event = event
    return ctx


@dataclass(eq=False)
class Instead(Rewrite):
    """The event does not happen, and `effect` does (CR 614.1a, 614.1b)."""

    effect: Effect = NOTHING

    def apply(self, state: State, active: Active, event: Event) -> None:
        event.cancel()
        self.effect.resolve(state, facing(active, event))


@dataclass(eq=False)
class Modify(Rewrite):
    """`effect` is followed just before the event, and may alter it (CR 614.1c, 614.1d).

    With `any_order`, nobody is asked for its order among others of which that is true.
    """

    effect: Effect
    any_order: bool = False

    def apply(self, state: State, active: Active, event: Event) -> None:
        self.effect.resolve(state, facing(active, event))

    def commutes(self) -> bool:
        return self.any_order


@dataclass(eq=False)
class Prevent(Rewrite):
    """Prevents `amount` of the damage, or all that it can (CR 615.1, 615.7, 615.12).

    `then` follows, with the damage that was prevented as the event's amount (CR 615.5).
    """

    amount: Amount | None = None
    then: Effect = NOTHING

    def apply(self, state: State, active: Active, event: Event) -> None:
        prevented = 0 if event.flags & UNPREVENTABLE else event.amount
        if self.amount is not None:
            prevented = min(prevented, max(self.amount.value(state, facing(active, event)), 0))
        if active.uses and prevented:
            prevented = share_of_shield(
                state, active, event, min(prevented, active.uses), UNPREVENTABLE
            )
            lasting.use_up(state, active, prevented)
            refresh(state)
        note_prevention(state, active, event, prevented)
        event.amount -= prevented
        if event.amount == 0:
            event.cancel()
        if self.then is not NOTHING:
            averted = event.copy()
            averted.amount = prevented
            averted.pending = event.under_way()
            self.then.resolve(state, facing(active, averted))


def share_of_shield(state: State, active: Active, event: Event, most: i64, immune: i64) -> i64:
    """Its player chooses which of simultaneous damage a shield stops (CR 615.7).

    It cannot stop damage with the flag `immune`.
    """
    pattern = cast(Replacement, active.ability).when
    later = 0
    for other in [] if event.pending is None else event.pending.companions:
        if not other.flags & immune and pattern.matches(state, active.ctx, other):
            later += max(other.amount, 0)
    least = min(max(active.uses - later, 0), most)
    if least == most or event.amount + later <= active.uses:
        return most
    player = state.controller(state.recall(event.other))
    return ask_number(state, active.ctx, player, "prevent", least, most, state.recall(event.card))


@dataclass(eq=False)
class Regenerate(Rewrite):
    """Rather than be destroyed, it is healed, tapped and removed from combat (CR 701.19a).

    `then` follows if it regenerates.
    """

    then: Effect = NOTHING

    def apply(self, state: State, active: Active, event: Event) -> None:
        card = state.find(event.card)
        if event.flags & NO_REGENERATION or card == NOBODY:
            return  # CR 701.19c
        event.cancel()
        if active.uses:
            lasting.use_up(state, active, 1)
        state.heal(card)
        state.clear_flag(card, TOUCHED_BY_DEATH)
        state.remove_from_combat(card)
        tap(state, card)
        refresh(state)
        if (state.roster().triggering_events | state.settings.remembered_events) >> ACTION & 1:
            announce(state, ACTION, event.card, NOBODY, state.controller(card), 0, "regenerate")
        self.then.resolve(state, facing(active, event))

    def commutes(self) -> bool:
        return self.then is NOTHING


def being_replaced(state: State, ctx: Context, kinds: i64) -> Event | None:
    """The event that is being replaced, if it is of one of these kinds."""
    event = ctx.event
    return event if event is not None and state.replacing and kinds >> event.kind & 1 else None


@dataclass(eq=False)
class EnterTapped(Effect):
    """Within `modify`: the permanent enters tapped (CR 614.1d)."""

    def resolve(self, state: State, ctx: Context) -> None:
        event = being_replaced(state, ctx, 1 << MOVE)
        if event is not None:
            event.flags |= ENTERS_TAPPED


@dataclass(eq=False)
class EnterWithCounters(Effect):
    """Within `modify`: the permanent enters with counters (CR 122.6, 614.1c)."""

    kind: str
    count: Amount = ONE

    def __post_init__(self) -> None:
        if not self.kind:
            raise ValueError("a counter must have a kind")

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        event = being_replaced(state, ctx, 1 << MOVE)
        if event is not None and count > 0:
            event.add_counters(self.kind, count)


@dataclass(eq=False)
class GoInstead(Effect):
    """Within `modify`: the object goes to another zone (CR 614.1a, 614.6)."""

    to: str
    bottom: bool = False

    def __post_init__(self) -> None:
        self.zone = zone_named(self.to)
        if self.zone == STACK:
            raise ValueError(f"an object cannot be diverted to the {self.to}")

    def resolve(self, state: State, ctx: Context) -> None:
        event = being_replaced(state, ctx, 1 << MOVE)
        if event is not None and (self.zone != BATTLEFIELD or _could_simply_enter(state, event)):
            event.flags |= DIVERTED
            event.destination = self.zone
            event.amount = 0
            event.counters = None
            event.flags = event.flags & ~TO_BOTTOM | (TO_BOTTOM if self.bottom else 0)


def _could_simply_enter(state: State, move: Event) -> bool:
    card = state.entity_of(move.card)
    is_permanent_card = state.has_type(card, PERMANENT_TYPES) and move.origin != BATTLEFIELD
    return is_permanent_card and not is_aura(state, card) and not applies(state, CANT_ENTER, card)


@dataclass(eq=False)
class AmountInstead(Effect):
    """Within `modify`: so much damage or life, or so many of something else (CR 614.1a)."""

    amount: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        kinds = 1 << DAMAGE | 1 << GAIN_LIFE | 1 << LOSE_LIFE | 1 << ADD_COUNTERS
        event = being_replaced(state, ctx, kinds | 1 << CREATE_TOKENS | 1 << MILL | 1 << ACTION)
        if event is not None:
            event.amount = max(bounded(self.amount.value(state, ctx)), 0)
            event.flags &= ~NO_EFFECT  # CR 614.16
            if not event.amount and event.kind != ACTION:
                event.cancel()  # nothing is left for another effect to add to (CR 614.7)
