"""Deck lists: text in sections, as events publish it, or JSON with a legend and its `lists`."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from apnap.core.errors import InvalidInput
from apnap.core.files import read_text, with_line_feeds
from apnap.core.spelling import did_you_mean, quoted
from apnap.riftbound.cards.outside import Json
from apnap.riftbound.kernel.model import DOMAINS
from apnap.riftbound.lines import MOST_BYTES, Line
from apnap.riftbound.names import key

SECTIONS = ("legend", "champion", "main", "battlefields", "runes", "sideboard")

_HEADINGS = {name: name for name in SECTIONS} | {
    "chosen champion": "champion",
    "main deck": "main",
    "maindeck": "main",
    "deck": "main",
    "battlefield": "battlefields",
    "rune deck": "runes",
    "rune pool": "runes",
    "side deck": "sideboard",
}
_MOST_NAMES = 300
_LONGEST_NAME = 100
_PRINTING = re.compile(r" [(\[][A-Za-z]{2,4}-[\w*/-]{1,12}[)\]]$")  # such as (OGN-001)


@dataclass
class DeckList:
    """Copies by name as written. `main` leaves out the Chosen Champion's own copy."""

    sections: dict[str, Counter[str]] = field(
        default_factory=lambda: {name: Counter() for name in SECTIONS}
    )

    def renamed(self, names: Mapping[str, str]) -> "DeckList":
        """`names` has the name to use for each `key` that is to change."""
        deck = DeckList()
        for part, section in self.sections.items():
            for name, copies in section.items():
                deck.sections[part][names.get(key(name), name)] += copies
        return deck


def read_deck(path: str, number: int | None = None) -> DeckList:
    return parse_deck(read_text(path, MOST_BYTES), path, number)


def parse_deck(text: str, source: str, number: int | None = None) -> DeckList:
    is_json = text.lstrip().startswith(("{", "["))
    if number not in (None, 1) and not is_json:
        raise InvalidInput(f"{source}: holds one list")
    deck = _from_json(Json.parse(text, source), number) if is_json else _from_text(text, source)
    names = sum(map(len, deck.sections.values()))
    if not 0 < names <= _MOST_NAMES:
        raise InvalidInput(f"{source}: a list has from 1 to {_MOST_NAMES} names, not {names}")
    return deck


def _from_text(text: str, source: str) -> DeckList:
    deck, section = DeckList(), ""
    for number, raw in enumerate(with_line_feeds(text).split("\n"), 1):
        line = Line(source, number, " ".join(raw.split()))
        if not line.text or line.text.startswith(("#", "//")):
            continue
        head, colon, entry = line.text.partition(":")
        heading = key(re.sub(r" ?\(\d+\)$", "", head))
        if heading in _HEADINGS:
            section = _HEADINGS[heading]
        elif colon or not section:
            hint = did_you_mean(head, _HEADINGS) or "; a list starts with `Legend: NAME`"
            line.fail(f"{quoted(head)} is no section{hint}")
        else:
            entry = line.text
        if entry.strip():
            name, copies = _counted(line, entry.strip())
            deck.sections[section][_rune(name) if section == "runes" else name] += copies
    return deck


def _counted(line: Line, entry: str) -> tuple[str, int]:
    """`3x Squire`, `3 Squire`, `Squire x3` or `Squire`, with or without a printing's code."""
    found = re.fullmatch(r"(?P<copies>[0-9]+) ?[xX]? (?P<name>.+)", entry)
    found = found or re.fullmatch(r"(?P<name>.+) [xX](?P<copies>[0-9]+)", entry)
    name, copies = (found["name"], found["copies"]) if found else (entry, "1")
    if not re.fullmatch("0*[1-9][0-9]?", copies) or len(name) > _LONGEST_NAME:
        line.fail("expected from 1 to 99 copies and a name, as in `3x Squire`")
    return _PRINTING.sub("", name), int(copies.lstrip("0"))


def _rune(name: str) -> str:
    """A rune may go by its domain alone."""
    return f"{name} Rune" if key(name) in DOMAINS else name


def _from_json(document: Json, number: int | None) -> DeckList:
    lists = document["lists"].items()
    if (number is None and len(lists) != 1) or (number or 1) > len(lists):
        raise InvalidInput(f"{document.source}: holds {len(lists)} lists: choose one with --number")
    chosen, deck = lists[(number or 1) - 1], DeckList()
    sections, champion = deck.sections, chosen["chosen_champion"].name()
    sections["legend"][document["legend"].name()] = sections["champion"][champion] = 1
    sections["battlefields"].update(chosen["battlefields"].names())
    for domain, count in chosen["runes"].entries().items():
        sections["runes"][_rune(domain)] += count.number(1)
    for section, name in (("main", "main_deck"), ("sideboard", "sideboard")):
        for entry in chosen.get(name, []).items():
            sections[section][entry["name"].name()] += entry["count"].number(1)
    # This form counts the Chosen Champion within the main deck.
    sections["main"] -= Counter(
        [name for name in sections["main"] if key(name) == key(champion)][:1]
    )
    return deck
