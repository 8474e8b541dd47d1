"""The manual's vocabulary page, generated from the words' own docstrings and fields."""

from __future__ import annotations

import json

from apnap.engine.state import abilities, event, flags, keywords, statics, terms
from apnap.engine.state.words import Word
from apnap.formats.card_json import vocabulary
from apnap.formats.card_json.encoding import encode_value
from apnap.formats.card_json.vocabulary import Field, Shape, is_structure, kind_of, name_of

_INTRODUCTION = """\
# The card vocabulary

Every word that [card JSON](cards.md#writing-your-own) can use. A field with `=` has that default
and may be left out. `scripts/generate_vocabulary.py` writes this page from the engine's source."""

_NAMES = {
    "Types": terms.TYPE_NAMES,
    "Colours": terms.COLOR_NAMES,
    "Simple keywords": keywords.KEYWORD_NAMES,
    "Zones": (*terms.ZONE_NAMES[: terms.PAST], "any", "players", "abilities"),
    "Steps": terms.STEP_NAMES,
    "Events": event.EVENT_NAMES,
    "Statuses": flags.STATUS_NAMES,
    "Tallies": flags.TALLY_NAMES,
    "Rules": statics.RULE_NAMES,
    "Ends of a duration": abilities.ENDINGS,
}
_PLAIN_NAMES: dict[type, str] = {int: "integer", bool: "boolean", str: "text"}


def vocabulary_page() -> str:
    words = vocabulary.public_words()
    kinds = sorted({kind_of(cls) for cls in words if not is_structure(cls)}, key=name_of)
    titles = ["Structures", *map(_title, kinds), "Names"]
    parts = [_INTRODUCTION, " | ".join(_anchor(title) for title in titles)]
    parts += ["## Structures", "A field of one of these types holds its fields, with no name."]
    parts += [_entry(cls) for cls in words if is_structure(cls)]
    for kind in kinds:
        parts += [f"## {_title(kind)}", _prose(kind)]
        parts += [_entry(cls) for cls in words if kind_of(cls) is kind]
    parts += ["## Names", "What fields of text take."]
    parts += [f"**{title}:** `{'`, `'.join(names)}`" for title, names in _NAMES.items()]
    return "\n\n".join(filter(None, parts)) + "\n"


def _entry(cls: type[Word]) -> str:
    fields = vocabulary.fields_of(cls).values()
    signature = ", ".join(map(_field, fields))
    return "\n\n".join(filter(None, [f"### `{name_of(cls)}`", _prose(cls), signature]))


def _field(field: Field) -> str:
    if field.is_required:
        return f"`{field.name}`: {_type(field.shape)}"
    default = json.dumps(encode_value(field.default, field.shape))
    return f"`{field.name}`: {_type(field.shape)} = `{default}`"


def _type(shape: Shape) -> str:
    of = shape.of
    if isinstance(of, Shape):
        return f"list of {_type(of)}"
    if of in _PLAIN_NAMES:
        return _PLAIN_NAMES[of]
    if not vocabulary.is_kind(of):
        return f"[{name_of(of)}](#{name_of(of)})"
    return f"[{_title(of).lower()}](#{_title(kind_of(of)).lower().replace(' ', '-')})"


def _prose(cls: type) -> str:
    paragraphs = vocabulary.documentation(cls).split("\n\n")
    return " ".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _title(kind: type) -> str:
    return name_of(kind).replace("_", " ").capitalize()


def _anchor(title: str) -> str:
    return f"[{title}](#{title.lower().replace(' ', '-')})"
