"""Replacement effects on how, and for whom, a permanent or a token enters (CR 614.1c-d, 616.1b)."""

from __future__ import annotations

from dataclasses import dataclass

from apnap.engine.mechanics.counter_effects import counters_on
from apnap.engine.mechanics.rare.sequels import move_being_replaced
from apnap.engine.mechanics.rewrites import facing
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.arriving import token_like, tokens_of
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attaching import can_attach
from apnap.engine.rules.layers import traits_on_entering
from apnap.engine.state.context import Context
from apnap.engine.state.event import CREATE_TOKENS, MOVE, Event
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.words import CHANGES_CONTROL, Condition, Effect, Filter, Rewrite, Selector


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
class HalveTokens(Effect):
    """Within `modify`: half as many of each kind of token are created, rounded down (CR 614.16)."""

    def resolve(self, state: State, ctx: Context) -> None:
        creation = ctx.event
        if creation is None or creation.kind != CREATE_TOKENS or not state.replacing:
            return
        kinds: dict[str, list[Event]] = {}
        for entry in tokens_of(state, creation):
            kinds.setdefault(state.traits(state.entity_of(entry.card)).name, []).append(entry)
        kept = [entry for entries in kinds.values() for entry in entries[: len(entries) // 2]]
        creation.under_way().companions, creation.amount = kept, len(kept)
        if not kept:
            creation.cancel()


@dataclass(eq=False)
class WouldEnterAs(Condition):
    """Within `modify`: it matches as it would be on the battlefield (CR 614.12)."""

    filter: Filter

    def holds(self, state: State, ctx: Context) -> bool:
        if (entry := move_being_replaced(state, ctx)) is None:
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
        if (entry := move_being_replaced(state, ctx)) is not None:
            card = state.entity_of(entry.card)
            hosts = [each for each in self.to.present(state, ctx) if can_attach(state, card, each)]
            if hosts:
                entry.host = state.ref(ask_entity(state, ctx, entry.player, "attach", hosts))


@dataclass(eq=False)
class EnterWithKindsOf(Effect):
    """Within `modify`: it enters with one counter of each kind that others have (CR 122.6)."""

    of: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        if (entry := move_being_replaced(state, ctx)) is not None:
            rows = self.of.last_known(state, ctx)
            for kind in sorted({kind for row in rows for kind, _ in counters_on(state, row)}):
                entry.add_counters(kind, 1)


@dataclass(eq=False)
class AlsoRewrite(Effect):
    """Within `modify`: the event is rewritten in this way too (CR 614.1c)."""

    rewrite: Rewrite

    def resolve(self, state: State, ctx: Context) -> None:
        if ctx.event is not None and state.replacing:
            replacing = state.replacing[-1]
            active = Active(replacing.ability, ctx, replacing.timestamp)
            self.rewrite.apply(state, active, ctx.event)
