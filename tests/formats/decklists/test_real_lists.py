import csv
import zipfile
from collections import Counter

from apnap import Deck, Unsupported
from apnap.api.cards import listed_tokens
from apnap.api.collection import Collection
from apnap.api.deck import written_as
from apnap.core.files import decode
from apnap.formats.decklists.forms import FORMS


def expectations(outside_decks):
    with (outside_decks / "wild/expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) == 40
    return [(outside_decks / "wild" / row["file"], row) for row in rows]


def test_lists_from_the_wild_give_their_counts_and_convert(outside_decks, forge_cards):
    for path, row in expectations(outside_decks):
        deck = Deck.load(path, forge_cards)
        assert bool(listed_tokens(deck.cards)) == ("includes tokens" in row["notes"]), path
        zones = deck.main, deck.sideboard, deck.commanders
        counts = [sum(zone.values()) for zone in zones]
        assert counts == [int(row[key]) for key in ("main", "sideboard", "commander")], path
        leaders = filter(None, row["commander_names"].split(" + "))
        assert set(deck.commanders) == set(map(forge_cards.spelled, leaders)), path
        for form in FORMS:
            written = written_as(deck, form)
            back = Deck.parse(written.text, forge_cards)
            assert back.main == deck.main, (path, form)
            assert written.lost or (back.sideboard, back.commanders) == zones[1:], (path, form)


def test_two_sites_exports_of_one_collection_agree(outside_decks, forge_cards):
    first, second = (
        Collection.load(outside_decks / f"wild/{site}_collection.csv", forge_cards)
        for site in ("moxfield", "archidekt")
    )
    assert first == second
    assert (first.total, first.tokens) == (43, {"Clue": 1, "Treasure": 1})
    assert first.owned["Lightning Bolt"] == 17


def test_no_real_name_is_taken_for_a_heading_or_a_mark(forge_cards):
    names = forge_cards.names()
    for start in range(0, len(names), 5000):
        some = names[start : start + 5000]
        assert list(Deck.parse("".join(f"1 {n}\n" for n in some), forge_cards).main) == some


def test_forges_decks_load_or_name_their_variant(outside_decks, forge_cards):
    outcomes = Counter()
    with zipfile.ZipFile(next(outside_decks.glob("forge/*.zip"))) as archive:
        for name in archive.namelist():
            try:
                deck = Deck.parse(decode(archive.read(name), name), forge_cards, source=name)
                outcomes["loads" if deck.main else "empty"] += 1
            except Unsupported as error:
                outcomes.update(error.reasons[name])
    assert outcomes == {"loads": 2091, "section [Avatar]": 27}
