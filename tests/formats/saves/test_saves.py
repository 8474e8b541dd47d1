import json
import pickle
import random
import zlib
from collections import Counter
from pathlib import Path

import pytest

from apnap import InvalidInput, Unsupported
from apnap.api import starter
from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.saving import SaveWarning, from_bytes, to_bytes
from apnap.engine.state import layout, snapshot
from apnap.engine.state.flags import HAVE_PRIORITY
from apnap.formats.saves import container

SAMPLES = Path(__file__).parent / "samples"
NAMES = starter.deck_names()


def new_game(*names, seed=1, **settings):
    decks = [Deck.load(name, Cards.starter()) for name in names]
    return Game(decks, seed=seed, mulligans=False, **settings)


def play_until(game, is_reached, seed=1):
    dice = random.Random(seed)
    while not is_reached(game):
        game.choose(dice.randrange(len(game.choice.options)))
    return game


def aiming():
    """A game in the middle of casting a spell."""

    def is_aiming(game):
        is_casting = game._timeline.state.stage() == HAVE_PRIORITY
        return game.turn > 4 and is_casting and game.choice.kind == "target"

    return play_until(new_game("red_burn", "red_burn"), is_aiming)


def labels(game):
    return game.choice and [str(option) for option in game.choice.options]


def assert_saves_all_along(game, seed, rate):
    """Each loaded game is then played on beside the first, which shows what the digest cannot."""
    dice, loaded, count = random.Random(seed), None, 0
    for _ in range(400):  # Some cards allow choices without end, and each save replays them all.
        if game.outcome is not None:
            break
        if dice.random() < 0.02:
            game, loaded = game.determinize(game.choice.player, seed=seed), None
        if dice.random() < rate * (4 if game.choice.kind != "priority" else 1):
            loaded, count = from_bytes(to_bytes(game)), count + 1
            assert (loaded.digest(), labels(loaded)) == (game.digest(), labels(game))
        index = dice.randrange(len(game.choice.options))
        game.choose(index)
        if loaded:
            loaded.choose(index)
            assert loaded.digest() == game.digest()
    assert from_bytes(to_bytes(game)).outcome == game.outcome
    return count


@pytest.mark.parametrize("seat", range(6))
def test_starter_games_load_as_they_were_saved(seat):
    mana = ("auto", "ask", "manual")[seat % 3]
    game = new_game(NAMES[seat], NAMES[seat - 1], seed=seat, mana=mana, turn_limit=16)
    assert assert_saves_all_along(game, seat, 0.08) > 0


def test_games_of_any_supported_cards_load_as_they_were_saved(forge_cards):
    dice, names, count = random.Random(5), forge_cards.names(), 0
    for seed in range(10):
        main = dict.fromkeys(["Plains", "Island", "Swamp", "Mountain", "Forest"], 4)
        while len(main) < 20:
            name = dice.choice(names)
            if not forge_cards.missing(name) and len(forge_cards.definition(name).cost or "") < 7:
                main[name] = 2
        decks = [Deck(main, forge_cards)] * 2
        game = Game(decks, seed=seed, mulligans=False, turn_limit=14)
        count += assert_saves_all_along(game, seed, 0.05)
    assert count > 20


@pytest.mark.parametrize("name", ["save-1.json", "save-1.apnap", "replay-1.json"])
def test_files_of_version_1_still_open(name):
    """They were written once, and are never to be rewritten."""
    game = Game.load(SAMPLES / name)
    state = game._timeline.state
    assert (game.turn, game.choice.player, game.choice.kind) == (7, 0, "target")
    assert (state.life(0), state.life(1)) == (17, 18)
    assert Counter(state.traits(card).name for card in state.permanents()) == {
        "Bonesplitter": 2,
        "Goblin Token": 2,
        "Monastery Swiftspear": 1,
        "Mountain": 3,
        "Plains": 3,
        "Savannah Lions": 1,
    }
    game.undo(10)
    assert game.playout(seed=1).reason


def test_a_snapshot_names_every_integer_that_it_cannot_work_out():
    piles = range(layout.SHARED_PILES, layout.SHARED_PILES + 3 * layout.PILE_WIDTH)
    game = [
        *snapshot.GAME_FIELDS.values(),
        *piles,
        layout.OBJECT_COUNT,
        layout.KNOWN,
        layout.WATCHED,
        layout.SUMMARY,
        layout.QUICK_AMONG_MAIN,
    ]
    assert sorted(game) == list(range(layout.GAME_WIDTH))
    player = [*snapshot.PLAYER_FIELDS.values(), *range(7 * layout.PILE_WIDTH), layout.LIST_INPUTS]
    assert sorted(player) == list(range(layout.PLAYER_WIDTH))
    row = [*snapshot.ROW_FIELDS.values(), layout.PREVIOUS, layout.NEXT]
    assert sorted(row) == list(range(layout.ROW_WIDTH))


def test_json_and_binary_hold_the_same_and_go_by_the_extension(tmp_path):
    game = aiming()
    game.save(tmp_path / "g.JSON")
    game.save(tmp_path / "g.apnap")
    text, binary = (tmp_path / "g.JSON").read_bytes(), (tmp_path / "g.apnap").read_bytes()
    assert json.loads(text) == json.loads(zlib.decompress(binary[8:]))
    assert len(binary) * 5 < len(text)
    for name in ("g.JSON", "g.apnap"):
        assert Game.load(tmp_path / name).digest() == game.digest()


