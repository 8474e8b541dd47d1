"""What came of a match's games."""

from collections import Counter
from dataclasses import dataclass, field

from apnap.core.stats import Rate

DRAW = -1
MOST_FAILURES_KEPT = 20


@dataclass(frozen=True)
class Record:
    """One game, with the options that were taken. `winner` is a side, `DRAW`, or None if it raised.

    `ending` is the reason that it ended, or the error.
    """

    number: int
    winner: int | None
    ending: str
    turns: int
    moves: list[int]
    trace: str = ""


@dataclass
class Tally:
    """`rounds` counts the rounds by their finished games' winners, sorted.

    `endings` is by reason. Only the first `failures` are kept.
    """

    games: int = 0
    turns: int = 0
    cpu_seconds: float = 0.0
    rounds: Counter[tuple[int, ...]] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    failures: list[Record] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        """The order in which tallies are added makes no difference."""
        self.games += other.games
        self.turns += other.turns
        self.cpu_seconds += other.cpu_seconds
        self.rounds += other.rounds
        self.endings += other.endings
        failures = sorted(self.failures + other.failures, key=lambda failure: failure.number)
        self.failures = failures[:MOST_FAILURES_KEPT]

    def wins(self, side: int) -> int:
        return sum(winners.count(side) * count for winners, count in self.rounds.items())

    @property
    def draws(self) -> int:
        return self.wins(DRAW)

    @property
    def errors(self) -> int:
        return self.games - self.endings.total()

    def win_rate(self, side: int) -> Rate:
        return self._rate(side, 0.0)

    def score(self, side: int) -> Rate:
        """In games of two, where a draw is half a win."""
        return self._rate(side, 0.5)

    def _rate(self, side: int, for_a_draw: float) -> Rate:
        groups: Counter[tuple[float, int]] = Counter()
        for winners, count in self.rounds.items():
            groups[winners.count(side) + for_a_draw * winners.count(DRAW), len(winners)] += count
        return Rate(groups)
