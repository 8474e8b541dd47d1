import json
import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap import Cards, Deck, Error, Game, InvalidInput, Unsupported
from apnap.api.collection import Collection
from apnap.api.deck import decks_at, written_as
from apnap.formats.decklists.forms import FORMS
from support.own_files import card_file

HERON = "Jötun's Heron"
MAIN, SIDE = {HERON: 4, "Ebb // Flow": 2, "Bog": 55}, {"Newt": 3}

SAME_DECK = {
    "forge": f"[metadata]\nName=x\n[Main]\n4 {HERON}|FEN|1\n2 Ebb // Flow\n55 Bog\n[Sideboard]\n"
    "3 Newt",
    "arena": f"About\nName x\n\nDeck\n4 {HERON} (FEN) 7p\n2 Ebb /// Flow (FEN)\n55 Bog\n\n"
    "Sideboard\n3 Newt (FEN) 1",
    "mtgo": f"4 {HERON}\n2 Ebb/Flow\n55 Bog\n\n3 Newt\n\n",
    "moxfield": f"4 {HERON} (PLST) FEN-7 *F*\n2 Ebb / Flow (FEN) 2★ #tempo #!cheap\n55 Bog\n\n"
    "SIDEBOARD:\n3 Newt (FEN) 1 *E*",
    "archidekt": f"4x {HERON} (fen) 7 *F* [Tokens,Draw] ^Have,#37d67a^\n"
    "3x Newt (fen) 1 [Sideboard]\n2x Ebb // Flow [Ramp,Maybeboard{noDeck}]\n55x Bog [Land]",
    "archidekt with headings": f"Draw\n4x {HERON} [Draw]\n\nLand\n55x Bog\n\nSideboard\n3x Newt\n\n"
    "Sorcery\n2x Ebb // Flow",
    "xmage": f"NAME:x\nAUTHOR:y\n4 [FEN:7] {HERON}\n2 [FEN:2*] Ebb // Flow\n55 [FEN:3] Bog\n"
    "SB: 3 [FEN:1] Newt\nLAYOUT MAIN:(1,1)(NONE,false,50)|" + "([FEN:7])," * 99,
    "dec": f"// Name: x\n// Creatures\n    4 {HERON}\nSB:  3 Newt\n// Rest\n2 Ebb/Flow\n\n55 Bog",
    "workstation": f"// NAME : x\n 4 [FEN] {HERON}\n2 [] Ebb/Flow\n55 [R] Bog (2)\nSB: 3 Newt",
    "comments": f"#Main\n4 {HERON}\n2 Ebb\n55 Bog\n//Sideboard\n1 Newt\n// for mirrors\n2 Newt",
    "a page": f"55 LANDS\n55 Bog\n\nCreatures (4)\n4 {HERON}\n\nCheap tricks:\n2 Flow\n-----\n"
    "Sideboard (3)\nCreatures\n1 Newt\nOther spells\n2 Newt",
    "typed": f"4 x {HERON}\nEbb // Flow\nebb / flow / fen\nBog x50\n- 5\tBOG\nsideboard: 3X Newt",
    "chat": f"```text\n4 {HERON}\n2 Ebb\n55 Bog\nRéserve :\n1 Newt\nMirrors:\n2 Newt\n```",
    "one column": f'"4 {HERON}"\n2 Ebb\n55 Bog\n\n3 Newt',
    "double-spaced": f"4 {HERON}\n\n2 Ebb\n\n50 Bog\n\n5 Bog\n\n\n\n3 Newt\n",
    "dek": f'<?xml version="1.0" encoding="utf-8"?>\n<Deck><NetDeckID>0</NetDeckID>\n'
    f'<Cards Quantity="4" Sideboard="false" Name="{HERON}"/><Cards Quantity="2" Name="Ebb/Flow"/>'
    '<Cards Quantity="3" Sideboard="true" Name="Newt"/><Cards Quantity="55" Name="Bog"/></Deck>',
    "cockatrice": '<cockatrice_deck version="1"><deckname>x</deckname><zone name="main">'
    f'<card number="4" name="{HERON} (FEN) 7"/><card number="2" name="Ebb // Flow"/>'
    '<card number="55" name="Bog"/></zone><zone name="side"><card number="3" name="Newt"/></zone>'
    "</cockatrice_deck>",
    "csv": f'"Count","Tradelist Count","Name","Board"\n"4","9","{HERON}","main"\n2,9,Ebb,\n'
    "55,9,Bog,mainboard\n3,9,Newt,sideboard",
    "spreadsheet": f"sep=;\nMy deck;;\n\nCard Name;QTY ;Sideboarded\n{HERON};4,0;No\n;;\nEbb;2\n"
    "Bog;55;No\nNewt;3;Yes\n",
    "archidekt csv": f"Quantity\tName\tCategory\n4\t{HERON}\tDraw\n2\tEbb\t\n55\tBog\tLand\n"
    "3\tNewt\tSideboard",
    "json": json.dumps({"format": "apnap-deck", "version": 1, "main": MAIN, "sideboard": SIDE}),
}


