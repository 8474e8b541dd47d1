"""Words about commanders (CR 903)."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.commanders import commander_colors, commanders_of, times_cast
from apnap.engine.state.abilities import ManaOutput
from apnap.engine.state.context import Context
from apnap.engine.state.flags import COMMANDER
from apnap.engine.state.mana_cost import mana_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLOR_NAMES, count_bits
from apnap.engine.state.words import (
    ONE,
    Amount,
    Condition,
)


@dataclass(eq=False)
class TimesCastAsCommander(Measure):
    """How often a commander, or all of a player's, were cast from the command zone (CR 903.8)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        if state.is_player(entity):
            return sum(times_cast(state, card) for card in commanders_of(state, entity))
        return times_cast(state, entity) if state.has_flag(entity, COMMANDER) else 0


@dataclass(eq=False)
class CommanderColors(Measure):
    """How many colours are in the colour identity of a player's commanders (CR 903.4)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return count_bits(commander_colors(state, entity))


@dataclass(eq=False)
class HasCommander(Condition):
    """You have a commander, wherever it is (CR 903.4f)."""

    def holds(self, state: State, ctx: Context) -> bool:
        return state.settings.is_commander and len(commanders_of(state, ctx.controller)) > 0


@dataclass(eq=False)
class CommanderMana(ManaOutput):
    """Mana of one colour in your commanders' colour identity, if it has any (CR 903.4, 903.4f)."""

    amount: Amount = ONE

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        amount, colors = self.amount.value(state, ctx), commander_colors(state, ctx.controller)
        return [
            mana_of(c, amount) for c in range(len(COLOR_NAMES)) if colors >> c & 1 and amount > 0
        ]
