"""Random games on real cards. The interpreted build, a hundred times slower, plays fewer."""

import itertools
import os
import random

import pytest

import apnap
from support.invariants import play_checking

SCALE = int(os.environ.get("APNAP_TEST_SCALE", "100" if apnap.COMPILED else "1"))
BASICS = ("Plains", "Island", "Swamp", "Mountain", "Forest")
LIMITS = ("loop", "object_limit", "turn_limit")


def pairings(decks, count):
    return itertools.islice(itertools.cycle(itertools.product(decks, repeat=2)), count)


def test_every_bench_deck_is_supported(bench_decks):
    assert {deck.name: deck.unsupported() for deck in bench_decks if deck.unsupported()} == {}


def test_random_games_on_the_bench_decks_end_by_the_rules(bench_decks):
    for seed, decks in enumerate(pairings(bench_decks, 100 * SCALE)):
        assert apnap.Game(decks, seed).playout(seed).reason not in LIMITS, seed


@pytest.mark.parametrize(
    "settings",
    [{}, {"mana": "ask"}, {"mana": "manual", "turn_limit": 8}, {"stops": "all", "turn_limit": 8}],
)
def test_every_choice_can_be_undone_cloned_saved_and_resampled(bench_decks, settings):
    rng = random.Random(str(settings))
    for _ in range(1 + SCALE // (40 if settings else 10)):
        seed = rng.randrange(10**6)
        play_checking(apnap.Game(rng.sample(bench_decks, 2), seed, **settings), seed)


def test_a_playout_is_the_game_that_its_choices_make(bench_decks):
    for seed, decks in enumerate(pairings(bench_decks, 2 * SCALE)):
        game = apnap.Game(decks, seed)
        game.playout(seed)
        ended = game.digest()
        game.undo()
        twins = [game.clone() for _ in game.choice.options]
        for index, twin in enumerate(twins):
            twin.choose(index)
        assert ended in [twin.digest() for twin in twins]


def test_four_players_finish_a_game(bench_decks):
    for seed in range(2 * SCALE):
        decks = random.Random(seed).sample(bench_decks, 4)
        assert apnap.Game(decks, seed).playout(seed).reason not in LIMITS, seed


def test_random_decks_from_every_supported_card_play(forge_cards, supported_names):
    rng = random.Random(1)
    for number in range(20 * SCALE):
        decks = []
        for _ in range(2):
            main = dict.fromkeys(BASICS, 2) | {"Black Lotus": 6, "City of Brass": 8}
            decks.append(
                apnap.Deck(main | dict.fromkeys(rng.sample(supported_names, 24), 1), forge_cards)
            )
        game = apnap.Game(decks, number, turn_limit=40)
        if number % 100 == 0:
            play_checking(game, number, save_every=10)
        else:
            game.playout(number)
        assert game.outcome is not None


def test_two_in_five_cards_are_supported(forge_cards, supported_names):
    assert len(supported_names) >= 0.4 * len(forge_cards.names())
