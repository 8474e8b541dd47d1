"""Files at the edges of their formats."""

import json

import pytest

import apnap
from apnap.api import saving
from apnap.formats.saves import container
from support.readers import CARDS, READERS, fresh_save, resealed


def sorcery(effect):
    card = {"name": "Odd", "types": ["sorcery"], "abilities": [{"spell": {"effect": effect}}]}
    document = {"format": "apnap-cards", "version": 1, "cards": [card | {"cost": "{R}"}]}
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    "effect",
    [
        {"get_emblem": {"emblem": {"name": "Blank"}}},
        {"tap": {"what": {"every": {"filter": {"all_of": [{"is_type": []}]}}}}},
    ],
)
def test_a_card_with_an_empty_part_is_shown_saved_and_loaded(effect, tmp_path):
    assert READERS["card json"].give(sorcery(effect), tmp_path) is None


@pytest.mark.parametrize(
    ("reader", "data", "message"),
    [
        ("card json", sorcery({"vote": []}), "effect.vote: a vote needs options"),
        (
            "card json",
            sorcery({"take_initiative": {"dungeon": {"name": "Shed"}}}),
            "effect.take_initiative: a dungeon is needed",
        ),
        (
            "deck json",
            b'{"format": "apnap-deck", "version": 1, "main": {"Shock": 1}, "recipe": {"a": 1e999}}',
            "deck.txt: is not JSON: 1e999 is too large a number",
        ),
        ("deck json", b'// Mine\n{"format": "apnap-deck"}', "deck.txt:1: is not JSON"),
        ("cases", b"\n\n[case a]\n\np0life=x\nexpect p0 life 1", "cases.pzl:5: p0life"),
    ],
)
def test_it_is_refused_where_it_is_wrong(reader, data, message, tmp_path):
    error = READERS[reader].give(data, tmp_path)
    assert isinstance(error, apnap.InvalidInput)
    assert message in str(error)


def test_a_message_does_not_repeat_a_long_value(tmp_path):
    position = b"p0battlefield=Mountain|Counters:" + b"(" * 5000 + b"=1"
    assert len(str(READERS["position"].give(position, tmp_path))) < 500


def test_a_waiting_trigger_without_an_ability_is_refused():
    document = json.loads(fresh_save())
    document["position"]["waiting_triggers"] = [{"source": "0#0", "controller": 0}]
    with pytest.raises(apnap.InvalidInput, match=r"waiting_triggers\[0\]: it needs an ability"):
        saving.from_bytes(resealed(json.dumps(document)))


def test_an_edited_history_is_refused_when_it_is_played():
    document = json.loads(fresh_save())
    document["moves"][0]["option"] = 99
    game = saving.from_bytes(resealed(json.dumps(document)))
    with pytest.raises(apnap.InvalidInput, match="move 1 is no option"):
        game.undo()


def test_a_game_too_large_to_open_again_does_not_replace_its_save(tmp_path, monkeypatch):
    game, path = apnap.Game([apnap.Deck.load("red_burn", CARDS)] * 2, seed=1), tmp_path / "g.json"
    game.save(path)
    monkeypatch.setattr(container, "MAX_BYTES", path.stat().st_size)
    digest = game.digest()
    game.playout(seed=1)
    with pytest.raises(apnap.InvalidInput, match="the game cannot be saved"):
        game.save(path)
    assert apnap.Game.load(path).digest() == digest


@pytest.mark.parametrize("word", ["os.system", "__import__", "eval", "state", "timeline"])
def test_a_word_is_never_a_name_from_python(word, tmp_path):
    error = READERS["card json"].give(sorcery({word: "exit"}), tmp_path)
    assert f"{word!r} is not an effect" in str(error)


@pytest.mark.parametrize("reader", ["binary save", "deck json", "card json", "goldfish run"])
def test_a_pickle_is_not_opened(reader, tmp_path):
    sign = tmp_path / "ran"
    assert READERS[reader].give(f"cos\nmkdir\n(V{sign}\ntR.".encode(), tmp_path / "given")
    assert not sign.exists()
