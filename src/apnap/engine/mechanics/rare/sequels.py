"""Replacement effects that do something besides, or once for several events (CR 614, 615)."""

from dataclasses import dataclass

from apnap.engine.mechanics.rewrites import being_replaced
from apnap.engine.rules.prevention import note_prevention
from apnap.engine.state.context import Context
from apnap.engine.state.event import (
    DAMAGE,
    MOVE,
    UNPREVENTABLE,
    Event,
)
from apnap.engine.state.pending import Sequel
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import index_of
from apnap.engine.state.words import (
    Effect,
    Rewrite,
)

_OUTCOMES = ("prevented", "prevented_or_not", "replaced")
_GROUPS = ("batch", "card", "other")


@dataclass(eq=False)
class AfterDamage(Rewrite):
    """Damage is `prevented` or `replaced`, and `effect` follows what is dealt with it (CR 615.5).

    It follows once for the whole `batch`, or for each `card` or `other`, with their damage as the
    event's amount. With `prevented_or_not`, damage that cannot be prevented counts too (CR 615.12).
    """

    effect: Effect
    outcome: str = "prevented"
    once_per: str = "batch"

    def __post_init__(self) -> None:
        index_of(self.outcome, _OUTCOMES, "outcome of damage")
        self.grouping = index_of(self.once_per, _GROUPS, "way to group damage")

    def apply(self, state: State, active: Active, event: Event) -> None:
        is_stopped = self.outcome == "replaced" or not event.flags & UNPREVENTABLE
        if is_stopped or self.outcome == "prevented_or_not":
            group = (0, event.card, event.other)[self.grouping]
            event.under_way().sequels.append(Sequel(active, self.effect, event.copy(), group))
        if is_stopped:
            if self.outcome != "replaced":
                note_prevention(state, active, event, event.amount)
            event.cancel()


@dataclass(eq=False)
class OnceMoved(Effect):
    """Within `modify`: `effect` is followed as soon as the object has moved (CR 614.6)."""

    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := being_replaced(state, ctx, 1 << MOVE)) is not None:
            replacing = state.replacing[-1]
            active = Active(replacing.ability, ctx.copy(), replacing.timestamp)
            event.under_way().sequels.append(Sequel(active, self.effect, event, event.card))


@dataclass(eq=False)
class OnceDealt(Effect):
    """Within `modify`: `effect` follows once, after all the damage dealt with this (CR 615.8)."""

    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := being_replaced(state, ctx, 1 << DAMAGE)) is not None:
            sequel = Sequel(state.replacing[-1], self.effect, event.copy(), 0)
            event.under_way().sequels.append(sequel)


@dataclass(eq=False)
class AlsoRewrite(Effect):
    """Within `modify`: the event is rewritten in this way too (CR 614.1c)."""

    rewrite: Rewrite

    def resolve(self, state: State, ctx: Context) -> None:
        if ctx.event is not None and state.replacing:
            replacing = state.replacing[-1]
            active = Active(replacing.ability, ctx, replacing.timestamp)
            self.rewrite.apply(state, active, ctx.event)
