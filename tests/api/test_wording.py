"""How choices and their options are put into words."""

import pytest

from apnap import Game
from support.games import labels, take, write_position

MAIN_PHASE = "activeplayer=p0\nactivephase=MAIN1\np0life=20\np1life=20\np1library=Plains\n"


@pytest.fixture
def position(tmp_path, forge_cards):
    return lambda lines: Game.from_puzzle(write_position(tmp_path, MAIN_PHASE + lines), forge_cards)


def test_a_payment_is_asked_for_once(position):
    game = position("p0hand=Steam Vents")
    take(game, "Play Steam Vents")
    assert game.choice.prompt.endswith("): Pay 2 life?")


def test_a_choice_of_a_word_says_what_kind(position):
    game = position("p0hand=Unclaimed Territory")
    take(game, "Play Unclaimed Territory")
    assert game.choice.to_dict()["text"].endswith("choose a type")


def test_a_spell_outside_the_hand_names_its_zone(position):
    game = position("p0manapool=R R R\np0exile=Squee, the Immortal")
    assert labels(game)[1].endswith(") from exile")
