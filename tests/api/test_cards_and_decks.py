import json
import pickle

import pytest

from apnap import InvalidInput, Unsupported
from apnap.api import starter
from apnap.api.cards import Cards, scripted_token
from apnap.api.deck import Deck
from apnap.api.printed import printed
from apnap.engine.state.digest import fingerprint
from support.own_files import card_file, forge_folder

OGRE = {"name": "Möss Ogre", "cost": "{2}{G}", "types": ["creature"], "power": 3, "toughness": 3}


@pytest.fixture
def forge(tmp_path):
    return forge_folder(tmp_path / "res")


def test_the_pool_is_the_argument_then_the_variable_then_the_starter_pool(forge, monkeypatch):
    assert Cards.load().forge is None
    assert "Lightning Bolt" in Cards.load()
    monkeypatch.setenv("APNAP_FORGE", str(forge))
    assert Cards.load().names() == ["Odd Relic", "Odder Relic", "Pond Bear"]
    assert Cards.starter().forge is None
    with pytest.raises(InvalidInput, match="no such folder"):
        Cards.load(forge / "elsewhere")


def test_a_card_is_found_in_any_case_and_built_once(forge):
    cards = Cards.load(forge)
    assert cards.definition("pond  BEAR") is cards.definition("Pond Bear")
    assert scripted_token(cards, "g_1_1_toad").name == "Toad Token"
    with pytest.raises(InvalidInput, match="did you mean 'Pond Bear'"):
        cards.definition("Pond Baer")
    with pytest.raises(InvalidInput, match="did you mean 'g_1_1_toad'"):
        scripted_token(cards, "g_1_1_tod")
    with pytest.raises(Unsupported) as refused:
        cards.definition("odd relic")
    assert refused.value.reasons == {"Odd Relic": ["keyword Oddness"]}


def test_the_starter_pool_says_where_more_cards_are():
    with pytest.raises(InvalidInput, match=r"starter pool .*apnap cards fetch"):
        Cards.load().definition("Pond Bear")


def test_own_cards_join_the_pool_from_a_file_or_a_folder(forge, tmp_path):
    path = card_file(tmp_path / "mine" / "ogre.json", OGRE)
    for files in (path, [path, path], str(path.parent)):
        cards = Cards.load(forge, files)
        assert cards.definition("moss ogre").power == 3
        assert cards.names().count("Möss Ogre") == 1
    assert cards.revision != Cards.load(forge).revision
    assert cards.nearest("Moss Oger") == ["Möss Ogre"]


def test_two_definitions_of_one_name_must_play_alike(forge, tmp_path):
    first = card_file(tmp_path / "a.json", OGRE)
    reprint = card_file(tmp_path / "b.json", OGRE | {"rarity": "rare", "text": "Big."})
    assert "Möss Ogre" in Cards.load(forge, [first, reprint])
    rival = card_file(tmp_path / "c.json", OGRE | {"power": 4})
    with pytest.raises(InvalidInput, match=r"c\.json: cards\[0\]: conflict.*a\.json.*in power"):
        Cards.load(forge, [first, rival])
    with pytest.raises(InvalidInput, match=r"conflict.*Forge's cards"):
        Cards.load(forge, card_file(tmp_path / "d.json", OGRE | {"name": "Pond Bear"}))


def test_an_own_card_fills_in_for_an_unsupported_one(forge, tmp_path):
    cards = Cards.load(forge, card_file(tmp_path / "a.json", OGRE | {"name": "Odd Relic"}))
    assert cards.missing("Odd Relic") == []
    assert cards.names().count("Odd Relic") == 1


def test_a_deck_has_the_pools_spellings_and_knows_what_it_cannot_play(forge, tmp_path):
    path = tmp_path / "pond.dck"
    path.write_text("[Main]\n2 pond bear\n1 Pond Bear|X\n1 Odd Relic\n[Sideboard]\n1 Odder Relic\n")
    deck = Deck.load(path, Cards.load(forge))
    assert (deck.name, deck.main) == ("pond", {"Pond Bear": 3, "Odd Relic": 1})
    assert (deck.sideboard, deck.commanders) == ({"Odder Relic": 1}, {})
    assert deck.unsupported() == {"Odd Relic": ["keyword Oddness"]}
    with pytest.raises(Unsupported, match="Odd Relic"):
        deck.library()
    del deck.main["Odd Relic"]
    assert [card.name for card in deck.library()] == ["Pond Bear"] * 3
    deck.main["Pond Bear"] = 1
    assert len(deck.library()) == 1