def test_history_and_undo_survive_saving_and_pickling():
    game = aiming()
    for loaded in (from_bytes(to_bytes(game)), pickle.loads(pickle.dumps(game))):
        assert loaded.history(0) == game.history(0)
        earlier = game.clone()
        earlier.undo(5)
        loaded.undo(5)
        assert loaded.digest() == earlier.digest()


def test_a_game_redrawn_twice_within_a_step_loads():
    game = aiming().determinize(0, seed=3).determinize(1, seed=-(2**70))
    loaded = from_bytes(to_bytes(game))
    assert (loaded.digest(), labels(loaded)) == (game.digest(), labels(game))


def test_a_position_edited_by_hand_is_saved_without_history(tmp_path):
    game = play_until(aiming(), lambda game: game.choice.kind == "priority")
    game._timeline.state.set_life(0, 77)
    loaded = from_bytes(to_bytes(game))
    assert (loaded.digest(), loaded.history(0)) == (game.digest(), [])
    game._timeline.last.earlier.index = 99
    with pytest.raises(Unsupported, match="no replay"):
        game.save_replay(tmp_path / "r.json")


def test_a_replay_of_a_playout_ends_where_it_did(tmp_path):
    game = new_game("green_stompy", "blue_tempo", "red_burn")
    game.playout(seed=2)
    game.save_replay(tmp_path / "r.json")
    assert Game.load(tmp_path / "r.json").digest() == game.digest()
    assert "position" not in json.loads((tmp_path / "r.json").read_bytes())


@pytest.fixture
def reopened(tmp_path):
    """Load a document after a change, sealed again as if another release had written it."""

    def reopen(save, change):
        path = tmp_path / "g.json"
        save(path)
        document = json.loads(path.read_bytes()) | {"engine": "another"}
        change(document)
        path.write_bytes(container.as_json(container.sealed(document)))
        return Game.load(path)

    return reopen


def test_a_replay_survives_a_change_in_the_order_of_options(reopened):
    def renumber(document):
        for move in document["moves"]:
            move["option"] += 1

    game = aiming()
    assert reopened(game.save_replay, renumber).digest() == game.digest()
    assert reopened(game.save, renumber).history(1) == game.history(1)


def spoil_third_move(document):
    document["moves"][2] |= {"action": "cast", "card": "Pond Bear", "id": 9}


def test_a_replay_names_the_move_at_which_it_diverges(reopened):
    with pytest.raises(InvalidInput, match=r"g\.json: diverges at move 3, in turn .*Pond Bear"):
        reopened(aiming().save_replay, spoil_third_move)


def test_a_save_whose_moves_diverge_opens_without_them(reopened):
    game = aiming()
    with pytest.warns(SaveWarning, match="without its history, which diverges at move 3"):
        assert reopened(game.save, spoil_third_move).digest() == game.digest()


def test_a_step_that_now_asks_differently_opens_at_its_start(reopened):
    game = aiming()
    with pytest.warns(SaveWarning, match="opened at the start of the step"):
        loaded = reopened(game.save, lambda document: document["pending"].update(kind="other"))
    while game.choice.kind != "priority":
        game.undo()
    assert loaded.digest() == game.digest()


def last_object(**fields):
    return lambda document: document["position"]["objects"][-1].update(fields)


def in_a_circle(document):
    last = document["position"]["objects"][-1]
    last["earlier"] = last["id"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda document: document.update(version=2), "upgrade apnap"),
        (lambda document: document.pop("position"), "'position' is missing"),
        (lambda document: document["position"].update(step="brunch"), r"position\.step: 'brunch'"),
        (lambda document: document["position"].update(priority=2), "a number from 0 to 1"),
        (lambda document: document["position"]["players"].pop(), "there are 2"),
        (lambda document: document["start"]["libraries"].pop(), "there are 2 players"),
        (last_object(id=5), "the id 5 is given twice"),
        (last_object(zone="players"), "cannot be in the zone 'players'"),
        (last_object(host="9999#0"), "expected a reference"),
        (last_object(card=999), "an earlier definition"),
        (last_object(flags=["tapd"]), "did you mean 'tapped'"),
        (in_a_circle, "in a circle"),
    ],
)
def test_an_inconsistent_save_is_refused(reopened, change, message):
    with pytest.raises(InvalidInput, match=message):
        reopened(aiming().save, change)


def test_a_damaged_file_is_refused(tmp_path):
    game = aiming()
    game.save(tmp_path / "g.json")
    text, binary = (tmp_path / "g.json").read_bytes(), to_bytes(game)
    flipped = binary[:200] + bytes([binary[200] ^ 1]) + binary[201:]
    edited = text.replace(b'"passes": ', b'"passes": 1', 1)
    for data in (b"", b"[]", b"{}", text[:-30], edited, binary[:-9], binary + b"!", flipped):
        with pytest.raises(InvalidInput, match=r"^g\.apnap"):
            from_bytes(data, "g.apnap")
    reformatted = json.dumps(json.loads(text), sort_keys=True, indent=1).encode("utf-16")
    assert from_bytes(reformatted).digest() == game.digest()


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    data = to_bytes(aiming())
    monkeypatch.setattr(container, "MAX_BYTES", len(data))
    with pytest.raises(InvalidInput, match="over the limit"):
        from_bytes(data)
