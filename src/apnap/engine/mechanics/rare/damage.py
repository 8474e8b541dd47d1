"""Damage that is shared out as it is dealt, and damage that is marked (CR 120)."""

from dataclasses import dataclass
from itertools import product

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules.asking import ask_number
from apnap.engine.rules.damage import deal_damage, lethal_damage, planned_damage
from apnap.engine.state.context import Context
from apnap.engine.state.flags import TOUCHED_BY_DEATH
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import Amount, Effect, Selector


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
class Heal(Effect):
    """Removes all damage from permanents (CR 120.6)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            state.heal(card)
            state.clear_flag(card, TOUCHED_BY_DEATH)


@dataclass(eq=False)
class DealWithOverflow(Effect):
    """Deals damage to a creature, but what is in excess to `overflow` instead (CR 120.4a).

    That excess is noted as `overflow`.
    """

    amount: Amount
    to: Selector
    overflow: Selector
    source: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        ctx.notes = ctx.notes.with_number("overflow", 0)
        amount, planned = self.amount.value(state, ctx), []
        cards = self.to.present_in(state, ctx, BATTLEFIELD)
        for source, card in product(self.source.refs(state, ctx), cards):
            lethal = lethal_damage(state, state.recall(source), card)
            ctx.notes = ctx.notes.with_number("overflow", max(amount - lethal, 0))
            planned.append(planned_damage(state, source, card, min(amount, lethal)))
            for other in self.overflow.present(state, ctx):
                planned.append(planned_damage(state, source, other, amount - lethal))
        deal_damage(state, planned)


@dataclass(eq=False)
class DamageMarked(Measure):
    """The damage that is marked on a creature (CR 120.3e)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.damage(entity)