def test_a_deck_is_saved_as_it_was_read_until_it_changes(forge, tmp_path):
    cards, path = Cards.load(forge), tmp_path / "pond.dck"
    path.write_text(text := "# mine\n[Main]\n2 Pond Bear|X|1\n")
    deck = Deck.load(path, cards)
    deck.save(path)
    assert path.read_text() == text
    deck.sideboard["Odd Relic"] = 2
    deck.save(path)
    again = Deck.load(path, cards)
    assert (again.main, again.sideboard) == ({"Pond Bear": 2}, {"Odd Relic": 2})


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("[Main]\n1 Pond Bear\n4 Pond Baer", InvalidInput, r"x\.dck:3: .*did you mean 'Pond Bear'"),
        ("[Main]\n1 Foo\n[Sideboard]\n1 Bar", InvalidInput, r":2: .*'Foo'\n.*:4: .*'Bar'"),
        ("[Main]\n1 Pond Bear\n[Planes]\n1 Pond", Unsupported, r"section \[Planes\]"),
    ],
)
def test_a_bad_deck_file_is_refused(forge, tmp_path, text, error, message):
    (tmp_path / "x.dck").write_text(text)
    with pytest.raises(error, match=message):
        Deck.load(tmp_path / "x.dck", Cards.load(forge))


@pytest.mark.parametrize("count", [-1, 1.5, "4", True, 10_001])
def test_a_bad_count_is_refused(forge, count):
    with pytest.raises(InvalidInput):
        Deck({"Pond Bear": count}, Cards.load(forge))


def test_a_starter_deck_plays_under_any_pool_and_yields_to_a_file(forge, tmp_path, monkeypatch):
    cards, name = Cards.load(forge), starter.deck_names()[0]
    assert len(Deck.load(name, cards).library()) == 60
    with pytest.raises(InvalidInput, match=f"did you mean '{name}'"):
        Deck.load(name[:-1], cards)
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("[Main]\n1 Pond Bear")
    assert Deck.load(name, cards).main == {"Pond Bear": 1}


def test_decks_pickle_without_their_definitions_and_share_a_pool_again(forge, tmp_path):
    path = card_file(tmp_path / "ogre.json", OGRE)
    deck = Deck({"Pond Bear": 20, "Möss Ogre": 20}, Cards.load(forge, path))
    prints = [fingerprint(card) for card in deck.library()]
    data = pickle.dumps(deck)
    path.write_text(json.dumps("changed since"))
    first, second = pickle.loads(data), pickle.loads(data)
    assert len(data) < 1_000
    assert [fingerprint(card) for card in first.library()] == prints
    assert first.cards is second.cards


def test_a_deck_takes_the_default_pool(forge, monkeypatch):
    assert Deck({"mountain": 2}).main == {"Mountain": 2}
    monkeypatch.setenv("APNAP_FORGE", str(forge))
    assert Deck({"pond bear": 2}).main == {"Pond Bear": 2}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Deck({"Mountain": 2}, "Burn"), "'Burn' is not a pool of cards"),
        (lambda: Deck.parse("2 Mountain", "forge/res"), "'forge/res' is not a pool of cards"),
        (lambda: Deck(["Mountain", "Mountain"]), "{name: count}, not as \\['Mountain'"),
    ],
)
def test_a_deck_refuses_arguments_of_the_wrong_kind(make, message):
    with pytest.raises(InvalidInput, match=message):
        make()


def test_an_unsupported_card_shows_its_hybrid_and_phyrexian_symbols(forge):
    script = "Name:Odd Charm\nManaCost:10 WU PB 2G\nTypes:Instant\nK:Oddness\n"
    (forge / "cardsfolder/o/odd_charm.txt").write_text(script)
    assert printed(Cards.load(forge), "Odd Charm")["cost"] == "{10}{W/U}{B/P}{2/G}"
