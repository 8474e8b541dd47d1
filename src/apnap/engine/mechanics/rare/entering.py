"""Replacement effects on how, and for whom, a permanent or a token enters (CR 614.1c-d, 616.1b)."""

from __future__ import annotations

from dataclasses import dataclass

from apnap.engine.mechanics.counter_effects import counters_on
from apnap.engine.mechanics.rewrites import being_replaced, facing
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules.arriving import token_like, tokens_of
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attaching import can_attach
from apnap.engine.rules.layers import traits_on_entering
from apnap.engine.state.abilities import FOREVER, Duration
from apnap.engine.state.context import Context
from apnap.engine.state.event import CREATE_TOKENS, ENTERS_TAPPED, MOVE, Event
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import (
    CHANGES_CONTROL,
    Amount,
    Change,
    Condition,
    Effect,
    Filter,
    Rewrite,
    Selector,
)


@dataclass(eq=False)
class UnderControlOf(Rewrite):
    """The permanent enters, or the tokens are created, under a player's control (CR 616.1b)."""

    player: Selector = YOU

    def precedence(self) -> int:
        return CHANGES_CONTROL

    def apply(self, state: State, active: Active, event: Event) -> None:
        for player in self.player.players(state, facing(active, event))[:1]:
            event.player = player
            if event.kind == MOVE:
                state.set_controller(state.entity_of(event.card), player)
            elif event.kind == CREATE_TOKENS:
                entries = [each.copy() for each in tokens_of(state, event)]
                for entry in entries:
                    entry.player = player
                event.under_way().companions = [token_like(state, each) for each in entries]


@dataclass(eq=False)
class WouldEnterAs(Condition):
    """Within `modify`: it matches as it would be on the battlefield (CR 614.12)."""

    filter: Filter

    def holds(self, state: State, ctx: Context) -> bool:
        if (entry := being_replaced(state, ctx, 1 << MOVE)) is None:
            return False
        card = state.entity_of(entry.card)
        traits = state.traits(card)
        state.set_traits(card, traits_on_entering(state, card, entry.player))
        is_so = self.filter.matches(state, ctx, card)
        state.set_traits(card, traits)
        return is_so


@dataclass(eq=False)
class EnterAttached(Effect):
    """Within `modify`: it enters attached to one of `to` that it can be, if any (CR 301.5e)."""

    to: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        if (entry := being_replaced(state, ctx, 1 << MOVE)) is not None:
            card = state.entity_of(entry.card)
            hosts = [each for each in self.to.present(state, ctx) if can_attach(state, card, each)]
            if hosts:
                entry.host = state.ref(ask_entity(state, ctx, entry.player, "attach", hosts))


@dataclass(eq=False)
class EnterWithKindsOf(Effect):
    """Within `modify`: it enters with one counter of each kind that others have (CR 122.6)."""

    of: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        if (entry := being_replaced(state, ctx, 1 << MOVE)) is not None:
            rows = self.of.last_known(state, ctx)
            for kind in sorted({kind for row in rows for kind, _ in counters_on(state, row)}):
                entry.add_counters(kind, 1)


@dataclass(eq=False)
class EnterUntapped(Effect):
    """Within `modify`: the permanent enters untapped (CR 614.1d)."""

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := being_replaced(state, ctx, 1 << MOVE)) is not None:
            event.flags &= ~ENTERS_TAPPED


@dataclass(eq=False)
class EnterWithCountersOf(Effect):
    """Within `modify`: it enters with the same counters that others have (CR 122.6)."""

    of: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := being_replaced(state, ctx, 1 << MOVE)) is not None:
            for row in self.of.last_known(state, ctx):
                for kind, count in counters_on(state, row):
                    event.add_counters(kind, count)


@dataclass(eq=False)
class EnterChanged(Effect):
    """Within `modify`: the permanent is changed from the moment that it enters (CR 614.1c)."""

    changes: tuple[Change, ...]
    duration: Duration = FOREVER

    def __post_init__(self) -> None:
        self.ability = Continuous(SOURCE, self.changes)

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := being_replaced(state, ctx, 1 << MOVE)) is not None:
            effect = Active(self.ability, ctx.copy(), 0)
            effect.duration = self.duration
            event.under_way().arrives_as.append(effect)


@dataclass(eq=False)
class EnterWithFewer(Effect):
    """Within `modify`: the permanent enters with `count` fewer counters (CR 702.150a)."""

    kind: str
    count: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        if ctx.event is not None:
            ctx.event.add_counters(self.kind, -self.count.value(state, ctx))
