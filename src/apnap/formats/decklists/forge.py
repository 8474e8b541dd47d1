"""Forge's `.dck` among the other forms. `formats/dck.py` has its syntax."""

import json
import re
from dataclasses import replace

from apnap.core.errors import Unsupported
from apnap.formats import dck
from apnap.formats.decklists import marks
from apnap.formats.decklists.listing import Listing, Zone
from apnap.formats.strict_json import Node, parse_json

_SECTIONS = {"Commander": Zone.COMMANDERS, "Main": Zone.MAIN, "Sideboard": Zone.SIDEBOARD}
_TITLE = re.compile(r"(?m)^[ \t]*\[([^\[\]\n]*)\][ \t]*$")
_FIRST_LINE = re.compile(r"(?m)^[ \t]*(?!#|;|//)\S.*")


def is_forge(text: str) -> bool:
    titles = [title.strip().lower() for title in _TITLE.findall(text)]
    first = _FIRST_LINE.search(text)
    starts_with_title = bool(first and _TITLE.fullmatch(first[0]))
    return "metadata" in titles or (starts_with_title and titles[0] in dck.SECTIONS)


def read(text: str, source: str) -> Listing:
    file = dck.parse_deck(text, source)
    if file.variant_sections:
        pieces = [f"section [{title.title()}]" for title in file.variant_sections]
        raise Unsupported(f"{source}: not modelled: {', '.join(pieces)}", {source: pieces})
    lines = []
    for title, zone in _SECTIONS.items():
        for entry in file.entries(title):
            line = marks.card_line(entry.count, entry.name, f"{source}:{entry.line}")
            line = marks.with_printing(line, next(iter(entry.printing), ""), "")
            lines += [replace(line, zone=zone, is_foil=entry.foil)] if entry.count else []
    recipe = None
    if written := file.metadata.get("recipe"):
        where = f"{source}: Recipe"
        recipe = {
            key: node.value for key, node in Node(parse_json(written, where), where).entries()
        }
    return Listing(lines, file.metadata.get("name", ""), source, recipe=recipe, forge_file=file)


def write(listing: Listing) -> str:
    """The recipe goes among the metadata, where Forge passes over keys that it does not know."""
    if listing.forge_file is not None:
        return dck.format_deck(listing.forge_file)
    recipe = [] if listing.recipe is None else [f"Recipe={json.dumps(listing.recipe)}"]
    sections = [dck.Section("metadata", (f"Name={listing.name}", *recipe))]
    for title, zone in _SECTIONS.items():
        entries = tuple(
            dck.Entry(
                line.count, line.name, tuple(filter(None, [line.set_code.upper()])), line.is_foil
            )
            for line in listing.in_zone(zone)
        )
        sections += [dck.Section(title, entries)] if entries else []
    return dck.format_deck(dck.DeckList(tuple(sections), listing.source))
