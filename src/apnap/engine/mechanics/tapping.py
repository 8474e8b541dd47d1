"""Effects on a permanent's status and attachments."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attaching import attach, can_attach
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.permanents import untap_all
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.context import Context
from apnap.engine.state.event import TAP, Event
from apnap.engine.state.flags import SKIPS_UNTAP, TAPPED
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import Effect, Selector


@dataclass(eq=False)
class Tap(Effect):
    """The player `by`, or else each one's controller, taps permanents all at once (CR 701.26a)."""

    what: Selector = SOURCE
    by: Selector | None = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        events = []
        tappers = self.by.refs(state, ctx) if self.by is not None and state.is_heard(TAP) else None
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            if not state.is_tapped(card):
                state.set_flag(card, TAPPED)
                ctx.acted_on(state.ref(card))
                player = state.controller(card)
                tapper = i64(tappers[0]) if tappers else player
                events.append(Event(TAP, state.ref(card), tapper, player, 0))
        refresh(state)
        if events and state.is_heard(TAP):
            emit_all(state, events)


@dataclass(eq=False)
class Untap(Effect):
    """Untaps permanents, all at once (CR 701.26b)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in untap_all(state, self.what.present_in(state, ctx, BATTLEFIELD)):
            ctx.acted_on(state.ref(card))


@dataclass(eq=False)
class SkipNextUntap(Effect):
    """Permanents do not untap during their controllers' next untap steps (CR 502.3)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            state.set_flag(card, SKIPS_UNTAP)


@dataclass(eq=False)
class Attach(Effect):
    """Attaches Auras or Equipment to an object or player, which a `chooser` picks (CR 701.3)."""

    to: Selector
    what: Selector = SOURCE
    chooser: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        hosts = self.to.present(state, ctx)
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            able = [host for host in hosts if can_attach(state, card, host)]
            if len(able) > 1:
                players = self.chooser.players(state, ctx)[:1]
                able = [ask_entity(state, ctx, player, "attach", able) for player in players]
            if able and attach(state, card, able[0]):
                ctx.acted_on(state.ref(card))

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.to.finds_any(state, ctx) and self.what.finds_any(state, ctx)
