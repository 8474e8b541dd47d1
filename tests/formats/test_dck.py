import zipfile
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap.api.deck import Deck
from apnap.core.errors import InvalidInput
from apnap.core.files import decode, read_text
from apnap.formats.dck import DeckList, Entry, Section, format_deck, parse_deck

FULL = """\
# Built for the club night
[shop]
Credits=1200
[metadata]
Name=Ogres = fun
Description=A first line
and a second
[Commander]
1 Grub, Ogre Chief
[Main]
4 Moss Ogre|AAA|2
; the shiny one
1 Moss Ogre+|BBB
20 Forest
0 Spare Club
[Sideboard]
2 Club // Cudgel
[Avatar]
1 Ogre Avatar
[Planes]
"""


def counts_in(deck, title):
    counts = Counter()
    for entry in deck.entries(title):
        counts[entry.name] += entry.count
    return dict(+counts)


def list_of(**sections):
    entries = ((Entry(n, name) for name, n in cards.items()) for cards in sections.values())
    return DeckList(tuple(map(Section, sections, map(tuple, entries))))


def test_what_a_list_holds():
    deck = parse_deck(FULL, "ogres.dck")
    assert deck.metadata["name"] == "Ogres = fun"
    assert deck.metadata["description"] == "A first line"
    assert counts_in(deck, "main") == {"Moss Ogre": 5, "Forest": 20}
    assert counts_in(deck, "sideboard") == {"Club // Cudgel": 2}
    assert counts_in(deck, "commander") == {"Grub, Ogre Chief": 1}
    assert deck.variant_sections == ["avatar"]
    assert deck.entries("main")[:2] == [
        Entry(4, "Moss Ogre", ("AAA", "2")),
        Entry(1, "Moss Ogre", ("BBB",), foil=True),
    ]
    assert [entry.line for entry in deck.entries("main")] == [11, 13, 14, 15]


def test_a_list_writes_back_whole():
    assert format_deck(parse_deck(FULL)) == FULL


def test_a_list_as_typed_on_windows(tmp_path):
    typed = " [ MAIN ] \r\n\r\n4x Jötun\N{NO-BREAK SPACE} Imp \r\n2\tForest | AAA\r\nIsland\r\n"
    (tmp_path / "imps.dck").write_bytes(f"{typed}[main]\r\n1 Forest".encode("utf-16"))
    deck = parse_deck(read_text(tmp_path / "imps.dck"))
    assert counts_in(deck, "main") == {"Jötun Imp": 4, "Forest": 3, "Island": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.dck: lists no cards"),
        ("4 Forest", "a.dck:1: a Forge deck starts with"),
        ("[metadata]\nName=x\n4 Forest", "a.dck:3: .* cards go under"),
        ("[Main]\n1 Forest\n[Sidebord]\n1 Island", "a.dck:4: .*did you mean 'Sideboard'"),
        ("[Main]\n4", "a.dck:2: expected a count and a name"),
        ("[Main]\n-1 Forest", "a.dck:2: expected a count and a name"),
        ("[Main]\n1.5 Forest", "a.dck:2: expected a count and a name"),
        ("[Main]\n1 Forest\n[Sideboard", "a.dck:3: expected a count and a name"),
        ("[Main]\n4 |AAA", "a.dck:2: .* names no card"),
        ("[Main]\n9000 Forest\n1001 Island", "a.dck:3: the deck has over 10,000 cards"),
        pytest.param("[Main]\n" + "9" * 5000 + " Forest", "a.dck:2: .* over 10,000", id="huge"),
    ],
)
def test_a_malformed_list_is_refused_with_its_line(text, message):
    with pytest.raises(InvalidInput, match=message):
        parse_deck(text, "a.dck")


def test_an_oversized_file_is_refused(tmp_path):
    (tmp_path / "a.dck").write_text("[Main]\n1 Forest\n" + "#" * (4 << 20))
    with pytest.raises(InvalidInput, match="larger than the limit"):
        Deck.load(tmp_path / "a.dck")


@pytest.mark.parametrize("name", ["A|B", "A\n[Sideboard]", "Plus+", "", "x Marks the Spot\r"])
def test_a_name_that_would_read_back_as_another_is_not_written(name):
    with pytest.raises(InvalidInput, match="cannot hold"):
        format_deck(list_of(Main={name: 1}))


def test_a_name_may_start_as_a_count_ends():
    main = {"X": 2, "X Marks It": 3, "1999 Winner": 1, "+1 Club": 1}
    assert counts_in(parse_deck(format_deck(list_of(Main=main))), "main") == main


words = st.text("abxXÆö'\",/-!019", min_size=1, max_size=6)
names = st.lists(words, min_size=1, max_size=3).map(" ".join)
counts = st.dictionaries(names, st.integers(1, 99), max_size=6)


@given(counts.filter(bool), counts, counts)
def test_any_deck_round_trips(main, sideboard, commanders):
    deck = list_of(Main=main, Sideboard=sideboard, Commander=commanders)
    assert parse_deck(format_deck(deck)) == deck


@given(st.lists(st.sampled_from(FULL.splitlines()) | st.text("[]|+#= x4Main", max_size=8)))
def test_any_text_is_refused_or_round_trips(lines):
    try:
        deck = parse_deck("\n".join(["[Main]", "1 Forest", *lines]))
    except InvalidInput:
        return
    assert parse_deck(format_deck(deck)) == deck


def test_real_decks(outside_decks):
    assert counts_in(parse_deck(read_text(outside_decks / "bench/bolt.dck")), "main") == {
        "Mountain": 20,
        "Lightning Bolt": 40,
    }
    paths = [path for path in outside_decks.rglob("*.dck") if "xmage" not in path.name]
    decks = [parse_deck(read_text(path), str(path)) for path in paths]
    with zipfile.ZipFile(next(outside_decks.glob("forge/*.zip"))) as archive:
        decks += [parse_deck(decode(archive.read(name), name), name) for name in archive.namelist()]
    assert len(decks) > 2000
    for deck in decks:
        assert counts_in(deck, "main") or counts_in(deck, "commander"), deck.source
        assert parse_deck(format_deck(deck)) == deck, deck.source
