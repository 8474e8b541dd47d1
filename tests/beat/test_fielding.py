import json

import pytest

import apnap
from apnap.api.cards import own_names
from apnap.beat.armies import DATA, STARTERS, army_of, starter_deck
from apnap.beat.coverage import standing_of
from apnap.beat.faces import face_of
from apnap.beat.fielding import KEYWORDS, NOT_MODELLED, field
from apnap.beat.losses import _OF_RULES, _OF_WORDS
from apnap.decks.facts.lookup import facts_of
from apnap.engine.state.digest import fingerprint
from apnap.engine.state.statics import QUESTION_NAMES
from apnap.formats.card_json.vocabulary import word_named
from beat.scene import starters
from support.forge_folder import write_forge


def pool_with(tmp_path, *abilities):
    card = {"name": "Oddity", "cost": "{1}", "types": ["creature"], "toughness": 1}
    path = tmp_path / "cards.json"
    cards = [card | {"keywords": ["haste"], "abilities": ["prowess", *abilities]}]
    path.write_text(json.dumps({"format": "apnap-cards", "version": 1, "cards": cards}))
    return apnap.Cards.starter(path)


@pytest.mark.parametrize(
    ("ability", "reason"),
    [
        ({"activated": {"effect": "take_extra_turns"}}, "extra or skipped turns"),
        ({"activated": {"effect": "draw", "condition": {"untrue": "your_turn"}}}, "whose turn"),
        ({"activated": {"effect": "draw", "condition": {"during": ["upkeep"]}}}, "a step in which"),
        ({"rule": {"rule": "must_block", "subject": {"among": "source"}}}, "duties"),
    ],
)
def test_only_the_ability_is_lost_and_the_card_says_so(tmp_path, ability, reason):
    fielded = field(pool_with(tmp_path, ability), "Oddity")
    assert (len(fielded.card.abilities), fielded.card.keywords) == (1, ("haste",))
    (note,) = face_of(fielded.card).notes
    assert note.startswith(f"Lost ({reason}")
    assert len(fielded.losses) == 1


def test_a_spell_that_would_do_less_is_refused():
    with pytest.raises(apnap.Unsupported, match="Time Walk: cannot take the field: extra"):
        field(apnap.Cards.starter(), "Time Walk")


def test_the_tables_of_losses_name_real_words_and_rules():
    assert [name for name in _OF_WORDS if word_named(name) is None] == []
    assert set(_OF_RULES) <= set(QUESTION_NAMES)


def test_a_creature_that_the_engine_refuses_keeps_its_stat_block(tmp_path):
    def script(name, size):
        lines = [f"Name:{name}", "ManaCost:2 G", "Types:Creature Elk", f"PT:{size}"]
        lines += ["K:Trample", "K:Ward:2", "K:Antlers of Doom", "Oracle:Trample, ward {2}, antlers"]
        return "\n".join(lines)

    cards = write_forge(tmp_path, [script("Odd Elk", "3/4"), script("Vague Elk", "*/*")])
    card = field(cards, "odd elk").card
    assert (card.cost, card.power, card.toughness, card.keywords) == ("{2}{G}", 3, 4, ("trample",))
    assert list(card.traits.kit.keyword_names) == ["ward"]
    assert card.limits == (f"Lost ({NOT_MODELLED}): all its text but trample, ward",)
    assert not standing_of(cards, "Vague Elk").is_fielded


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda deck: deck.main.update(Plains=1), "has 63 cards"),
        (lambda deck: deck.main.update({"Plains": 37, "Serra Angel": 2}), "2 of Serra Angel"),
        (lambda deck: deck.commanders.clear(), "needs a legendary creature"),
    ],
)
def test_a_deck_is_100_card_singleton_with_a_commander(change, cause):
    whole = starter_deck("dawn_host")
    deck = apnap.Deck(whole.main, whole.cards, "Mine", commanders=whole.commanders)
    change(deck)
    with pytest.raises(apnap.Illegal, match=cause):
        army_of(deck)


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_deck_works_in_full_and_keeps_to_its_colours(name):
    deck = starter_deck(name)
    colors = facts_of(deck.cards, *deck.commanders).identity
    for card in deck.main | deck.commanders:
        assert field(deck.cards, card).losses == ()
        assert set(facts_of(deck.cards, card).identity) <= set(colors)


def test_the_starter_decks_show_all_fifteen_keywords():
    cards = [card for army in starters() for card in army.library]
    shown = {word for card in cards for word in (*card.keywords, *card.traits.kit.keyword_names)}
    assert len(KEYWORDS) == 15
    assert set(KEYWORDS) <= shown


def test_the_starter_cards_are_forges_without_their_text(forge_res):
    forge, own = apnap.Cards.load(forge_res), apnap.Cards.starter(DATA / "cards.json")
    assert '"text"' not in (DATA / "cards.json").read_text()
    for name in own_names(own):
        assert fingerprint(own.definition(name)) == fingerprint(forge.definition(name))