def zones(deck):
    return deck.main, deck.sideboard, deck.commanders


@pytest.mark.parametrize("form", SAME_DECK)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_form_is_told_by_its_content_in_any_encoding(pond, tmp_path, form, encoding):
    text = SAME_DECK[form].replace("\n", "\r\n")
    (tmp_path / "a.dck").write_bytes(text.encode(encoding, "ignore"))
    deck = Deck.load(tmp_path / "a.dck", pond)
    assert zones(deck) == (MAIN, SIDE, {})
    assert deck.name == ("x" if "x\n" in SAME_DECK[form] or form == "cockatrice" else "a")
    assert zones(Deck.parse("\ufeff" + text, pond)) == (MAIN, SIDE, {})


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("JOTUN\N{RIGHT SINGLE QUOTATION MARK}S  heron", HERON),
        ("Jotun`s Heron", HERON),
        ("Grub \N{LEFT DOUBLE QUOTATION MARK}Reed\N{RIGHT DOUBLE QUOTATION MARK} King", None),
        ("Flow", "Ebb // Flow"),
        ("Flow // Ebb", "Ebb // Flow"),
        ("Dry Attic", "Damp Hall // Dry Attic"),
        ("Damp Hall/Dry Attic", "Damp Hall // Dry Attic"),
        ("Tadpole // Bullfrog", "Tadpole"),
        ("Bullfrog", "Tadpole"),
        ("Right Bank // The River", "Right Bank"),
        ("Newt // Newt", "Newt"),
        ("ziggy, terror of ponds (FEN) 1", "Newt"),
        ("Small Prince", "Tadpole"),
        ("Small Prince / Tall Prince", "Tadpole"),
        ("Drain", "Drain"),
        ("Newt (Big)", "Newt (Big)"),
        ("Newt (Big) (FEN) 9", "Newt (Big)"),
        ("R//x, the Pilot", "R//x, the Pilot"),
        ("+2 Club", "+2 Club"),
    ],
)
def test_a_card_answers_to_all_its_names(pond, written, name):
    assert Deck.parse(f"2 {written}", pond).main == {name or 'Grub "Reed" King': 2}


def test_a_deck_made_in_python_takes_the_same_names(pond):
    assert Deck({"Small Prince": 1, "Bullfrog": 2}, pond).main == {"Tadpole": 3}


def test_an_own_card_answers_to_its_faces(tmp_path):
    faces = [{"name": name, "cost": "{G}", "types": ["instant"]} for name in ("Hop", "Skip")]
    card = {"name": "Hop // Skip", "layout": "split", "faces": faces}
    cards = Cards.starter(card_file(tmp_path / "cards.json", card))
    assert Deck.parse("1 hop\n1 Skip\n1 Hop/Skip", cards).main == {"Hop // Skip": 3}


def test_all_unknown_names_are_told_at_once(pond):
    with pytest.raises(InvalidInput) as refused:
        Deck.parse("4 Nwet\n1 Bog\n1 Tadpole // Ebb\n2 Nwet\nSB: 1 Mab (FEN) 3", pond, source="a")
    assert str(refused.value).split("\n") == [
        "a:1: no card is named 'Nwet'; did you mean 'Newt'?",
        "a:3: no card is named 'Tadpole // Ebb'; did you mean 'Tadpole'?",
        "a:5: no card is named 'Mab'; did you mean 'Mab, Frog Queen'?",
    ]


