"""Exchanging control, and life totals."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import InSeat, SetController, SetSize
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.life import set_life
from apnap.engine.rules.questions import applies
from apnap.engine.state.abilities import FOREVER
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_GAIN_LIFE, CANT_LOSE_LIFE, Continuous
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, bounded
from apnap.engine.state.words import Effect, Number, Selector


@dataclass(eq=False)
class ExchangeControl(Effect):
    """The controllers of two permanents exchange them, if both are there (CR 701.12a, 701.12b)."""

    pair: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.pair.present_in(state, ctx, BATTLEFIELD)
        players = [state.controller(card) for card in reversed(cards)]
        if len(cards) != 2 or players[0] == players[1]:
            return
        for card, player in zip(cards, players, strict=True):
            change = Continuous(self.pair, (SetController(InSeat(player)),))
            lasting.begin_for(state, ctx, change, FOREVER, 0, [card])
            ctx.acted_on(state.ref(card))
        refresh(state)


def _can_become(state: State, player: int, life: int) -> bool:
    """CR 119.7, 119.8."""
    change = life - state.life(player)
    return not change or not applies(
        state, CANT_GAIN_LIFE if change > 0 else CANT_LOSE_LIFE, player
    )


@dataclass(eq=False)
class ExchangeLife(Effect):
    """Two players exchange life totals, if both can. Your loss is noted `lost_as` (CR 701.12c)."""

    players: Selector
    lost_as: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        players = self.players.players(state, ctx)
        totals = dict(zip(players, [state.life(each) for each in reversed(players)], strict=True))
        before = state.life(ctx.controller)
        if len(totals) == 2 and all(_can_become(state, *each) for each in totals.items()):
            for player, life in totals.items():
                set_life(state, player, life)
        if self.lost_as:
            lost = max(before - state.life(ctx.controller), 0)
            ctx.notes = ctx.notes.with_number(self.lost_as, bounded(lost))


@dataclass(eq=False)
class ExchangeLifeWithSize(Effect):
    """A life total is exchanged with this creature's toughness, or `power` (CR 701.12g)."""

    player: Selector = YOU
    power: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for card in SOURCE.present_in(state, ctx, BATTLEFIELD):
            size = state.power(card) if self.power else state.toughness(card)
            for player in self.player.players(state, ctx):
                if state.has_type(card, CREATURE) and _can_become(state, player, size):
                    life = Number(state.life(player))
                    change = SetSize(life, None) if self.power else SetSize(None, life)
                    lasting.begin(state, ctx, Continuous(SOURCE, (change,)), FOREVER)
                    refresh(state)
                    set_life(state, player, size)
