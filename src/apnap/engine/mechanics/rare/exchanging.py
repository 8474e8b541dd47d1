"""Exchanging control, and life totals."""

import itertools
from dataclasses import dataclass

from apnap.engine.mechanics.changes import SetController, SetSize
from apnap.engine.mechanics.selectors import SOURCE, YOU, InSeat, unique
from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask, question
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.life import set_life
from apnap.engine.rules.questions import applies
from apnap.engine.state.abilities import FOREVER
from apnap.engine.state.choice import NUMBERS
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


@dataclass(eq=False)
class RedistributeLife(Effect):
    """You deal the players' life totals out among them again, one each (CR 119.7, 119.8)."""

    def resolve(self, state: State, ctx: Context) -> None:
        players = state.players()
        totals = [state.life(player) for player in players]
        deals = [
            deal
            for deal in dict.fromkeys(itertools.permutations(totals))
            if all(_can_become(state, *each) for each in zip(players, deal, strict=True))
        ]
        for at, player in enumerate(players):
            choice = question(
                ctx, ctx.controller, "life_total", NUMBERS, unique([each[at] for each in deals])
            )
            choice.subject = player
            life = ask(state, choice)
            deals = [each for each in deals if each[at] == life]
        for player, life in zip(players, deals[0], strict=True):
            set_life(state, player, life)


@dataclass(eq=False)
class SwapControl(Effect):
    """The controllers of two groups of permanents exchange them, all at once (CR 701.12b)."""

    first: Selector
    second: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        groups = [each.present_in(state, ctx, BATTLEFIELD) for each in (self.first, self.second)]
        if not all(groups):
            return
        players = [state.controller(group[0]) for group in reversed(groups)]
        for group, player in zip(groups, players, strict=True):
            change = Continuous(self.first, (SetController(InSeat(player)),))
            lasting.begin_for(state, ctx, change, FOREVER, 0, group)
        refresh(state)