def test_a_flood_of_unknown_names_is_cut_short(pond):
    with pytest.raises(InvalidInput, match=r"\n700 more names are unknown"):
        Deck.parse("\n".join(f"1 Stranger {number}" for number in range(1000)), pond)


MAB, GRUB, TAD = "Mab, Frog Queen", 'Grub "Reed" King', "Tad, the Loyal"


@pytest.mark.parametrize(
    ("text", "bogs", "sideboard", "commanders"),
    [
        (f"99 Bog\n\n1 {MAB}", 99, [], [MAB]),
        (f"1 {MAB}\n\n99 Bog", 99, [], [MAB]),
        (f"98 Bog\nSB: 1 {MAB}\nSB: 1 {GRUB}", 98, [], [MAB, GRUB]),
        (f"97 Bog\nSideboard\n1 {MAB}", 97, [], [MAB]),
        (f"[Main]\n99 Bog\n[Sideboard]\n1 {MAB}", 99, [], [MAB]),
        (f"99 Bog\n\n1 {TAD}\n1 {MAB}", 99, [TAD], [MAB]),
        (f"99 Bog\n\n1 {TAD}", 99, [], [TAD]),
        (f"99 Bog\n\nSIDEBOARD:\n1 Newt\n1 {GRUB}\n\n1 {MAB}", 99, ["Newt", GRUB], [MAB]),
        (f"Commander\n1 {MAB}\n\n59 Bog", 59, [], [MAB]),
        (f"// Commander\n1 {MAB}\n// Ramp\n9 Bog", 9, [], [MAB]),
        (f"Commander: {MAB}\n9 Bog", 9, [], [MAB]),
        (f"1x {MAB} *CMDR*\n9x Bog", 9, [], [MAB]),
        (f"1x {MAB} (fen) 4 [Boss{{top}}]\n9x Bog", 9, [], [MAB]),
        (f"100 Bog\nSB: 1 {TAD}", 100, [TAD], []),
        (f"60 Bog\n\n1 {MAB}", 60, [MAB], []),
        ("59 Bog\nSideboard 1\n1 Newt", 59, ["Newt"], []),
        ("99 Bog\nSB: 1 Newt", 99, ["Newt"], []),
        (f"Companion\n1 {TAD}\n\nDeck\n60 Bog\n\nSideboard\n1 {TAD}", 60, [TAD], []),
        (f"Companion\n1 {TAD}\n\nDeck\n60 Bog\n\n1 {TAD}\n1 Newt", 60, [TAD, "Newt"], []),
        (f"Companion\n1 {TAD}\n\nDeck\n99 Bog", 99, [TAD], []),
        ("20 Bog\n\n20 Bog\n\n20 Bog", 60, [], []),
        ("45 Bog\n\n15 Bog", 60, [], []),
        ("88 Bog\n\n12 Bog", 100, [], []),
        ("24 Bog\n\n37 Bog", 61, [], []),
        ("Spells\n60 Bog\n\nLands\n4 Bog", 64, [], []),
    ],
)
def test_commanders_companions_and_sideboards_are_placed(pond, text, bogs, sideboard, commanders):
    expected = {"Bog": bogs}, dict.fromkeys(sideboard, 1), dict.fromkeys(commanders, 1)
    assert zones(Deck.parse(text, pond)) == expected


@pytest.mark.parametrize(
    ("text", "doubt", "main"),
    [
        ("30 Bog\n\n30 Bog\n\n2 Newt", ":5: the 2 cards below the blank line", {"Bog": 60}),
        ("Newt\n2 Bog\n2 Bog\n2 Bog", ":1: 'Newt' is read as a card", {"Newt": 1, "Bog": 6}),
        ("Drain (2)\n2 Newt", ":1: 'Drain' is read as a heading", {"Newt": 2}),
    ],
)
def test_a_guess_is_told(pond, text, doubt, main):
    with pytest.warns(UserWarning, match=doubt):
        assert Deck.parse(text, pond).main == main


