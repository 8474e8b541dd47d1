"""The JSON Schema of card files, generated from the vocabulary.

It checks shapes. The names inside strings, such as zones and colours, are checked on loading.
"""

from __future__ import annotations

from typing import Any

from apnap.engine.state.card import Card
from apnap.engine.state.terms import LARGEST_NUMBER
from apnap.engine.state.words import Number
from apnap.formats.card_json import files, vocabulary
from apnap.formats.card_json.decoding import MAX_ITEMS, MAX_TEXT
from apnap.formats.card_json.vocabulary import Shape, fields_of, is_structure, name_of

Schema = dict[str, Any]


def card_schema() -> Schema:
    definitions: Schema = {
        "integer": {"type": "integer", "minimum": -LARGEST_NUMBER, "maximum": LARGEST_NUMBER},
        "text": {"type": "string", "maxLength": MAX_TEXT},
    }
    for cls in vocabulary.public_words():
        definitions[name_of(cls)] = _body(cls)
        for field in fields_of(cls).values():
            kind = _innermost(field.shape)
            if kind not in (int, bool, str) and not is_structure(kind):
                if _choice_name(kind) not in definitions:
                    definitions[_choice_name(kind)] = _choice(kind)
    printed = {
        "type": "object",
        "required": ["name", "types"],
        "properties": {"rarity": {"enum": ["", *files.RARITIES]}},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"apnap card JSON, version {files.VERSION}",
        "type": "object",
        "required": ["format", "version", "cards"],
        "additionalProperties": False,
        "properties": {
            "$schema": {"type": "string"},
            "format": {"const": files.FORMAT},
            "version": {"const": files.VERSION},
            "cards": {"type": "array", "items": _link(name_of(Card)) | printed},
        },
        "$defs": dict(sorted(definitions.items())),
    }


def _choice(kind: type) -> Schema:
    """Any word of a kind: a bare name, an object with one key, or a number."""
    words = vocabulary.public_words(kind)
    bare = [cls for cls in words if not any(f.is_required for f in fields_of(cls).values())]
    named = {
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "additionalProperties": False,
        "properties": {name_of(cls): _link(name_of(cls)) for cls in words},
    }
    forms = [named, {"enum": [name_of(cls) for cls in bare]}] if bare else [named]
    return {"anyOf": [*forms, _link("integer")] if Number in words else forms}


def _body(cls: type) -> Schema:
    fields = fields_of(cls)
    spelled_out: Schema = {
        "type": "object",
        "additionalProperties": False,
        "properties": {name: _value(field.shape) for name, field in fields.items()},
    }
    if required := [name for name, field in fields.items() if field.is_required]:
        spelled_out["required"] = required
    summary = {"description": " ".join(vocabulary.documentation(cls).split("\n\n")[0].split())}
    lone = vocabulary.lone_field(cls)
    if lone is None or cls is Card:
        return summary | spelled_out
    short = {"if": {"type": ["object", "null"]}, "then": spelled_out, "else": _value(lone.shape)}
    return summary | short


def _value(shape: Shape) -> Schema:
    of = shape.of
    if shape.is_optional:
        return {"anyOf": [_value(Shape(of)), {"type": "null"}]}
    if isinstance(of, Shape):
        return {"type": "array", "maxItems": MAX_ITEMS, "items": _value(of)}
    if of is bool:
        return {"type": "boolean"}
    if of in (int, str):
        return _link("integer" if of is int else "text")
    return _link(name_of(of) if is_structure(of) else _choice_name(of))


def _innermost(shape: Shape) -> type:
    return _innermost(shape.of) if isinstance(shape.of, Shape) else shape.of


def _choice_name(kind: type) -> str:
    return f"any-{name_of(kind)}"


def _link(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
