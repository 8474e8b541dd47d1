import json

import pytest

import apnap
from apnap import Game
from support.games import (
    advanced,
    known,
    labels,
    names,
    random_walk,
    starter_decks,
    take,
    write_position,
)


def assert_cannot_tell(game, seat, seed):
    other = game.determinize(seat, seed)
    assert other.view(seat).to_dict() == game.view(seat).to_dict()
    assert other.history(seat) == game.history(seat)
    if game.choice.player == seat:
        assert other.choice.to_dict() == game.choice.to_dict()
    return other


@pytest.mark.parametrize("seed", range(6))
def test_a_seat_cannot_tell_a_game_from_its_determinization(seed):
    game = Game(starter_decks(seed, seed + 1), seed=seed)
    for number, choice in enumerate(random_walk(game, seed, 150)):
        if number % 15 == 0 or (choice.kind not in ("priority", "attack") and number % 3 == 0):
            assert_cannot_tell(game, number % 2, number)


@pytest.fixture
def blue_game(tmp_path, forge_cards):
    text = """
        p0hand=Brainstorm;Demonic Tutor;Timetwister;Grizzly Bears
        p0battlefield=Island;Island;Swamp;Swamp
        p0library=Plains;Forest;Mountain;Serra Angel;Savannah Lions;Lightning Bolt;Island;Swamp
        p1hand=Shivan Dragon;Giant Spider
        p1library=Plains;Forest;Mountain;Hill Giant;Craw Wurm;Air Elemental;Island;Swamp
    """
    return Game.from_puzzle(write_position(tmp_path, text), forge_cards, stops="all")


@pytest.mark.parametrize("spell", ["Brainstorm", "Demonic Tutor", "Timetwister"])
def test_nor_in_the_middle_of_a_spell(blue_game, spell):
    take(blue_game, f"Cast {spell}")
    while blue_game.view(0).to_dict()["stack"]:
        for seat in (0, 1):
            assert_cannot_tell(blue_game, seat, 1).playout(seed=1)
        blue_game.choose(0)
    for seat in (0, 1):
        assert_cannot_tell(blue_game, seat, 1)


def test_cards_put_back_stay_known_to_their_player_alone(blue_game):
    take(blue_game, "Cast Brainstorm", "Pass", "Pass")
    while blue_game.choice.kind != "priority":
        blue_game.choose(0)
    top = known(blue_game.determinize(0, 5), 0, 0, "library")
    assert [card["position"] for card in top] == [0, 1]
    assert top == known(blue_game, 0, 0, "library")
    assert known(blue_game, 1, 0, "library") == []


def test_a_search_shows_the_cards_of_a_library_and_not_their_order(blue_game):
    take(blue_game, "Cast Demonic Tutor", "Pass", "Pass")
    library = known(blue_game, 0, 0, "library")
    assert [card["name"] for card in library] == sorted(card["name"] for card in library)
    assert len(library) == 8
    assert not any("position" in card for card in library)
    assert labels(blue_game) == sorted(labels(blue_game))
    ids = {card["name"]: card["id"] for card in library}
    from_the_top = [ids[name] for name in ("Plains", "Forest", "Mountain", "Serra Angel", "Swamp")]
    assert from_the_top not in (sorted(from_the_top), sorted(from_the_top, reverse=True))
    take(blue_game, "Find Serra Angel")
    assert "Serra Angel" in " ".join(blue_game.history(0))
    assert "Serra Angel" not in json.dumps([blue_game.history(1), blue_game.view(1).to_dict()])


def test_a_view_shows_only_ones_own_hand_and_choice(blue_game):
    assert names(blue_game, 1, 1, "hand") == ["Shivan Dragon", "Giant Spider"]
    view = blue_game.view(1).to_dict()
    assert view["players"][0]["hand"] == {"count": 4, "cards": []}
    assert view["choice"] is None


def test_determinizing_redraws_what_is_unknown(blue_game):
    hands = {tuple(names(blue_game.determinize(0, seed), 1, 1, "hand")) for seed in range(8)}
    assert len(hands) > 4
    assert blue_game.determinize(0, 1).digest() == blue_game.determinize(0, 1).digest()


def test_a_determinized_game_does_not_give_away_its_past():
    game = advanced(Game(starter_decks(), seed=2, mulligans=False), 30)
    other = game.determinize(0, 1)
    assert any(line.startswith("Player 1 draws") and "(" in line for line in game.history(1))
    assert not any(" draws " in line and "(" in line for line in other.history(1))
    with pytest.raises(apnap.Illegal, match="determinized"):
        other.undo()
    before = other.digest()
    advanced(other, 5).undo(5)
    assert other.digest() == before


def test_a_view_stays_as_it_was():
    game = advanced(Game(starter_decks(), seed=2), 20)
    view, then = game.view(0), game.view(0).to_dict()
    advanced(game, 20)
    assert view.to_dict() == then != game.view(0).to_dict()


def test_a_history_tells_each_thing_once(tmp_path, forge_cards):
    text = """
        p0hand=Lightning Bolt;Mountain
        p1battlefield=Grizzly Bears
        p1library=Island
        p1hand=Forest
    """
    game = Game.from_puzzle(write_position(tmp_path, text), forge_cards)
    land, bolt = (card["id"] for card in reversed(known(game, 0, 0, "hand")))
    bear = known(game, 0, 1, "battlefield")[0]["id"]
    take(game, "Play Mountain", "Cast Lightning Bolt", "Grizzly Bears")
    assert game.history(0) == [
        "Turn 1: Player 0",
        f"Player 0 plays Mountain ({land})",
        f"Player 0 casts Lightning Bolt ({bolt}), targeting Grizzly Bears ({bear})",
        f"Lightning Bolt ({bolt}) resolves",
        f"Lightning Bolt ({bolt}) deals 3 damage to Grizzly Bears ({bear})",
        f"Grizzly Bears ({bear}) is destroyed",
        "Turn 2: Player 1",
        "Player 1 draws a card",
    ]


def test_a_seat_must_exist():
    game = Game(starter_decks(), seed=1)
    for ask in (game.view, game.history, game.determinize):
        with pytest.raises(apnap.InvalidInput, match="seat must be from 0 to 1"):
            ask(2)


def test_a_face_down_creature_keeps_its_bonuses_while_attackers_are_declared(tmp_path):
    text = """
        activephase=combat_begin
        p0battlefield=Hill Giant|FaceDown;Grizzly Bears;Glorious Anthem
        p0library=Craw Wurm;Forest
        p1library=Forest
    """
    game = Game.from_puzzle(write_position(tmp_path, text), apnap.Cards.starter())
    assert game.choice.kind == "attack"
    assert known(game.determinize(1, seed=0), 1, 0, "battlefield")[0]["power"] == 3
