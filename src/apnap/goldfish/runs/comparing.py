"""Two versions of a deck on the same seeds."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from apnap.core.stats import Rate
from apnap.engine.state.terms import LIBRARY
from apnap.goldfish.runs.playing import Version
from apnap.goldfish.search.chronicle import PLAYER
from apnap.goldfish.trials import Trial

_SHUFFLES_COMPARED = 50


class Pairs:
    """Counts the games by what each of the two versions did in them."""

    def __init__(self) -> None:
        self._possible: Counter[tuple[bool | None, bool | None]] = Counter()
        self._achieved: Counter[tuple[bool | None, bool | None]] = Counter()

    def add(self, first: Trial, second: Trial) -> None:
        self._possible[first.possible, second.possible] += 1
        self._achieved[first.achieved, second.achieved] += 1

    def to_dict(self, versions: Sequence[Version]) -> dict[str, Any]:
        return {
            "possible": _difference(self._possible),
            "achievable": _difference(self._achieved) if versions[0].effort.worlds else None,
            "shuffles_alike": _likeness(versions),
        }


def _difference(pairs: Counter[tuple[bool | None, bool | None]]) -> dict[str, Any]:
    """The second version's rate less the first's. A time-out counts as no success."""
    changes: Counter[int] = Counter()
    for (first, second), count in pairs.items():
        changes[bool(second) - bool(first)] += count
    gain, games = changes[1] - changes[-1], max(pairs.total(), 1)
    # A change from -1 to 1 is put as a rate from 0 to 1, for Tango's interval.
    rate = Rate(Counter({(change + 1.0, 2): count for change, count in changes.items()}))
    open_ = [sum(count for pair, count in pairs.items() if pair[at] is None) for at in (0, 1)]
    return {
        "only_first": changes[-1],
        "only_second": changes[1],
        "difference": gain / games,
        "interval": [2 * end - 1 for end in rate.interval()],
        "left_open": [(gain - open_[0]) / games, (gain + open_[1]) / games],
    }


def _likeness(versions: Sequence[Version]) -> float:
    """The share of the places in the two libraries that hold the same card, as lines begin."""
    alike = places = 0
    for seed in range(_SHUFFLES_COMPARED):
        games = [version.tester.game(seed) for version in versions]
        # From the bottom up, since one game may have drawn more than the other.
        first, second = ([g.card(c).name for c in g.cards(PLAYER, LIBRARY)] for g in games)
        alike += sum(a == b for a, b in zip(first, second, strict=False))
        places += min(len(first), len(second))
    return alike / max(places, 1)
