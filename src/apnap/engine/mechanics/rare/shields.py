"""Redirecting damage, and shields that stop some of it and then end (CR 614.9, 615.8)."""

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.establishing import EndThisEffect
from apnap.engine.mechanics.rewrites import Prevent, being_replaced, facing, share_of_shield
from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.damage import can_be_damaged, redirect_part
from apnap.engine.rules.layers import refresh
from apnap.engine.state.context import Context
from apnap.engine.state.event import DAMAGE, UNREDIRECTABLE, Event
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect, Rewrite, Selector


@dataclass(eq=False)
class Redirect(Effect):
    """Within `modify`: the damage is dealt to something else, if it is still there (CR 614.9)."""

    to: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        event = being_replaced(state, ctx, 1 << DAMAGE)
        recipients = self.to.present(state, ctx)
        if event is None or event.flags & UNREDIRECTABLE:
            return
        if recipients and can_be_damaged(state, recipients[0]):
            event.other = state.ref(recipients[0])


@dataclass(eq=False)
class RedirectSome(Rewrite):
    """As much damage as the shield has uses left is dealt `to` another instead (CR 614.9)."""

    to: Selector

    def apply(self, state: State, active: Active, event: Event) -> None:
        recipients = self.to.present(state, facing(active, event))
        if event.kind != DAMAGE or event.flags & UNREDIRECTABLE or not active.uses:
            return
        if recipients and can_be_damaged(state, recipients[0]):
            most = min(event.amount, active.uses)
            if amount := share_of_shield(state, active, event, most, UNREDIRECTABLE):
                lasting.use_up(state, active, amount)
                refresh(state)
                redirect_part(state, event, amount, recipients[0])


@dataclass(eq=False)
class PreventOnce(Rewrite):
    """Prevents one source's damage and ends its effect. Of several at once, you pick (CR 615.8)."""

    def apply(self, state: State, active: Active, event: Event) -> None:
        pattern = cast(Replacement, active.ability).when
        later = [] if event.pending is None else event.pending.companions
        has_more = any(each.amount and pattern.matches(state, active.ctx, each) for each in later)
        player, source = active.ctx.controller, state.recall(event.card)
        if not has_more or ask_yes_no(state, active.ctx, player, "prevent_this", source):
            Prevent(then=EndThisEffect()).apply(state, active, event)
