"""Coin flips and die rolls (CR 705, 706), whose results a tool can fix beforehand."""

from collections.abc import Iterable
from typing import Final

from apnap.engine.state.state import State

# A coin is a die with these two faces. Heads also stands for winning a flip that is called.
TAILS: Final = 1
HEADS: Final = 2


def fix_results(state: State, results: Iterable[int]) -> None:
    """Queue the natural results of the next flips and rolls. A save does not keep them."""
    state.set_fixed_results(state.fixed_results() + tuple(results))


def roll(state: State, sides: int) -> int:
    """A result from 1 to `sides`. A fixed one that the die lacks becomes its nearest face."""
    fixed = state.fixed_results()
    if not fixed:
        return 1 + state.random_below(sides)
    state.set_fixed_results(fixed[1:])
    return max(1, min(fixed[0], sides))


def flip(state: State) -> bool:
    """Whether it is heads."""
    return roll(state, 2) == HEADS
