import json

import pytest

from apnap.api import starter
from apnap.api.cards import Cards, names_to_draw
from apnap.api.deck import Deck
from apnap.api.describing import describe, rules_text
from apnap.api.game import Game
from apnap.api.phrases import JOINED, PHRASES
from apnap.decks.building.builder import DeckBuilder
from apnap.decks.legality.check import check_deck
from apnap.decks.legality.lists import format_list
from apnap.engine.state.digest import fingerprint
from apnap.formats.card_json import vocabulary
from apnap.formats.card_json.files import differences

NAMES = starter.deck_names()


def test_there_are_six_legal_decks_and_every_card_loads():
    cards = Cards.starter()
    assert len(NAMES) == 6
    assert len([cards.definition(name) for name in cards.names()]) >= 150
    for name in NAMES:
        deck = Deck.load(name, cards)
        assert len(deck.library()) == 60
        assert all(n <= 4 or "basic" in cards.definition(c).types for c, n in deck.main.items())


def test_the_commander_deck_is_legal_and_plays_from_the_starter_pool(forge_cards):
    (name,) = starter.commander_deck_names()
    deck = Deck.load(name, Cards.starter())
    assert (len(deck.library()), len(deck.command_zone())) == (99, 1)
    assert check_deck(Deck.load(name, forge_cards), format_list(forge_cards, "commander")).is_legal
    for seed in range(3):
        game = Game([deck, deck], seed=seed)
        assert game.view(0).to_dict()["variant"] == "commander"
        assert game.playout(seed=seed).winner is not None


def test_random_decks_do_not_draw_on_the_cards_of_the_commander_deck():
    cards = Cards.starter()
    kept_apart = set(cards.names()) - set(names_to_draw(cards))
    assert "Cultivate" in kept_apart
    assert kept_apart.isdisjoint(name for each in NAMES for name in Deck.load(each, cards).main)
    assert kept_apart.isdisjoint(DeckBuilder(cards).build("RG", seed=1).main)


def test_the_pool_holds_no_rules_text():
    def refuse_text(fields):
        assert "text" not in fields
        return fields

    documents = [json.loads(p.read_bytes(), object_hook=refuse_text) for p in starter.card_files()]
    assert sum(len(each["cards"]) for each in documents) == len(Cards.starter().names())


def test_every_card_is_its_forge_twin(forge_cards):
    cards = Cards.starter()
    pairs = [(cards.definition(name), forge_cards.definition(name)) for name in cards.names()]
    unlike = {a.name: differences(a, b) for a, b in pairs if fingerprint(a) != fingerprint(b)}
    assert unlike == {}


@pytest.mark.parametrize("seat", range(6))
def test_the_decks_play_the_same_games_as_their_forge_twins(forge_cards, seat):
    ours = [Deck.load(NAMES[each % 6], Cards.starter()) for each in (seat, seat + 1)]
    twins = [Deck(deck.main, forge_cards) for deck in ours]
    for seed in range(3):
        games = [Game(decks, seed=seed, mulligans=False) for decks in (ours, twins)]
        for game in games:
            game.playout(seed=seed)
        assert games[0].digest() == games[1].digest()
        assert games[0].turn > 4


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Llanowar Elves", "{T}: add {G}"),
        ("Serra Angel", "Flying, vigilance"),
        ("Counterspell", "Counter target spell"),
        ("Divination", "Draw 2 cards"),
        ("Giant Growth", "Target creature gets +3/+3 until end of turn"),
        ("Raise the Alarm", "Create 2 1/1 white Soldier tokens"),
    ],
)
def test_cards_without_text_are_described(name, text):
    assert rules_text(Cards.starter().definition(name)) == text


def test_every_phrase_is_for_a_word_and_names_its_fields():
    for name in [*PHRASES, *JOINED]:
        word = vocabulary.word_named(name)
        assert word is not None, name
        fields = [part.split("}")[0].rstrip(":") for part in PHRASES.get(name, "").split("{")[1:]]
        assert set(fields) <= vocabulary.fields_of(word).keys(), name


def test_any_ability_can_be_described(forge_cards):
    names = [name for name in forge_cards.names()[::7] if not forge_cards.missing(name)]
    abilities = [each for name in names for each in forge_cards.definition(name).abilities]
    assert len(abilities) > 100
    assert [each.text for each in abilities if not describe(each)] == []