@pytest.mark.parametrize(
    "text",
    [
        "9 Bog\n\nMaybeboard\n2 newt\n1 Next Year's Card",
        "//Considering\n2 Newt\n1 Next Year's Card\n//Main\n9 Bog",
        "9x Bog\n2x Newt [Maybeboard{noDeck}{noPrice},Ramp]\n1x Next Year's Card [Cuts{noDeck}]",
        "Count,Name,Board\n9,Bog,main\n2,Newt,maybe\n1,Next Year's Card,maybeboard",
    ],
)
def test_a_maybeboard_is_kept_apart(pond, text):
    deck = Deck.parse(text, pond)
    assert zones(deck) == ({"Bog": 9}, {}, {})
    assert deck.maybeboard == {"Newt": 2, "Next Year's Card": 1}


def test_a_table_without_boards_counts_its_tokens_and_no_game_plays_them(pond, tmp_path):
    deck = Deck.parse("Count,Name,Edition\n60,Bog,fen\n1,Newt,fen\n4,NEWT,tfen\n", pond)
    assert (deck.main, deck.tokens) == ({"Bog": 60, "Newt": 1, "Newt Token": 4}, {})
    assert "Newt Token" not in pond
    for form in FORMS:
        assert Deck.parse(written_as(deck, form).text, pond).main == deck.main
    with pytest.raises(Unsupported, match=r"Newt Token: .*a token among the cards"):
        Game([pickle.loads(pickle.dumps(deck))] * 2, seed=1)
    deck.save(tmp_path / "mine.txt")
    assert Collection.load(tmp_path / "mine.txt", pond).owned == {"Bog": 60, "Newt": 1}


@pytest.mark.parametrize(
    "text", ["60 Bog\n4 Newt (TFEN) 1", "Count,Name,Edition,Board\n60,Bog\n4,Newt,tfen"]
)
def test_a_deck_sets_its_tokens_aside(pond, text):
    deck = Deck.parse(text, pond)
    assert (deck.main, deck.tokens) == ({"Bog": 60}, {"Newt": 4})


def test_spaces_may_follow_a_rows_last_quote(pond):
    assert Deck.parse('"Count","Name"  \n"4","Newt"  \n', pond).main == {"Newt": 4}


def test_a_table_without_names_says_so(pond):
    with pytest.raises(InvalidInput, match=":1: no column is named Name or Card"):
        Deck.parse("Count,Edition\n4,fen\n", pond)


def test_a_token_in_the_sideboard_is_neither_commander_nor_companion(pond):
    deck = Deck.parse("99 Bog\nSideboard\n1 Toad token", pond)
    assert (deck.sideboard, deck.commanders, deck.companions()) == ({"Toad Token": 1}, {}, [])


def test_a_collection_adds_up_its_copies_and_counts_its_tokens_apart(pond, tmp_path):
    path = tmp_path / "mine.csv"
    rows = "Count,Name,Edition\n20000,Bog,fen\n1,Newt,fen\n2,Newt,pnd\n4,Newt,tfen\n1,Toad,tpnd\n"
    path.write_text(rows)
    collection = Collection.load(path, pond)
    assert collection.owned == {"Bog": 20000, "Newt": 3}
    assert (collection.tokens, collection.total) == ({"Newt": 4, "Toad": 1}, 20008)
    path.write_text(rows + "1,Lost Card,pnd\n")
    with pytest.raises(InvalidInput, match=r"mine\.csv:7: no card is named 'Lost Card'"):
        Collection.load(path, pond)
    with pytest.warns(UserWarning, match="left out: 'Lost Card'"):
        assert Collection.load(path, pond, skip_unknown=True) == collection


