"""Coins, dice and other things left to chance."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.chance import flip, roll
from apnap.engine.rules.triggering import announce
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, bounded
from apnap.engine.state.words import NOTHING, ZERO, Amount, Effect, Selector

_HITS: Final = 4
_FLIPS: Final = 5


@dataclass(eq=False)
class FlipCoin(Effect):
    """You flip a coin, and one of two things happens (CR 705.1, 705.2).

    The call changes no odds, so it is not asked for. If it is not `called`, `win` is for heads.
    """

    win: Effect = NOTHING
    lose: Effect = NOTHING
    called: bool = True

    def resolve(self, state: State, ctx: Context) -> None:
        is_won = flip(state, ctx.controller)
        results = ("lose_flip", "win_flip") if self.called else ("tails", "heads")
        announce(state, ACTION, NOBODY, NOBODY, ctx.controller, 0, results[is_won])
        (self.win if is_won else self.lose).resolve(state, ctx)


@dataclass(eq=False)
class RollDie(Effect):
    """You roll a die, and its result after the `modifier` is noted as `name` (CR 706.1, 706.2)."""

    sides: Amount
    name: str = "roll"
    modifier: Amount = ZERO

    def resolve(self, state: State, ctx: Context) -> None:
        natural = roll(state, ctx.controller, max(self.sides.value(state, ctx), 1))
        result = bounded(natural + self.modifier.value(state, ctx))
        ctx.notes = ctx.notes.with_number(self.name, result)
        announce(state, ACTION, NOBODY, NOBODY, ctx.controller, result, "roll")


@dataclass(eq=False)
class TouchedByFlip(Selector):
    """What this permanent touches when it is flipped onto the table, by a model of apnap's own.

    You aim at one other nontoken permanent. Four times in five it touches that one alone, and
    otherwise nothing. If this permanent has left the battlefield, there is no flip.
    """

    def refs(self, state: State, ctx: Context) -> list[int]:
        source = state.find(ctx.source)
        if source == NOBODY or state.zone(source) != BATTLEFIELD:
            return []
        others = [
            each for each in state.permanents() if each != source and not state.is_token(each)
        ]
        aim = ask_entity(state, ctx, ctx.controller, "choose", others)
        return (
            [state.ref(aim)]
            if aim != NOBODY and roll(state, ctx.controller, _FLIPS) <= _HITS
            else []
        )
