"""How sure a rate measured over many games is."""

from collections import Counter
from dataclasses import dataclass, field
from math import fsum, sqrt
from statistics import NormalDist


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
        """A score interval that takes each group as one observation.

        Each end is the mean that the groups would have with so many clean sweeps mixed in that the
        mean found lies `z` standard errors off. That is Wilson's interval for single games, and it
        keeps a width when all the groups are alike.
        """
        z, mean = z_score(confidence), self.mean
        if mean is None:
            return 0.0, 1.0
        # Groups of unequal sizes count as fewer (Kish's effective sample size).
        size = self.games**2 / sum(count * games**2 for (_, games), count in self.groups.items())
        variance = self.variance_of_points / self.games**2 * size

        def reach(room: float) -> float:
            """The root of `size * r**2 = z**2 * (1 - r / room) * (variance + r * room)`."""
            if room == 0:
                return 0.0
            square, linear = size + z * z, z * z * (variance / room - room)
            root = (sqrt(linear**2 + 4 * square * z * z * variance) - linear) / (2 * square)
            return min(root, room)

        return mean - reach(mean), min(mean + reach(1 - mean), 1.0)
