"""Telling the forms apart by their content, and choosing one to write."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, with_line_feeds
from apnap.core.spelling import quoted
from apnap.formats.dck import MAX_CARDS
from apnap.formats.decklists import deck_json, forge, site_json, table, text_writing, xml_forms
from apnap.formats.decklists import text as text_form
from apnap.formats.decklists.listing import Listing
from apnap.formats.strict_json import Node, parse_json, suggestion

# Files that can only be decks, and those that may as well be notes, results or cards.
DECK_SUFFIXES = (".cod", ".dck", ".dec", ".dek", ".mtga", ".mwdeck")
OPEN_SUFFIXES = (".csv", ".json", ".txt")

_JSON = re.compile(r'\s*+(?:\{(?!\\rtf)|\[\s*[{"]|(?://.*+\s*+)++\{\s*")')
_XML = re.compile(r"\s*<[?!A-Za-z]")
_DOCUMENT = re.compile(r"\{\\rtf|%PDF-")
_FENCE = re.compile(r"(?m)^```\w*$")  # Around a list that was copied from a chat.
_LONGEST_NAME = 200
_LINES_A_CARD = 20


@dataclass(frozen=True)
class Form:
    """A form that can be written. Without a name, a file's `suffix` picks the first that has it."""

    suffix: str
    write: Callable[[Listing], str]


FORMS = {
    "forge": Form(".dck", forge.write),
    "json": Form(".json", deck_json.write),
    "text": Form(".txt", text_writing.text),
    "arena": Form(".mtga", text_writing.arena),
    "mtgo": Form(".txt", text_writing.mtgo),
    "moxfield": Form(".txt", text_writing.moxfield),
    "archidekt": Form(".txt", text_writing.archidekt),
    "csv": Form(".csv", table.write),
    "cockatrice": Form(".cod", xml_forms.write_cockatrice),
    "dec": Form(".dec", text_writing.dec),
}


def read_listing(text: str, source: str, most: int = MAX_CARDS) -> Listing:
    """The list in `text`, of `most` cards at most. Errors name `source`, the line and the cause."""
    text = with_line_feeds(text)
    if text.count("\n") > _LINES_A_CARD * most:
        raise InvalidInput(f"{source}: has over {_LINES_A_CARD * most:,} lines")
    text = _FENCE.sub("", text)
    if _DOCUMENT.match(text):
        raise InvalidInput(f"{source}: is an RTF or PDF document; save it as plain text")
    if _JSON.match(text):
        listing = _read_json(text, source, most)
    elif _XML.match(text):
        listing = xml_forms.read(text, source, most)
    elif forge.is_forge(text):
        listing = forge.read(text, source)
    elif layout := table.layout_of(text):
        listing = table.read(text, source, most, layout)
    else:
        listing = text_form.read(text, source, most)
    if not listing.lines:
        raise InvalidInput(f"{source}: lists no cards")
    return listing


def seems_a_deck(text: str) -> bool:
    """A first look, to tell the decks in a folder from its other files."""
    if _JSON.match(text):
        return any(f'"{key}"' in text for key in (deck_json.FORMAT, "boards", "oracleCard"))
    layout = table.layout_of(text)
    return {"count", "name"} <= set(layout.columns) if layout else text_form.has_counted_line(text)


def tidy_name(name: str) -> str:
    """A deck's name on one line, with nothing that a file or a terminal cannot hold."""
    return "".join(filter(str.isprintable, " ".join(name.split())[:_LONGEST_NAME]))


def form_for(path: StrPath | None, form: str | None) -> str:
    """The name of the form to write: `form`, by its name or suffix, or else that of the file."""
    if form is not None and form.lower() in FORMS:
        return form.lower()
    suffix = PurePath(path or "").suffix if form is None else f".{form.removeprefix('.')}"
    suffix = suffix.lower()
    for name, each in FORMS.items():
        if each.suffix == (suffix or ".txt"):
            return name
    if form is not None:
        raise InvalidInput(f"no form of deck is named {quoted(form)}{suggestion(form, FORMS)}")
    known = ", ".join(dict.fromkeys(each.suffix for each in FORMS.values()))
    raise InvalidInput(f"{path}: decks are not written as {suffix}; use {known}, or name a form")


def _read_json(text: str, source: str, most: int) -> Listing:
    root = Node(parse_json(text, source), source)
    if isinstance(root.value, dict) and site_json.is_moxfield(root.value):
        return site_json.read_moxfield(root, source, most)
    if isinstance(root.value, dict) and site_json.is_archidekt(root.value):
        return site_json.read_archidekt(root, source, most)
    return deck_json.read(root, source, most)
