"""Rad counters (CR 728)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.rare.designations import give_inherent, inherent
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.counters import put_counters, remove_counters
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.library import mill
from apnap.engine.rules.life import gain_life, lose_life
from apnap.engine.rules.questions import applies
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.statics import HEALS_BY_RADIATION
from apnap.engine.state.terms import LAND
from apnap.engine.state.words import ONE, ZERO, Amount, Effect, Selector

_RAD: Final = "rad"


@dataclass(eq=False)
class Irradiate(Effect):
    """Some players get rad counters, and with them the ability that works those off (CR 728.1)."""

    count: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for player in self.player.players(state, ctx):
            if not any(each.ctx.source == player for each in inherent(state, _RAD)):
                give_inherent(state, player, _RAD, (_RADIATION,))
            put_counters(state, player, _RAD, count, ctx.controller)
        refresh(state)


@dataclass(eq=False)
class SufferRadiation(Effect):
    """You mill for your rad counters, and each nonland card costs 1 life and one (CR 728.1)."""

    def resolve(self, state: State, ctx: Context) -> None:
        player = ctx.controller
        moves = mill(state, player, state.counters(player, _RAD), ctx)
        count = sum(not state.has_type(state.entity_of(each.card), LAND) for each in moves)
        is_healed = applies(state, HEALS_BY_RADIATION, player)
        (gain_life if is_healed else lose_life)(state, player, count)
        remove_counters(state, player, _RAD, count)


_RADIATION: Final = Triggered(
    StepBegins(("main1",), Among(YOU)),
    effect=SufferRadiation(),
    condition=Compare(Measured(Counters(_RAD), YOU), ">", ZERO),
    text="Radiation",
)