BOMB = '<!DOCTYPE Deck [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>\n<Deck>&b;</Deck>'
OURS = '{"format": "apnap-deck", "version": %s}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a: lists no cards"),
        ("Deck\n// nothing", "a: lists no cards"),
        ("Pond life\n1 Bog\n1 Bog\n1 Bog", "(?s)a:1: no card is .*if it is a title, put #"),
        ("1 Bog\n-1 Newt", "a:2: expected a count and a name"),
        ("1.5 Newt", "a:1: expected a count and a name"),
        ("1 Bog\n4x", "a:2: expected a count and a name"),
        ("9000 Bog\n1001 Newt", "a:2: the list has over 10,000 cards"),
        ("9" * 50 + " Bog", "a:1: a count is a whole number"),
        pytest.param("1 " + "(" * 10**6, "a:1: .* is too long", id="a long line"),
        pytest.param("#\n" * 10**6, "a: has over 200,000 lines", id="many lines"),
        pytest.param("1 Bog\n" * 10**6, "a: is larger than the limit", id="a long list"),
        (f"Commander\n1 {MAB}\n1 Newt\n1 Bog", "a:4: .*put a line that says Deck"),
        (f'<?xml version="1.0"?>\n{BOMB}', "a:2: .* no DOCTYPE and no entities"),
        ('<Deck>\n<Cards Quantity="1" Name="Bog">', "a:2: is not well-formed XML"),
        ('<Deck>\n<Cards Quantity="many" Name="Bog"/></Deck>', "a:2: a count is a whole number"),
        ('<Deck><Cards Quantity="1" CatID="7"/></Deck>', "a:1: a card's name is missing"),
        ('<Deck><Cards Quantity="1" Name="Bog" Sideboard="?"/></Deck>', "a:1: expected true or"),
        ('<cockatrice_deck><zone name="x"><card number="1" name="Bog"/>', "'x' is no part of"),
        pytest.param("<Deck>" * 10**5, "a:1: is nested too deeply", id="deep"),
        ("<!DOCTYPE html><html>", "a: is a web page"),
        ("<svg/>", "a:1: 'svg' starts neither"),
        ("{\\rtf1 4 Bog}", "save it as plain text"),
        ("Name,Edition\nBog,fen", "a:1: no column is named Count"),
        ("Count,Name\n1,Bog\n1.000,Newt", "a:3: a count is a whole number such as 4, not '1.000'"),
        (f"Count,Name\n1,{MAB}", "a:2: has more than 2 cells; put a name that has a comma in"),
        ('Count,Name\n1,"Bog\n1,Newt', "a:2: is not well-formed CSV"),
        ("1,Bog,fen,3", "a:1: .* with its header row"),
        (OURS % 2, "a: is in version 2 of its format: upgrade"),
        (OURS % '1, "mian": {}', "did you mean 'main'"),
        (OURS % '1, "main": {"Bog": "4"}', "a: main.Bog: expected a whole number"),
        (OURS % '1, "main": {"Bog": 4}, "recipe": []', "a: recipe: expected an object"),
        (OURS % '1, "main": {"Bog": 4}, "companion": "Bog"', "a: companion: expected the name"),
        (OURS % '1, "main": {"X": 4}, "cards": [{"name": "X"}]', r"a: cards\[0\]: .*'types'"),
        ('{"format": "apnap-cards", "version": 1}', "a: is not deck JSON but card JSON"),
        ('{"format": "other", "version": 1}', "a: is not deck JSON, which starts"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(pond, text, message):
    with pytest.raises(InvalidInput, match=message):
        Deck.parse(text, pond, source="a")


def test_another_variants_board_is_unsupported(pond):
    boards = {"planes": {"cards": {"k": {"quantity": 1, "card": {"name": "Bog"}}}}}
    with pytest.raises(Unsupported, match="board 'planes'"):
        Deck.parse(json.dumps({"boards": boards}), pond)


PIECES = sorted({line[:80] for text in SAME_DECK.values() for line in text.split("\n")})


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.sampled_from(PIECES) | st.text('[](){}<>|/#*^:,;" x41Bog', max_size=12)))
def test_any_text_is_refused_or_is_a_deck_that_can_be_kept(pond, lines):
    deck = None
    with suppress(Error):
        deck = Deck.parse("\n".join(lines), pond)
    if deck is not None and any(zones(deck)):
        assert zones(Deck.parse(written_as(deck, "json").text, pond)) == zones(deck)


def test_a_folder_gives_its_decks_and_passes_over_other_files(pond, tmp_path):
    others = {
        "notes.txt": "Play well.",
        "wins.csv": "deck,wins\na,1",
        "._a.dck": "\0",
        "b.md": "1 x",
    }
    for name, text in {"a.txt": "1 Bog", "b.COD": "2 Bog", "c.csv": "3,Bog", **others}.items():
        (tmp_path / name).write_text(text)
    card_file(tmp_path / "cards.json", {"name": "Ogre", "types": ["artifact"]})
    for folder, text in (("more", "4 Bog"), (".backups", "5 Bog")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "d.txt").write_text(text)
    assert [deck.main["Bog"] for deck in decks_at(str(tmp_path), pond)] == [1, 2, 3, 4]
