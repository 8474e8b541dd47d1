import copy
import json
import subprocess
import sys

import pytest

import apnap
from apnap import Game
from support.games import advanced, labels, random_walk, starter_decks


@pytest.fixture(scope="module")
def decks():
    return starter_decks()


def test_a_game_is_its_seed_and_its_choices(decks):
    first, second, other = (advanced(Game(decks, seed=seed), 40) for seed in (7, 7, 8))
    assert first.digest() == second.digest() != other.digest()
    assert Game(decks).digest() != Game(decks).digest()


def test_a_finished_game_has_an_outcome_and_no_choice(decks):
    game = Game(decks, seed=1)
    assert game.outcome is None
    assert game.playout(seed=1) == game.outcome
    assert game.outcome.winner in (0, 1)
    assert game.outcome.reason in ("life", "empty_library")
    assert game.choice is None
    with pytest.raises(apnap.Illegal, match="over"):
        game.choose(0)


@pytest.mark.parametrize("index", [-1, 2, 10**30, 0.0, "0", None])
def test_a_bad_index_is_illegal_and_changes_nothing(decks, index):
    game = Game(decks, seed=1)
    before = game.digest()
    with pytest.raises(apnap.Illegal, match="choose from 0 to 1"):
        game.choose(index)
    assert game.digest() == before


def test_an_option_can_be_chosen_at_its_own_choice_only(decks):
    game, plain = Game(decks, seed=1), Game(decks, seed=1)
    option = game.choice.options[1]
    assert (game.choice == game.choice, game.choice.options.index(option)) == (True, 1)
    game.choose(option)
    plain.choose(1)
    assert game.digest() == plain.digest()
    with pytest.raises(apnap.Illegal, match="Draw first> is an option of another choice"):
        game.choose(option)


def test_any_integer_type_will_do(decks):
    class One:
        def __index__(self):
            return 1

    game, plain = Game(decks, seed=One(), first_player=One()), Game(decks, seed=1, first_player=1)
    game.choose(One())
    plain.choose(1)
    assert game.digest() == plain.digest()


def test_the_opening_follows_the_options(decks):
    games = [Game(decks, seed=seed) for seed in range(12)]
    assert {(game.choice.kind, game.choice.player) for game in games} == {
        ("play_or_draw", 0),
        ("play_or_draw", 1),
    }
    assert labels(Game(decks, seed=1, first_player=1)) == ["Keep", "Mulligan"]
    view = Game(decks, seed=1, first_player=1, mulligans=False, stops="all").view(1).to_dict()
    assert (view["turn"], view["step"], view["active_player"]) == (1, "upkeep", 1)
    assert [option["label"] for option in view["choice"]["options"]] == ["Pass"]


def test_the_turn_limit_ends_the_game_in_a_draw(decks):
    game = Game(decks, seed=1, turn_limit=2)
    outcome = game.playout(seed=1)
    assert (outcome.winner, outcome.reason, game.turn) == (None, "turn_limit", 2)
    assert game.limits["turn_limit"] == 2


@pytest.mark.parametrize("players", [3, 8])
def test_more_than_two_can_play(players):
    game = Game(starter_decks(*range(players)), seed=2, mulligans=False, turn_limit=2 * players)
    game.playout(seed=2)
    assert len(game.view(players - 1).to_dict()["players"]) == players
    assert f"Turn {2 * players}" in " ".join(game.history(0))


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        (1, {}, "2 to 8 players, not 1"),
        (9, {}, "2 to 8 players, not 9"),
        (2, {"stops": "al"}, "did you mean 'all'"),
        (2, {"mana": "free"}, "auto or ask or manual"),
        (2, {"variant": "comander"}, "did you mean 'commander'"),
        (2, {"first_player": 2}, "first_player must be from 0 to 1"),
        (2, {"turn_limit": 0}, "turn_limit must be from 1"),
        (2, {"seed": "seven"}, "seed must be a whole number"),
    ],
)
def test_a_bad_setup_is_invalid_input(decks, count, options, cause):
    with pytest.raises(apnap.InvalidInput, match=cause):
        Game(decks[:1] * count, **options)


def test_what_is_not_a_list_of_decks_is_invalid_input(decks):
    for given in (decks[0], ["a.dck", "b.dck"]):
        with pytest.raises(apnap.InvalidInput, match=r"[dD]eck"):
            Game(given)


def test_the_variant_defaults_from_the_decks(decks):
    led = apnap.Deck({"Forest": 99}, decks[0].cards, commanders={"Mountain": 1})
    for given, variant, life in (
        (decks, "commander", 40),
        ([led, led], None, 40),
        ([led, led], "constructed", 20),
    ):
        assert Game(given, variant=variant).view(0).to_dict()["players"][0]["life"] == life


def test_every_unsupported_card_of_every_deck_is_named(forge_cards):
    decks = [
        apnap.Deck({name: 1, "Plains": 9}, forge_cards) for name in ("Shahrazad", "Amulet of Quoz")
    ]
    with pytest.raises(apnap.Unsupported, match=r"(?s)Shahrazad.*Amulet of Quoz") as refusal:
        Game(decks)
    assert list(refusal.value.reasons) == ["Shahrazad", "Amulet of Quoz"]


def test_undo_reaches_every_earlier_choice(decks):
    game = Game(decks, seed=3)
    digests = [game.digest() for _ in random_walk(game, 3, 60)]
    for steps in (1, 7, len(digests)):
        clone = game.clone()
        clone.undo(steps)
        assert clone.digest() == digests[-steps]
    with pytest.raises(apnap.Illegal, match="cannot undo"):
        game.undo(len(digests) + 1)
    for digest in reversed(digests):
        game.undo()
        assert game.digest() == digest


def test_a_playout_can_be_undone(decks):
    game = Game(decks, seed=3)
    game.playout(seed=3)
    ended = game.digest()
    game.undo()
    assert game.outcome is None
    endings = []
    for option in game.choice.options:
        game.choose(option.index)
        endings.append(game.digest())
        game.undo()
    assert ended in endings


@pytest.mark.parametrize("duplicate", [Game.clone, copy.copy, copy.deepcopy])
def test_a_copy_plays_on_alone(decks, duplicate):
    game = advanced(Game(decks, seed=4), 30)
    before = game.digest()
    twin = duplicate(game)
    assert twin.digest() == before
    assert advanced(twin, 20).digest() != before == game.digest()


def test_a_choice_keeps_its_words_when_the_game_moves_on(decks):
    game, twin = Game(decks, seed=5), Game(decks, seed=5)
    kept = list(random_walk(game, 5, 30))
    game.undo(10)
    assert [each.to_dict() for each in kept] == [
        each.to_dict() for each in random_walk(twin, 5, 30)
    ]


@pytest.mark.parametrize(("seed", "mana"), [(0, "auto"), (2, "ask"), (4, "manual")])
def test_options_read_differently_and_are_plain_data(seed, mana):
    game = Game(starter_decks(seed, seed + 1), seed=seed, mana=mana)
    for choice in random_walk(game, seed, 400):
        texts = [str(option) for option in choice.options]
        assert all(texts)
        assert len(set(texts)) == len(texts)
        assert choice.prompt
        assert json.loads(json.dumps(choice.to_dict())) == choice.to_dict()


def test_importing_apnap_does_not_load_the_engine():
    code = "import sys, apnap; print(any('engine' in name for name in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
    assert all(getattr(apnap, name) is not None for name in apnap.__all__)
