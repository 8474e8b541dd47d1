"""Effects that deal damage."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.damage import deal_damage, planned_damage
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, UNPREVENTABLE, UNREDIRECTABLE, Event, named_action
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, NOBODY
from apnap.engine.state.words import Amount, Effect, Selector


def _deal(state: State, ctx: Context, planned: list[Event]) -> None:
    if ctx.held_damage is not None:
        ctx.held_damage.extend(planned)
        return
    for event in deal_damage(state, planned):
        ctx.acted_on(event.other)


@dataclass(eq=False)
class DealDamage(Effect):
    """Each `source` deals `amount` damage to each recipient, all at once (CR 120.2b, 615.12)."""

    amount: Amount
    to: Selector
    source: Selector = SOURCE
    preventable: bool = True
    redirectable: bool = True

    def resolve(self, state: State, ctx: Context) -> None:
        amount = self.amount.value(state, ctx)
        recipients = self.to.present(state, ctx)
        if self.source is SOURCE:
            planned = [planned_damage(state, ctx.source, each, amount) for each in recipients]
        else:
            planned = [
                planned_damage(state, source, recipient, amount)
                for source in self.source.refs(state, ctx)
                for recipient in recipients
            ]
        if not self.preventable:
            for event in planned:
                event.flags |= UNPREVENTABLE
        if not self.redirectable:
            for event in planned:
                event.flags |= UNREDIRECTABLE
        _deal(state, ctx, planned)


def shares_in(state: State, ctx: Context, slot: i64) -> list[tuple[int, int]]:
    """Each target that is still there, with its part of a divided amount (CR 601.2d)."""
    refs = ctx.targets_in(slot)
    index = ctx.first_slot + slot
    shares = ctx.shares[index] if 0 <= index < len(ctx.shares) else ()
    lots = [(state.find(refs[at]), shares[at]) for at in range(min(len(refs), len(shares)))]
    return [lot for lot in lots if lot[0] != NOBODY]


@dataclass(eq=False)
class DealDividedDamage(Effect):
    """Each target in `slot` is dealt the damage that was announced for it (CR 601.2d)."""

    slot: int = 0
    source: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        planned = [
            planned_damage(state, source, recipient, share)
            for source in self.source.refs(state, ctx)
            for recipient, share in shares_in(state, ctx, self.slot)
        ]
        _deal(state, ctx, planned)


@dataclass(eq=False)
class DamageAtOnce(Effect):
    """Follows an instruction, and deals all the damage it calls for as one event (CR 120.4)."""

    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        outer = ctx.held_damage
        held: list[Event] = []
        ctx.held_damage = held
        self.effect.resolve(state, ctx)
        ctx.held_damage = outer
        _deal(state, ctx, held)


@dataclass(eq=False)
class Fight(Effect):
    """Two creatures deal damage equal to their power to each other (CR 701.14).

    With no `second`, `first` names both.
    """

    first: Selector
    second: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        pair = self.first.present(state, ctx)
        if self.second is not None:
            pair = pair[:1] + self.second.present(state, ctx)[:1]
        pair = [c for c in pair if state.zone(c) == BATTLEFIELD and state.has_type(c, CREATURE)]
        if len(pair) != 2:
            return  # CR 701.14b
        refs = [state.ref(card) for card in pair]
        players = [state.controller(card) for card in pair]
        planned = [
            planned_damage(state, refs[side], pair[1 - side], state.power(pair[side]))
            for side in range(2)
        ]
        _deal(state, ctx, planned)
        if state.is_heard(ACTION):
            sides = range(1 if refs[0] == refs[1] else 2)
            fights = [named_action("fight", refs[at], refs[1 - at], players[at]) for at in sides]
            emit_all(state, fights)
