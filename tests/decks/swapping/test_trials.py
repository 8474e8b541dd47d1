"""The games, and what is concluded from them."""

import random

import pytest

from apnap import Cards, Deck
from apnap.decks.swapping.advice import suggest_swaps
from apnap.decks.swapping.arena import Arena
from apnap.decks.swapping.changes import Change, change_between
from apnap.decks.swapping.pool import swapped
from apnap.decks.swapping.trials import FINALISTS, run_trials


@pytest.fixture(scope="module")
def burn():
    return Deck.load("red_burn", Cards.starter())


class Dice:
    """Versions that win at set rates, and share their luck in most games."""

    def __init__(self, rates, seed):
        self.rates, self.random, self.stages = rates, random.Random(seed), []

    def play(self, versions, stage, deals, advance):
        self.stages.append((stage, len(versions)))
        draw = self.random.random
        shared = [(draw(), draw()) for _ in range(deals)]
        advance(2 * deals * len(versions))
        return {
            v: [sum((x if draw() < 0.7 else draw()) < self.rates[v] for x in xs) for xs in shared]
            for v in versions
        }


def trials(dice, fits, games, advance=lambda done, total: None):
    return run_trials(dice, dict(enumerate(fits, 1)), None, games, advance)


def test_the_winner_of_equal_cards_is_seldom_called_better():
    winners = [
        next(iter(trials(Dice([0.5] * 13, seed), [0.8] * 12, 240).finalists.values()))
        for seed in range(120)
    ]
    assert sum(winner.difference == "better" for winner in winners) <= 6


@pytest.mark.parametrize("games", [2, 20, 200, 1200])
def test_noise_does_not_outrank_role(games):
    fits = [0.9, *[0.75] * 11]
    for seed in range(10):
        assert next(iter(trials(Dice([0.5] * 13, seed), fits, games).finalists)) == 1


def test_a_card_that_plays_far_worse_is_dropped_early_and_the_final_is_fresh():
    dice, seen = Dice([0.5, 0.15, *[0.5] * 11], 1), []
    results = trials(dice, [0.85, *[0.8] * 11], 1200, lambda *counts: seen.append(counts))
    assert (results.dropped[1], len(results.finalists)) == (1, FINALISTS)
    assert dice.stages == [(0, 13), (1, 9), (2, 6)]
    assert {change.games for change in results.finalists.values()} == {1200}
    assert seen[-1][0] == seen[-1][1]


def test_a_deal_that_failed_is_left_out_for_both():
    change = change_between([2, None, 1, 0], [1, 2, None, 0])
    assert change[:3] == (4, 0.25, -0.25)
    assert change_between([None], [1]).state == "unclear"


@pytest.mark.parametrize(
    ("low", "high", "state", "difference"),
    [
        (-0.02, 0.02, "intact", "no measurable difference"),
        (0.01, 0.05, "intact", "better"),
        (-0.12, -0.01, "weaker", "worse"),
        (-0.2, -0.11, "broken", "worse"),
        (-0.08, 0.04, "unclear", "no measurable difference"),
    ],
)
def test_thresholds(low, high, state, difference):
    change = Change(100, 0.5, (low + high) / 2, low, high)
    assert (change.state, change.difference) == (state, difference)


def test_a_swap_leaves_the_rest_of_the_shuffle_alone(burn):
    """The two creatures play alike, but their names sort apart."""
    cards = burn.cards
    deck = Deck({"Plains": 24, "Elite Vanguard": 4, "Serra Angel": 12, "Pacifism": 20}, cards)
    twin = swapped(deck, "Elite Vanguard", {"Savannah Lions": 4})
    arena = Arena([deck, twin], [burn], "heuristic", 0, 1)
    scores = arena.play([0, 1], 0, 30, lambda games: None)
    assert scores[0] == scores[1]
    assert len(set(scores[0])) > 1
    assert arena.play([0], 1, 30, lambda games: None)[0] != scores[0]


def test_results_do_not_depend_on_the_workers_and_progress_reaches_its_total(burn):
    seen = []
    options = {"games": 60, "candidates": 2, "seed": 3}
    alone = suggest_swaps(burn, ["Lightning Bolt"], progress=seen.append, **options)
    assert alone == suggest_swaps(burn, ["Lightning Bolt"], workers=2, **options)
    assert [step.stage for step in seen if step.done == step.total] == ["reading", "playing"]
    assert len(alone["swaps"][0]["baseline"]["field"]) == 6


def test_a_deck_that_lives_on_its_card_is_broken_without_it(burn):
    deck = Deck({"Mountain": 20, "Lightning Bolt": 40}, burn.cards)
    found = suggest_swaps(deck, ["Lightning Bolt"], field=[deck], games=100, candidates=2)
    assert found["swaps"][0]["baseline"]["with_a_land"]["deck"] == "broken"
    assert {each["trial"]["difference"] for each in found["swaps"][0]["substitutes"]} == {"worse"}
