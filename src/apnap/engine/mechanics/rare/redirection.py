"""Damage that is redirected in part, or shared out as it is dealt."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.damage import shares_in
from apnap.engine.mechanics.establishing import IT, EndThisEffect
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.mechanics.rewrites import Prevent, facing, share_of_shield
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask_number, ask_yes_no
from apnap.engine.rules.damage import can_be_damaged, deal_damage, planned_damage, redirect_part
from apnap.engine.rules.layers import refresh
from apnap.engine.state.context import Context
from apnap.engine.state.event import DAMAGE, UNREDIRECTABLE, Event
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import BATTLEFIELD, bounded
from apnap.engine.state.words import Amount, Effect, Rewrite, Selector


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
class DealSharedDamage(Effect):
    """A `source` deals damage that a `chooser` divides `among` some recipients (CR 608.2d)."""

    amount: Amount
    among: Selector
    source: Selector = SOURCE
    chooser: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        recipients = self.among.present(state, ctx)
        left = max(self.amount.value(state, ctx), 0)
        planned = []
        for player in self.chooser.players(state, ctx)[:1]:
            for each in recipients:
                least = left if each == recipients[-1] else 0
                share = ask_number(state, ctx, player, "divide", least, left, each)
                sources = self.source.refs(state, ctx)
                planned += [planned_damage(state, source, each, share) for source in sources]
                left -= share
        if ctx.held_damage is None:
            deal_damage(state, planned)
        else:
            ctx.held_damage.extend(planned)


@dataclass(eq=False)
class ForEachShare(Effect):
    """Follows an instruction for each target in `slot`, as `it`, with its `share` noted.

    That is the part of a divided amount that was announced for it (CR 601.2d).
    """

    slot: int
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        for entity, share in shares_in(state, ctx, self.slot):
            ctx.notes = ctx.notes.with_number("share", share)
            resolve_naming(state, ctx, IT, [state.ref(entity)], self.effect)


@dataclass(eq=False)
class AddToTally(Effect):
    """Adds to a number that the source keeps on some permanents, such as damage prevented."""

    on: Selector
    amount: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        name, amount = f"tally of {ctx.source}", self.amount.value(state, ctx)
        for card in self.on.present_in(state, ctx, BATTLEFIELD):
            notes = state.notes(card)
            state.set_notes(card, notes.with_number(name, bounded(notes.number(name) + amount)))


@dataclass(eq=False)
class Tally(Measure):
    """What `add_to_tally` has counted on it for the source."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.notes(entity).number(f"tally of {ctx.source}")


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
