"""How sure a rate measured over many games is."""

from collections import Counter
from dataclasses import dataclass, field
from math import fsum, sqrt
from statistics import NormalDist

_HALVINGS = 36


def z_score(confidence: float) -> float:
    """How many standard errors an interval reaches to each side."""
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, not {confidence}")
    return NormalDist().inv_cdf((1 + confidence) / 2)


def wilson_interval(successes: float, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The Wilson score interval of a proportion. With no trials it is the whole of 0 to 1."""
    if not 0 <= successes <= trials:
        raise ValueError(f"cannot have {successes} successes in {trials} trials")
    z = z_score(confidence)
    if trials == 0:
        return 0.0, 1.0
    centre = (successes + z * z / 2) / (trials + z * z)
    margin = z * sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    # The ends are exact, where rounding would leave them a hair off.
    low = 0.0 if successes == 0 else centre - margin
    high = 1.0 if successes == trials else centre + margin
    return low, high


@dataclass(frozen=True)
class Rate:
    """Points per game, where games come in groups that share their luck, such as a deal.

    `groups` counts the groups by their points and their games. A game gives from 0 to 1 point.
    """

    groups: Counter[tuple[float, int]] = field(default_factory=Counter)

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.groups + other.groups)

    @property
    def games(self) -> int:
        return sum(games * count for (_, games), count in self.groups.items())

    @property
    def points(self) -> float:
        return fsum(points * count for (points, _), count in self.groups.items())

    @property
    def mean(self) -> float | None:
        return self.points / self.games if self.games else None

    @property
    def variance_of_points(self) -> float:
        """That of the total, judged by how the groups differ."""
        mean = self.mean or 0.0
        return fsum(
            count * (points - mean * games) ** 2 for (points, games), count in self.groups.items()
        )

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """The score interval that takes each group as one observation.

        That is Wilson's interval for single games, and Tango's for pairs with no draws. It keeps a
        width when all the groups are alike.
        """
        z, total = z_score(confidence), self.games
        if not total:
            return 0.0, 1.0
        groups = sorted((key, count) for key, count in self.groups.items() if key[1] and count)
        # Groups of unequal sizes count as fewer (Kish's effective sample size).
        size = total**2 / sum(count * games**2 for (_, games), count in groups)
        shares = [(points / games, count * games / total) for (points, games), count in groups]
        opposite = [(1 - rate, share) for rate, share in shares]
        return _lowest_mean(shares, z * z / size), 1 - _lowest_mean(opposite, z * z / size)


def _lowest_mean(shares: list[tuple[float, float]], bound: float) -> float:
    """The least mean from which these rates, each with its share, differ by at most `bound`.

    The likeliest distribution with mean m divides each share by `1 + tilt * (rate - m)`, and gives
    what is left over to a rate of 0. Pearson's statistic is then `tilt * (mean - m)`.
    """
    mean = fsum(rate * share for rate, share in shares)
    low, high = 0.0, mean / (1 + bound)  # from which on the greatest tilt, 1 / m, is allowed
    for _ in range(_HALVINGS if high else 0):
        m = (low + high) / 2
        tilt = bound / (mean - m)
        if sum(share * (rate - m) / (1 + tilt * (rate - m)) for rate, share in shares) > 0:
            low = m
        else:
            high = m
    return high
