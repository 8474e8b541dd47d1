"""Determinizing when the opponent's list is one of several."""

from collections import Counter

import pytest

import apnap
from support.games import (
    advanced,
    labels,
    names,
    position,
    random_walk,
    starter_decks,
    take,
    write_position,
)

CARDS = apnap.Cards.starter()
BURN = apnap.Deck({"Mountain": 6, "Lightning Bolt": 4}, CARDS)
GIANTS = apnap.Deck({"Mountain": 2, "Hill Giant": 8}, CARDS)
BEARS = apnap.Deck({"Forest": 5, "Grizzly Bears": 5}, CARDS)


def facing(folder, shown, hidden):
    hand = ";".join(["Plains"] * hidden)
    return position(
        folder,
        f"p0hand=Shock\np0battlefield=Mountain\np1graveyard={shown}\np1hand={hand}",
    )


def hands(game, decks, count):
    worlds = [game.determinize(0, seed, decks=decks) for seed in range(count)]
    return [Counter(names(world, 1, 1, "hand")) for world in worlds]


def test_the_hidden_cards_are_the_list_less_what_was_seen(tmp_path):
    game = facing(tmp_path, "Mountain;Lightning Bolt", 8)
    assert hands(game, [BURN, GIANTS, BEARS], 10) == [{"Mountain": 5, "Lightning Bolt": 3}] * 10


def test_a_list_is_as_likely_as_it_is_to_have_dealt_what_was_seen(tmp_path):
    drawn = hands(facing(tmp_path, "Mountain", 9), [BURN, GIANTS, BEARS], 600)
    assert sum("Lightning Bolt" in hand for hand in drawn) == pytest.approx(600 * 6 / 8, abs=35)
    assert not any("Forest" in hand for hand in drawn)


def test_where_no_list_fits_the_nearest_is_taken(tmp_path):
    drawn = hands(facing(tmp_path, "Forest;Forest;Mountain", 7), [BURN, BEARS], 10)
    assert all(hand <= Counter({"Forest": 3, "Grizzly Bears": 5}) for hand in drawn)


def test_a_short_list_still_fills_every_place(tmp_path):
    for hand in hands(facing(tmp_path, "Forest", 25), [BEARS], 3):
        assert (hand.total(), set(hand)) == (25, {"Forest", "Grizzly Bears"})


@pytest.mark.parametrize("seed", range(3))
def test_the_seat_cannot_tell_and_the_game_plays_saves_and_undoes(tmp_path, seed):
    game, decks = apnap.Game(starter_decks(seed, seed + 1), seed), starter_decks(*range(6))
    for number, choice in enumerate(random_walk(game, seed, 100)):
        if number % 25 and choice.kind != "target":
            continue
        guess = game.determinize(number % 2, number, decks=decks)
        assert guess.view(number % 2).to_dict() == game.view(number % 2).to_dict()
        assert guess.history(number % 2) == game.history(number % 2)
        guess.save(tmp_path / "guess.json")
        loaded, before = apnap.Game.load(tmp_path / "guess.json"), guess.digest()
        assert loaded.digest() == before
        assert loaded.playout(1) == guess.clone().playout(1)
        advanced(guess, 1).undo()
        assert guess.digest() == before


def test_a_guessed_card_that_looks_back_on_the_turn_works(tmp_path, forge_cards):
    game = position(
        tmp_path,
        """
        p0hand=Shock
        p0battlefield=Mountain;Grizzly Bears;Hill Giant
        p1battlefield=Swamp
        p1hand=Plains
        """,
    )
    guess = game.determinize(0, 1, decks=[apnap.Deck({"Tragic Slip": 1}, forge_cards)])
    take(guess, "Cast Shock", "Grizzly Bears", "Pass", "Cast Tragic Slip")
    assert names(guess, 0, 0, "battlefield") == ["Mountain"]


def test_a_spell_cast_face_down_points_to_a_list_with_such_cards(tmp_path, forge_cards):
    text = "p0hand=Willbender\np0battlefield=Island;Island;Island\np1library=Plains"
    game = apnap.Game.from_puzzle(write_position(tmp_path, text), forge_cards, stops="all")
    take(game, next(label for label in labels(game) if "face down" in label))
    decks = [apnap.Deck({"Island": 3, name: 1}, forge_cards) for name in ("Opt", "Brine Elemental")]
    for seed in range(10):
        (spell,) = game.determinize(1, seed, decks=decks).view(0).to_dict()["stack"]
        assert spell["name"] == "face-down Brine Elemental"


def test_a_guessed_game_has_no_replay(tmp_path):
    guess = apnap.Game(starter_decks(), 1).determinize(0, 1, decks=[BURN])
    with pytest.raises(apnap.Unsupported, match="candidate decks"):
        guess.save_replay(tmp_path / "replay.json")


@pytest.mark.parametrize("decks", [[], ["red_burn"], [apnap.Deck({}, CARDS)]])
def test_candidates_must_be_decks_with_cards(decks):
    with pytest.raises(apnap.InvalidInput):
        apnap.Game(starter_decks(), 1).determinize(0, decks=decks)
