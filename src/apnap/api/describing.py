"""Short English for words that carry no text of their own."""

from __future__ import annotations

from typing import Any

from apnap.engine.state.words import Number, Word
from apnap.formats.card_json.vocabulary import fields_of, name_of


def describe(word: Word) -> str:
    return _said(word)


def _said(value: Any) -> str:
    if isinstance(value, Number):
        return str(value.number)
    if isinstance(value, tuple):
        return ", ".join(map(_said, value))
    if not isinstance(value, Word):
        return str(value)
    parts = [
        f"{name} {_said(getattr(value, name))}"
        for name, field in fields_of(type(value)).items()
        if repr(getattr(value, name)) != repr(field.default)
    ]
    return name_of(type(value)).replace("_", " ") + (f" ({'; '.join(parts)})" if parts else "")
