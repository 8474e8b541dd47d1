import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap.core.stats import wilson_interval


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
