"""Effects on life totals."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.life import gain_life, lose_life, set_life
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import bounded
from apnap.engine.state.words import Amount, Effect, Selector


@dataclass(eq=False)
class GainLife(Effect):
    """Each of some players gains life (CR 119.3)."""

    amount: Amount
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        amount = self.amount.value(state, ctx)
        for player in self.player.players(state, ctx):
            gain_life(state, player, amount)


@dataclass(eq=False)
class LoseLife(Effect):
    """Each of some players loses life (CR 119.3). The total lost is noted as `total_as`."""

    amount: Amount
    player: Selector = YOU
    total_as: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        amount = self.amount.value(state, ctx)
        total = 0
        for player in self.player.players(state, ctx):
            total += lose_life(state, player, amount)
        if self.total_as:
            ctx.notes = ctx.notes.with_number(self.total_as, bounded(total))


@dataclass(eq=False)
class SetLife(Effect):
    """Each of some players gains or loses the life needed to have this total (CR 119.5)."""

    amount: Amount
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        amount = self.amount.value(state, ctx)
        for player in self.player.players(state, ctx):
            set_life(state, player, amount)
