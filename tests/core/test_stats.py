from collections import Counter
from math import comb, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap.core.stats import Rate, wilson_interval


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0.0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
        (0, 0, (0.0, 1.0)),
    ],
)
def test_known_intervals(successes, trials, interval):
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=5e-5)


@given(st.integers(0, 10**7), st.integers(1, 10**7))
def test_the_interval_holds_the_rate_is_symmetric_and_widens_with_confidence(wins, losses):
    trials = wins + losses
    low, high = wilson_interval(wins, trials)
    assert 0 <= low <= wins / trials <= high <= 1
    assert wilson_interval(losses, trials) == pytest.approx((1 - high, 1 - low))
    assert wilson_interval(wins, trials, 0.99)[1] > high


@pytest.mark.parametrize("arguments", [(3, 2), (-1, 2), (1, 2, 1.0), (1, 2, 0)])
def test_impossible_arguments(arguments):
    with pytest.raises(ValueError, match=r"successes|confidence"):
        wilson_interval(*arguments)


@given(st.integers(0, 1000), st.integers(1, 1000), st.integers(1, 4))
def test_groups_that_always_agree_count_as_single_games(wins, losses, size):
    rate = Rate(Counter({(size, size): wins, (0, size): losses}))
    assert rate.interval() == pytest.approx(wilson_interval(wins, wins + losses), abs=1e-9)


def test_pairs_that_split_narrow_the_interval_but_never_close_it():
    low, high = Rate(Counter({(1, 2): 50})).interval()
    assert (low, high) == pytest.approx((0.4643, 0.5357), abs=5e-5)
    assert wilson_interval(50, 100)[0] < low


@pytest.mark.parametrize(("won", "split", "lost"), [(150, 1364, 86), (7, 12, 0), (1, 2, 9)])
def test_pairs_get_tangos_interval(won, split, lost):
    low, high = Rate(Counter({(2, 2): won, (1, 2): split, (0, 2): lost})).interval()
    expected = tango(won, lost, won + split + lost)
    assert (2 * low - 1, 2 * high - 1) == pytest.approx(expected, abs=1e-4)


def tango(won, lost, pairs):
    """By trying each difference in turn, with the closed form of the likeliest distribution."""

    def is_plausible(delta):
        b = -won - lost + (2 * pairs - won + lost) * delta
        root = sqrt(b * b + 8 * pairs * lost * delta * (1 - delta))
        variance = pairs * ((root - b) / (2 * pairs) + delta * (1 - delta))
        return (won - lost - pairs * delta) ** 2 <= 1.959964**2 * variance

    plausible = [step / 20_000 for step in range(-19_999, 20_000) if is_plausible(step / 20_000)]
    return plausible[0], plausible[-1]


def test_no_games_have_no_rate():
    assert (Rate().mean, Rate(Counter({(0, 0): 3})).interval()) == (None, (0, 1))


@pytest.mark.parametrize("pairs", [10, 40])
@pytest.mark.parametrize(
    ("both", "neither"), [(0.25, 0.25), (0.49, 0.09), (0.1, 0.02), (0.6, 0.35), (0.9, 0.01)]
)
def test_the_interval_covers_the_true_rate_of_paired_games(pairs, both, neither):
    """Summed exactly over all that the pairs can come to."""
    one = 1 - both - neither
    covered = 0.0
    for won in range(pairs + 1):
        for lost in range(pairs - won + 1):
            split = pairs - won - lost
            low, high = Rate(Counter({(2, 2): won, (1, 2): split, (0, 2): lost})).interval()
            if low <= both + one / 2 <= high:
                ways = comb(pairs, won) * comb(pairs - won, lost)
                covered += ways * both**won * neither**lost * one**split
    assert 0.93 < covered < (0.98 if pairs == 40 else 1)
