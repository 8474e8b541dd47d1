"""How sure a rate measured over many games is."""

from math import sqrt
from statistics import NormalDist


def wilson_interval(successes: float, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The Wilson score interval of a proportion. With no trials it is the whole of 0 to 1."""
    if not 0 <= successes <= trials:
        raise ValueError(f"cannot have {successes} successes in {trials} trials")
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, not {confidence}")
    if trials == 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z * z / 2) / (trials + z * z)
    margin = z * sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    # The ends are exact, where rounding would leave them a hair off.
    low = 0.0 if successes == 0 else centre - margin
    high = 1.0 if successes == trials else centre + margin
    return low, high
