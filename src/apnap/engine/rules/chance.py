"""Coin flips and die rolls (CR 705, 706), whose results a tool can fix beforehand."""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import i64

from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY

# A coin is a die with these two faces. Heads also stands for winning a flip that is called.
TAILS: Final = 1
HEADS: Final = 2


def fix_results(state: State, results: Iterable[int], player: i64 = NOBODY) -> None:
    """Queue the natural results of the next flips and rolls: `player`'s, or else anybody's.

    A save does not keep them.
    """
    state.set_fixed_results(state.fixed_results() + tuple([(player, each) for each in results]))


def roll(state: State, player: i64, sides: i64) -> i64:
    """A result from 1 to `sides`. A fixed one that the die lacks becomes its nearest face."""
    fixed = state.fixed_results()
    for index in range(len(fixed)):
        seat, result = fixed[index]
        if seat == player or seat == NOBODY:
            state.set_fixed_results(fixed[:index] + fixed[index + 1 :])
            return max(1, min(result, sides))
    return 1 + state.random_below(sides)


def flip(state: State, player: i64) -> bool:
    """Whether it is heads."""
    return roll(state, player, 2) == HEADS
