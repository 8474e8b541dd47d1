import copy
import dataclasses
import json
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap import InvalidInput
from apnap.api import starter
from apnap.engine.state.abilities import THIS_TURN
from apnap.engine.state.digest import fingerprint
from apnap.engine.state.words import ANYTHING
from apnap.formats.card_json import vocabulary
from apnap.formats.card_json.files import CardFile, card_document
from apnap.formats.card_json.reference import vocabulary_page
from apnap.formats.card_json.schema import card_schema
from apnap.formats.strict_json import format_json

DOCS = Path(__file__).parents[2] / "docs"

# Version 1 of the format, in each of its short and long forms. It must load for good.
SPARK_MAGE = {
    "name": "Spark Mage",
    "cost": "{1}{R}",
    "types": ["creature"],
    "subtypes": ["Human", "Wizard"],
    "power": 1,
    "toughness": 2,
    "keywords": ["haste"],
    "abilities": [
        {
            "activated": {
                "cost": {"mana": "{R}", "tap": True},
                "targets": [{"filter": {"is_type": ["creature"]}}],
                "effect": {"deal_damage": {"amount": 1, "to": "targeted"}},
            }
        },
        {
            "activated": {
                "cost": "{2}",
                "effect": {"apply": {"to": "source", "changes": [{"boost": {"power": 2}}]}},
            }
        },
    ],
    "rarity": "uncommon",
    "printing": {"set": "HOME", "number": "7a"},
}


def document(*cards):
    return {"format": "apnap-cards", "version": 1, "cards": list(cards)}


def load(card):
    return CardFile(json.dumps(document(card)), "my.json").card(0)


def with_effect(effect):
    return {"name": "Trial", "types": ["sorcery"], "abilities": [{"spell": {"effect": effect}}]}


def test_a_card_reads_as_written_and_writes_back_the_same():
    card = load(SPARK_MAGE)
    ping, pump = card.abilities
    assert (card.traits.power, card.rarity, card.printing.number) == (1, "uncommon", "7a")
    assert (ping.cost.mana, ping.cost.tap, ping.effect.amount.number) == ("{R}", True, 1)
    assert (pump.cost.mana, pump.cost.tap) == ("{2}", False)
    (written,) = card_document([card])["cards"]
    expected = copy.deepcopy(SPARK_MAGE)
    expected["abilities"][1]["activated"]["effect"]["apply"]["changes"] = [{"boost": 2}]
    assert written == expected


def test_long_and_short_forms_mean_the_same():
    short = {"deal_damage": {"amount": 1, "to": "targeted"}}
    long = {"deal_damage": {"amount": {"number": {"number": 1.0}}, "to": {"targeted": {"slot": 0}}}}
    assert fingerprint(load(with_effect(short))) == fingerprint(load(with_effect(long)))


def test_words_that_the_engine_knows_by_identity_are_its_own():
    effect = {"apply": {"to": {"every": "anything"}, "changes": [], "duration": "end_of_turn"}}
    applied = load(with_effect(effect)).abilities[0].effect
    assert applied.to.filter is ANYTHING
    assert applied.duration is THIS_TURN


def test_equal_tokens_of_two_cards_are_one_definition():
    token = {"name": "Imp", "types": ["creature"], "power": 1, "toughness": 1}
    cards = [load(with_effect({"create_tokens": {"tokens": [token], "count": n}})) for n in (2, 3)]
    assert cards[0].abilities[0].effect.tokens[0] is cards[1].abilities[0].effect.tokens[0]


