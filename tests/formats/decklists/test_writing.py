import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap import Cards, Deck, Game, InvalidInput
from apnap.api.deck import written_as
from apnap.formats.decklists.forms import FORMS
from support.own_files import card_file

SAMPLE = Path(__file__).with_name("deck_v1.json")
MAB, TAD = "Mab, Frog Queen", "Tad, the Loyal"
NAMES = ["Bog", "Jötun's Heron", "+2 Club", "Newt (Big)", "Newt", "R//x, the Pilot", "Ebb // Flow"]
LIST = f"""\
// Name: Pond life
Companion
1 {TAD}

Deck
58 Bog (FEN) 3 *F*
2 Ebb // Flow

Sideboard
1 {TAD}

Maybeboard
1 Newt
"""


def zones(deck):
    return deck.main, deck.sideboard, deck.commanders


counts = st.dictionaries(st.sampled_from([*NAMES, 'Grub "Reed" King']), st.integers(2, 45))


@given(counts.filter(bool), counts)
def test_any_deck_comes_back_from_every_form(pond, main, sideboard):
    deck = Deck(main, pond, "A <deck> & more", sideboard=sideboard)
    for form in FORMS:
        written = written_as(deck, form)
        assert (zones(Deck.parse(written.text, pond)), written.lost) == (zones(deck), []), form


@pytest.mark.parametrize("form", FORMS)
def test_a_commander_deck_comes_back(pond, form):
    deck = Deck({"Bog": 98, "Newt": 1}, pond, sideboard={TAD: 1}, commanders={MAB: 1})
    assert zones(Deck.parse(written_as(deck, form).text, pond)) == zones(deck)


AS_WRITTEN = {
    "text": LIST,
    "mtgo": f"58 Bog\n2 Ebb/Flow\n\n1 {TAD}\n",
    "arena": f"About\nName Pond life\n\nCompanion\n1 {TAD}\n\nDeck\n58 Bog (FEN) 3\n"
    f"2 Ebb // Flow\n\nSideboard\n1 {TAD}\n",
    "archidekt": f"58x Bog (fen) 3 *F*\n2x Ebb // Flow\n1x {TAD} [Sideboard]\n"
    "1x Newt [Maybeboard{noDeck}{noPrice}]\n",
    "forge": "[metadata]\nName=Pond life\n[Main]\n58 Bog+|FEN\n2 Ebb // Flow\n"
    f"[Sideboard]\n1 {TAD}\n",
}


@pytest.mark.parametrize("form", AS_WRITTEN)
def test_each_form_is_written_as_its_program_has_it(pond, form):
    assert written_as(Deck.parse(LIST, pond), form).text == AS_WRITTEN[form]


def test_the_form_is_the_argument_or_else_the_suffixs(pond, tmp_path):
    deck = Deck({"Bog": 1}, pond)
    starts = {"a.DCK": "[metadata]", "a.json": "{", "a.cod": "<?xml", "a.csv": '"Count"'}
    for name, start in (starts | {"a.txt": "Deck", "a": "Deck"}).items():
        deck.save(tmp_path / name)
        assert (tmp_path / name).read_text().startswith(start)
    deck.save(tmp_path / "a.dck", "archidekt")
    assert (tmp_path / "a.dck").read_text() == "1x Bog\n"
    with pytest.raises(InvalidInput, match=r"not written as \.xlsx; use \.dck"):
        deck.save(tmp_path / "a.xlsx")
    with pytest.raises(InvalidInput, match="did you mean 'arena'"):
        deck.save(tmp_path / "a.txt", "arenna")


def test_what_a_form_loses_is_told(pond, tmp_path):
    with pytest.warns(UserWarning, match="leaves out the maybeboard: Newt"):
        Deck.parse(LIST, pond).save(tmp_path / "a.dck")
    with pytest.warns(UserWarning, match="which cards are this deck's commanders"):
        Deck({"Bog": 59}, pond, commanders={MAB: 1}).save(tmp_path / "a.cod")


def test_a_deck_that_would_open_as_another_is_not_written(tmp_path):
    card = {"name": "Forest #x", "types": ["artifact"]}
    deck = Deck({"Forest #x": 1}, Cards.starter(card_file(tmp_path / "cards.json", card)))
    with pytest.raises(InvalidInput, match="cannot hold"):
        deck.save(tmp_path / "a.txt")
    assert not (tmp_path / "a.txt").exists()


def test_a_name_stays_text_in_a_spreadsheet_and_on_its_line(pond):
    deck = Deck({"+2 Club": 1}, pond, "Mine\n4 Bog\x1b")
    assert '''1,"'+2 Club"''' in written_as(deck, "csv").text
    assert written_as(deck, "text").text == "// Name: Mine 4 Bog\nDeck\n1 +2 Club\n"


@pytest.mark.parametrize("name", ["a.json", "a.dck"])
def test_a_recipe_is_kept(pond, tmp_path, name):
    deck = Deck({"Bog": 1}, pond)
    deck.save(tmp_path / name)
    deck = Deck.load(tmp_path / name, pond)
    assert deck.recipe is None
    deck.recipe = {"seed": 7, "include": ["Jötun's\nHeron"]}
    deck.save(tmp_path / name)
    assert Deck.load(tmp_path / name, pond).recipe == deck.recipe
    deck.recipe = {"when": object()}
    with pytest.raises(InvalidInput, match="its recipe is not JSON"):
        deck.save(tmp_path / name)


def test_version_1_opens_and_plays_with_the_cards_that_it_carries(tmp_path):
    cards = Cards.starter()
    deck = pickle.loads(pickle.dumps(Deck.load(SAMPLE, cards)))
    assert "Grub, Ogre Chief" not in cards
    assert deck.command_zone()[0].power == 3
    assert Game([deck, deck], seed=1, turn_limit=4).playout(seed=1).reason == "turn_limit"
    deck.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(SAMPLE.read_text())


def test_a_carried_card_may_not_contradict_the_pool():
    text = SAMPLE.read_text().replace("Grub, Ogre Chief", "Forest")
    with pytest.raises(InvalidInput, match=r"cards\[0\]: conflict"):
        Deck.parse(text, Cards.starter())
