"""What a bulk file becomes, in both kinds of database."""

import datetime
import gzip
import json

import pytest

from apnap.decks.catalog import open_catalog
from support.scryfall import card_object, face, json_lines

ZAP, FIZZ = card_object("Zap"), card_object("Fizz")


@pytest.fixture
def place(database_place):
    return database_place


def counts(result):
    return [result[key] for key in ("added", "updated", "removed", "printings", "cards")]


def test_printings_are_upserted_and_share_their_cards_text(load, catalog, stored):
    reprint = card_object("Zap", "bbb", released_at="2022-02-02", oracle_text="Old words.")
    assert counts(load([ZAP, reprint, FIZZ, ZAP])) == [3, 0, 0, 3, 2]

    reworded = reprint | {"oracle_text": "New wörds.", "a_new_field": [1, {"x": None}]}
    bang = card_object("Bang")
    assert counts(load([reworded, bang])) == [1, 1, 0, 4, 3]
    assert stored() == {card["id"]: card for card in (ZAP, reworded, FIZZ, bang)}
    (zap,) = catalog("search", "zap").result["cards"]
    assert (zap["oracle_text"], zap["first_released"]) == ("New wörds.", "2020-01-01")

    assert counts(load([reworded], "--prune")) == [0, 1, 3, 1, 1]
    assert catalog("search", "zap").result["cards"][0]["first_released"] == "2022-02-02"


def test_a_failure_after_many_batches_leaves_the_old_data(load, catalog, stored, tmp_path):
    load([ZAP, FIZZ])
    before = stored(), catalog("status").result, catalog("search").result
    many = [ZAP | {"oracle_text": "Changed."}, *(card_object(f"Zap {n}") for n in range(1200))]
    (tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(json_lines(many))[:-200])

    answer = catalog("sync", "cut.jsonl.gz", "--prune")
    assert answer.status == 2
    assert "cut.jsonl.gz, line 11" in answer.verdict["reason"]
    assert answer.verdict["reason"].endswith("is cut off")
    assert (stored(), catalog("status").result, catalog("search").result) == before


def test_a_printing_may_move_to_another_card(load, place):
    pictured = card_object("Zap", "bbb", released_at="2019-01-01", image_uris={"png": "old.png"})
    load([ZAP, pictured, FIZZ])
    merged = card_object("Bang")["oracle_id"]
    moved = [card | {"oracle_id": merged, "name": "Bang"} for card in (ZAP, FIZZ)]
    assert counts(load(moved)) == [0, 2, 0, 3, 2]
    opened = open_catalog(place)
    assert set(opened.facts(["Zap", "Fizz", "Bang"])) == {"Zap", "Bang"}
    assert opened.pictures(["Zap"])["Zap"][0].image_uris == {"png": "old.png"}


def test_cards_are_looked_up_as_forge_names_them(load, place):
    def two(layout, front, back, **fields):
        faces = [face(front), face(back)]
        return card_object(f"{front} // {back}", layout=layout, card_faces=faces, **fields)

    nowhere = {"legalities": {"modern": "not_legal"}}
    on_both_sides = face("Zap", oracle_id=ZAP["oracle_id"], layout="normal", cmc=1)
    load(
        [
            card_object("Zap", "zzz", oracle_id=None, card_faces=[on_both_sides] * 2)
            | {"layout": "reversible_card", "name": "Zap // Zap", "released_at": "1999-09-09"},
            ZAP,
            card_object("Zap", "tzz", oracle_id="token", layout="token", released_at="1995-01-01"),
            card_object("Zap", "joke", oracle_id="zzz", released_at="1996-01-01", **nowhere),
            two("art_series", "Sketch", "Sketch"),
            two("split", "Ebb", "Flow"),
            two("transform", "Pupa", "Moth", color_identity=["G", "W"]),
            two("a_layout_to_come", "Élan", "Verve"),
        ]
    )
    names = ["Zap", "Sketch", "Ebb // Flow", "Ebb", "Pupa", "Moth", "pupa // moth", "ELAN", "\0"]
    facts = open_catalog(place).facts(names + [f"Absent {n}" for n in range(900)])
    assert {name: card.name for name, card in facts.items()} == {
        "Zap": "Zap",
        "Ebb // Flow": "Ebb // Flow",
        "Pupa": "Pupa",
        "pupa // moth": "Pupa",
        "ELAN": "Élan",
    }
    assert facts["Zap"].first_released == datetime.date(1999, 9, 9)
    assert facts["Zap"].legalities == ZAP["legalities"]
    assert facts["Pupa"].color_identity == "WG"


@pytest.mark.parametrize("order", [1, -1])
def test_the_newest_english_printing_speaks_for_a_card(load, place, order):
    def printing(year, status, **fields):
        return card_object(
            "Zap",
            str(year),
            released_at=f"{year}-01-01",
            legalities={"oldschool": status},
            image_uris={"art_crop": f"{year}.jpg"},
            artist=f"Painter {year}",
            **fields,
        )

    later = [printing(2021, "not_legal", lang="ja"), printing(2022, "not_legal", digital=True)]
    load([printing(1994, "restricted"), printing(2020, "not_legal"), *later][::order])
    opened = open_catalog(place)
    assert opened.facts(["Zap"])["Zap"].legalities == {"oldschool": "restricted"}
    (picture,) = opened.pictures(["Zap"])["Zap"]
    assert (picture.artist, picture.image_uris) == ("Painter 2020", {"art_crop": "2020.jpg"})


def test_the_real_samples_load_whole_in_both_forms(
    catalog, stored, place, scryfall_samples, server
):
    lines, array = (
        scryfall_samples / name for name in ("cards.jsonl.gz", "cards_reserialised.json.gz")
    )
    listed = json.loads((scryfall_samples / "bulk-data_2026-07-31.json").read_bytes())["data"]
    server.publish(lines, "2026-07-31")
    real_entry = next(entry for entry in listed if entry["type"] == "default_cards")
    server.entry = real_entry | {"jsonl_download_uri": server.entry["jsonl_download_uri"]}

    assert catalog("sync", "--api", server.url).result["printings"] == 1656
    assert catalog("sync", array).result["date"] == "2026-07-31"
    objects = [json.loads(line) for line in gzip.decompress(lines.read_bytes()).splitlines()]
    objects += json.loads(gzip.decompress(array.read_bytes()))
    assert stored() == {card["id"]: card for card in objects}

    opened = open_catalog(place)
    cards = ["Cut // Ribbons", "Obyra's Attendants", "Stitch in Time", "Peter Parker"]
    facts = opened.facts([*cards, "Spirit", "Sol Ring"])
    assert [facts[name].color_identity for name in cards] == ["BR", "U", "UR", "WUG"]
    assert facts["Sol Ring"].legalities["vintage"] == "restricted"
    assert "Spirit" not in facts
    assert [len(opened.pictures(cards)[name]) for name in cards] == [1, 1, 2, 2]
