"""Exchanging control."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import InSeat, SetController
from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.state.abilities import FOREVER
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import Effect, Selector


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
