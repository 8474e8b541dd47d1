"""The ways in which a bulk file may be saved, and be wrong."""

import gzip
import json
import os
import threading

import pytest

from apnap.decks.catalog import importing
from support.scryfall import card_object, json_lines

CARDS = [card_object("Zap", cmc=0.5), card_object("Élan \u2028 Verve", flavor_text='"]},\n')]
LINES = json_lines(CARDS)
ZAP = json_lines(CARDS[:1])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "data",
    [
        LINES,
        b"\n\r\n  " + LINES.replace(b"\n", b"\r\n\r\n").rstrip(),
        b"".join(b"\xef\xbb\xbf" + json_lines([card]) for card in CARDS),
        LINES.decode().encode("utf-16"),
        json.dumps(CARDS).encode(),
        json.dumps(CARDS, indent=2, ensure_ascii=False).encode("utf-8-sig"),
        f"\n {json.dumps(CARDS)}\n".encode("utf-16"),
    ],
    ids=["lines", "spaced", "joined", "utf-16", "array", "pretty array", "utf-16 array"],
)
def test_each_form_gives_the_same_printings(catalog, stored, tmp_path, data, pack):
    (tmp_path / "cards").write_bytes(pack(data))
    assert catalog("sync", "cards").status == 0
    assert stored() == {card["id"]: card for card in CARDS}


def test_an_array_on_one_line_may_be_longer_than_any_card(catalog, tmp_path):
    cards = [card_object(f"Zap {n}", flavor_text="é" * 30_000) for n in range(40)]
    (tmp_path / "cards.json").write_bytes(json.dumps(cards, ensure_ascii=False).encode())
    assert catalog("sync", "cards.json").result["printings"] == 40


def after_zap(**fields):
    return ZAP + json.dumps(card_object("Fizz", **fields)).encode()


WRONG = {
    "cards: holds no cards": b"",
    ": holds no cards": b"[ ]",
    "line 2: is not one whole JSON object": LINES[:-20],
    "line 1: is not one whole JSON object": b"<html>Sign in</html>",
    "maximum recursion depth": b'{"a":' * 100_000,
    "line 1: is nested deeper than the limit": b"[" * 100_000,
    "trailing garbage": b"[" + ZAP + b"]\n[" + ZAP + b"]",
    "NaN is no number": after_zap(cmc=float("nan")),
    "line 3: is not a whole JSON array: parse error": b"[\n" + ZAP[:-1] + b",\n" + ZAP[:30],
    "line 3, card 2: expected a card object": b"[\n" + ZAP[:-1] + b",\n7]",
    "line 2: is not text in UTF-8": ZAP + b'{"name": "\xe9"}\n' + ZAP,
    "cards: is cut off": gzip.compress(LINES)[:60],
    "is damaged: CRC check failed": gzip.compress(LINES)[:-8] + bytes(8),
    "line 2: is longer than the limit": ZAP + b"x" * (2 << 20),
    "line 1: is longer than the limit": b'[{"name": "' + b"x" * (2 << 20),
    "line 1: is a 'ruling' object, not a card": b'{"object": "ruling"}',
    "line 2: the card has no 'id'": after_zap(id=None),
    "line 2: the card has no 'oracle_id'": after_zap(oracle_id=None),
    "line 2: the card has no 'name'": after_zap(card_faces=[{}]),
    "'id' is longer than the limit": after_zap(id="x" * 501),
    "'oracle_text' is not text": after_zap(oracle_text="\0"),
    "'type_line' is not text": after_zap(type_line="\ud800"),
    "'released_at' is '1/2/2020', and not a date": after_zap(released_at="1/2/2020"),
    "'cmc' is not a number": after_zap(cmc="1"),
    "'colors' is not a list": after_zap(colors="R"),
    "'legalities' is not an object of texts": after_zap(legalities={"modern": []}),
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_file_is_refused_with_its_line_and_cause(catalog, tmp_path, cause):
    (tmp_path / "cards").write_bytes(WRONG[cause])
    answer = catalog("sync", "cards")
    assert answer.status == 2
    assert answer.verdict["reason"].startswith("cards")
    assert cause in answer.verdict["reason"]
    assert "holds no catalog" in catalog("status").verdict["reason"]


def test_the_number_of_printings_is_limited(catalog, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "MAX_PRINTINGS", 1)
    (tmp_path / "cards").write_bytes(LINES)
    assert "line 2: is past the limit of 1 printings" in catalog("sync", "cards").verdict["reason"]


def test_a_missing_file_makes_no_database(catalog, tmp_path):
    assert "absent.jsonl: cannot be read" in catalog("sync", "absent.jsonl").verdict["reason"]
    assert not list(tmp_path.iterdir())


def test_a_pipe_is_read_and_never_taken_for_unchanged(catalog, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    for count in (1, 2):
        data = gzip.compress(json_lines(CARDS[:count]))
        threading.Thread(target=pipe.write_bytes, args=(data,), daemon=True).start()
        assert catalog("sync", pipe).result["printings"] == count


def test_the_same_file_is_imported_once_unless_forced(load):
    assert [load(CARDS, *options)["changed"] for options in ([], [], ["--force"])] == [
        True,
        False,
        True,
    ]


def test_the_date_is_that_of_the_file_with_most_of_the_printings(load, catalog, tmp_path):
    assert load(CARDS, name="default-cards-20250102210300.jsonl.gz")["date"] == "2025-01-02"
    assert load([card_object("Fizz")], name="cards-20260101000000.gz")["date"] == "2025-01-02"
    (tmp_path / "cards").write_bytes(b"\n" + LINES)
    os.utime(tmp_path / "cards", (1_750_000_000, 1_750_000_000))
    assert catalog("sync", "cards").result["date"] == "2025-06-15"
