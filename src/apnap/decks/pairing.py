"""Two versions of a deck that one seed deals alike, card for card.

A seed shuffles places. In the usual order, by name, one new card would move all that lie between
it and the one that it ousts.
"""

from collections import Counter
from collections.abc import Mapping


def lined_up(main: Mapping[str, int], first: Mapping[str, int]) -> list[str]:
    """The names in `main`, with its new cards in the places of those that it cuts from `first`."""
    left = Counter(main)
    new = sorted((left - Counter(first)).elements(), reverse=True)
    names = []
    for name in sorted(Counter(first).elements()):
        left[name] -= 1
        if left[name] >= 0:
            names.append(name)
        elif new:
            names.append(new.pop())
    return names + new[::-1]
