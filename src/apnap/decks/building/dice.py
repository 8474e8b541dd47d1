"""Weighted choices that are the same on any machine and in any version of Python."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate
from typing import TypeVar

from apnap.core.rng import Random

_Item = TypeVar("_Item")
_STEPS = 1 << 30


class Dice:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def happens(self, chance: float) -> bool:
        return self._fraction() < chance

    def weighted(self, weights: Mapping[_Item, float]) -> _Item:
        """Some weight must be above 0."""
        bounds = list(accumulate(weights.values()))
        return list(weights)[bisect_right(bounds, self._fraction() * bounds[-1])]

    def between(self, least: int, most: int) -> int:
        return least + self._random.below(most - least + 1)

    def peaking(self, least: int, peak: int, most: int) -> int:
        """The chances fall in a straight line from the peak to just beyond each end."""
        rising = {n: (n - least + 1) / (peak - least + 1) for n in range(least, peak)}
        falling = {n: (most - n + 1) / (most - peak + 1) for n in range(peak, most + 1)}
        return self.weighted(rising | falling)

    def take(self, items: list[_Item]) -> _Item:
        """Remove any one of them."""
        index = self._random.below(len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()

    def _fraction(self) -> float:
        return self._random.below(_STEPS) / _STEPS
