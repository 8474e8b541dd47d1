"""Words as plain data, in the shortest form that reads back to the same word."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from apnap.engine.state.card import Card
from apnap.engine.state.words import Number, Word
from apnap.formats.card_json.vocabulary import Shape, fields_of, is_structure, lone_field, name_of

# Gives what to write in place of an inner word, or None to have it written out.
Substitute = Callable[[Word], Any]


def encode_card(card: Card) -> dict[str, Any]:
    return _fields(card, None)


def encode_word(word: Word, substitute: Substitute | None = None) -> Any:
    """`3`, `"you"`, `{"is_type": ["land"]}` or `{"deal_damage": {"amount": 3, "to": ...}}`."""
    if isinstance(word, Number):
        return word.number
    body = _body(word, substitute)
    return name_of(type(word)) if body == {} else {name_of(type(word)): body}


def encode_value(value: Any, shape: Shape, substitute: Substitute | None = None) -> Any:
    if value is None:
        return None
    if isinstance(shape.of, Shape):
        return [encode_value(item, shape.of, substitute) for item in value]
    if not isinstance(value, Word):
        return value
    if substitute is not None and (stand_in := substitute(value)) is not None:
        return stand_in
    if shape.of is Card:
        return _fields(value, substitute)
    return _body(value, substitute) if is_structure(shape.of) else encode_word(value, substitute)


def _body(word: Word, substitute: Substitute | None) -> Any:
    fields = _fields(word, substitute)
    lone = lone_field(type(word))
    if lone is not None and fields.keys() == {lone.name}:
        if not isinstance(fields[lone.name], (dict, type(None))):
            return fields[lone.name]
    return fields


def _fields(word: Word, substitute: Substitute | None) -> dict[str, Any]:
    written = {}
    for name, field in fields_of(type(word)).items():
        value = getattr(word, name)
        if value is not field.default:
            data = encode_value(value, field.shape, substitute)
            if field.is_required or data != encode_value(field.default, field.shape):
                written[name] = data
    return written