EFFECT = "my.json: cards[0].abilities[0].spell.effect"


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (with_effect("drw"), f"{EFFECT}: 'drw' is not an effect; did you mean 'draw'?"),
        (with_effect("you"), f"{EFFECT}: 'you' is a selector, and here goes an effect"),
        (with_effect("effect"), f"{EFFECT}: 'effect' is not an effect"),
        (with_effect(3), f"{EFFECT}: expected an effect, not 3"),
        (with_effect({"draw": 1, "mill": 1}), f"{EFFECT}: write an effect with one key"),
        (with_effect("deal_damage"), f"{EFFECT}: deal_damage needs 'amount'"),
        (with_effect({"draw": {"cont": 1}}), f"{EFFECT}.draw: 'cont' is not a field here; did you"),
        (with_effect({"draw": True}), f"{EFFECT}.draw: expected an amount, not true"),
        (with_effect({"draw": 10**10}), f"{EFFECT}.draw: expected a number from -1,000,000,000 to"),
        (with_effect({"draw": {"$word": 0}}), f"{EFFECT}.draw: '$word' is not a field here"),
        (SPARK_MAGE | {"power": "1"}, "my.json: cards[0].power: expected a whole number, not '1'"),
        (SPARK_MAGE | {"types": "creature"}, "my.json: cards[0].types: expected a list"),
        (SPARK_MAGE | {"types": []}, "my.json: cards[0]: a card needs 'types'"),
        (SPARK_MAGE | {"cost": "1R"}, "my.json: cards[0].cost: '1R' is not a mana cost"),
        (SPARK_MAGE | {"name": " "}, "my.json: cards[0].name: expected a name"),
        (SPARK_MAGE | {"text": "\x1b[2J"}, "my.json: cards[0].text: '\\x1b[2J' holds a control"),
        (SPARK_MAGE | {"text": "a" * 10_001}, "my.json: cards[0].text: is over 10,000 characters"),
        (SPARK_MAGE | {"subtypes": ["Elf"] * 1001}, "my.json: cards[0].subtypes: has over 1,000"),
        (SPARK_MAGE | {"rarity": "rar"}, "my.json: cards[0].rarity: 'rar' is not known here; did"),
        (
            SPARK_MAGE | {"keywords": ["haste", "flyng"]},
            "my.json: cards[0].keywords[1]: 'flyng' is not a simple keyword; did you mean 'fly",
        ),
    ],
)
def test_a_fault_is_reported_at_its_path(card, message):
    with pytest.raises(InvalidInput) as refused:
        load(card)
    assert str(refused.value).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"cards": [,]}', "my.json:2: is not JSON"),
        ('{"a": {"b": "}"},\n"b": 1,\n"b": 2}', "my.json:3: the key 'b' is given twice"),
        ('{"version": NaN}', "NaN is not a number"),
        ("[" * 100_000, "is nested too deeply"),
        ("9" * 5_000, "is not JSON"),
        ("[]", "is not card JSON"),
        ('{"format": "apnap-cards", "version": 2}', "upgrade apnap"),
        ('{"format": "apnap-cards", "version": 1}', "'cards' is missing"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_that_is_no_card_json_is_refused(text, message):
    with pytest.raises(InvalidInput, match=message):
        CardFile(text, "my.json")


def test_nesting_is_limited():
    effect = "draw"
    for _ in range(70):
        effect = {"sequence": [effect]}
    with pytest.raises(InvalidInput, match="nested over 64 deep"):
        load(with_effect(effect))


def places_in(value):
    keys = range(len(value)) if isinstance(value, list) else value
    for key in keys:
        yield value, key
        if isinstance(value[key], (list, dict)):
            yield from places_in(value[key])


JUNK = st.sampled_from([None, True, -1, 1.5, "", "you", "draw", [], [[]], [3], {}, {"x": {}}])


@given(st.data())
def test_a_damaged_card_loads_or_is_refused_and_the_schema_allows_what_loads(data):
    card = copy.deepcopy(SPARK_MAGE)
    holder, key = data.draw(st.sampled_from(list(places_in(card))))
    holder[key] = data.draw(JUNK)
    try:
        load(card)
    except InvalidInput as error:
        message = str(error)
    else:
        message = None
    assert message.startswith("my.json: cards[0]") if message else schema().is_valid(document(card))


def schema():
    return jsonschema.Draft202012Validator(json.loads((DOCS / "cards.schema.json").read_bytes()))


def test_the_schema_is_sound_and_tells_good_from_bad():
    validator = schema()
    validator.check_schema(validator.schema)
    assert starter.card_files()
    for path in starter.card_files():
        validator.validate(json.loads(path.read_bytes()))
    for bad in ("drw", "you", "deal_damage", {"draw": {"cont": 1}}, {"draw": "one"}):
        assert not validator.is_valid(document(with_effect(bad)))


def test_the_generated_files_are_current():
    hint = "run scripts/generate_vocabulary.py"
    assert (DOCS / "vocabulary.md").read_text(encoding="utf-8") == vocabulary_page(), hint
    assert schema().schema == card_schema(), hint


def test_every_word_has_its_own_name_typed_fields_and_a_docstring():
    classes = vocabulary.all_classes()
    assert [name for name, n in Counter(map(vocabulary.name_of, classes)).items() if n > 1] == []
    words = [cls for cls in classes if not vocabulary.is_kind(cls)]
    assert len(words) > 100
    for cls in words:
        assert vocabulary.fields_of(cls).keys() == {each.name for each in dataclasses.fields(cls)}
    assert [cls for cls in vocabulary.public_words() if not vocabulary.documentation(cls)] == []


def test_every_supported_forge_card_comes_back_from_json(forge_cards):
    cards = [forge_cards.definition(n) for n in forge_cards.names() if not forge_cards.missing(n)]
    exported = card_document(cards)
    file = CardFile(json.dumps(exported))
    read = [file.card(index) for index in range(len(cards))]
    assert [
        a.name for a, b in zip(cards, read, strict=True) if fingerprint(a) != fingerprint(b)
    ] == []
    assert card_document(read) == exported
    schema().validate(json.loads(format_json(card_document(cards[::150]))))
