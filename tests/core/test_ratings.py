import random
from collections import Counter
from itertools import combinations
from math import isfinite, log, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap.core.ratings import ratings
from apnap.core.stats import Rate


def singles(wins, losses):
    return Rate(Counter({(1, 1): wins, (0, 1): losses}))


def chance(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def test_odds_of_ten_to_one_are_400_points():
    first, second = ratings(2, {(0, 1): singles(100_000, 10_000)})
    assert (first.elo, second.elo) == pytest.approx((200, -200), abs=0.05)
    of_log_odds = sqrt(1 / 100_000 + 1 / 10_000)
    assert first.standard_error == pytest.approx(400 / log(10) * of_log_odds / 2, rel=1e-3)


def test_players_that_never_met_are_compared_through_others():
    scores = {(0, 1): singles(30_000, 10_000), (2, 1): singles(10_000, 30_000)}
    best, _, worst = ratings(3, scores)
    assert chance(best.elo - worst.elo) == pytest.approx(0.9, abs=1e-3)


def test_a_longer_clean_sweep_rates_higher_and_stays_finite():
    elos = [ratings(2, {(0, 1): singles(wins, 0)})[0].elo for wins in (1, 100, 10**9)]
    assert 0 < elos[0] < elos[1] < elos[2] < 2_000


def test_pairs_that_split_make_ratings_surer():
    paired, single = (
        ratings(2, {(0, 1): rate})[0]
        for rate in (Rate(Counter({(2, 2): 20, (1, 2): 80})), singles(120, 80))
    )
    assert paired.elo == pytest.approx(single.elo)
    assert paired.standard_error < 0.7 * single.standard_error


COUNTS = st.sampled_from([0, 0, 1, 7, 1_000, 10**9])


@given(st.lists(st.tuples(COUNTS, COUNTS), min_size=10, max_size=10))
def test_any_results_give_finite_ratings_that_ignore_the_order_of_the_players(records):
    scores = dict(zip(combinations(range(5), 2), (singles(*each) for each in records), strict=True))
    found = ratings(5, scores)
    mirrored = ratings(5, {(4 - a, 4 - b): rate for (a, b), rate in scores.items()})
    assert all(isfinite(rating.elo) and rating.standard_error > 0 for rating in found)
    assert sum(rating.elo for rating in found) == pytest.approx(0, abs=1e-6)
    assert [r.elo for r in found] == pytest.approx([r.elo for r in reversed(mirrored)], abs=0.1)


@pytest.mark.parametrize("luck", ["apart", "shared", "opposed"])
def test_the_intervals_cover_the_true_ratings(luck):
    true, draw = [150, 40, -60, -130], random.Random(1).random

    def pair(odds):
        first = draw()
        second = {"apart": draw(), "shared": first, "opposed": 1 - first}[luck]
        return (first < odds) + (second < odds), 2

    covered = 0
    for _ in range(200):
        scores = {
            (a, b): Rate(Counter(pair(chance(true[a] - true[b])) for _ in range(50)))
            for a, b in combinations(range(4), 2)
        }
        for elo, rating in zip(true, ratings(4, scores), strict=True):
            covered += rating.interval()[0] <= elo <= rating.interval()[1]
    assert 0.92 < covered / 800 < 0.99
