"""Decks as Moxfield's and Archidekt's servers send them."""

from dataclasses import replace
from typing import Any

from apnap.core.errors import not_modelled
from apnap.formats.decklists import marks
from apnap.formats.decklists.listing import Line, Listing, Tally
from apnap.formats.strict_json import Node


def is_moxfield(document: dict[str, Any]) -> bool:
    return "boards" in document


def is_archidekt(document: dict[str, Any]) -> bool:
    return "categories" in document and "cards" in document


def read_moxfield(root: Node, source: str, most: int) -> Listing:
    tally = Tally(most)
    for title, board in root["boards"].entries():
        for _, entry in board["cards"].entries():
            if not marks.zone_named(title) and title != "tokens":
                raise not_modelled({source: [f"board {title!r:.40}"]})
            card = entry["card"]
            line = _line(entry, card["name"], _text(card, "set"), _text(card, "cn"))
            line = replace(line, is_foil=entry.get("isFoil", False).value is True)
            tally.add(marks.put_on_named_board(line, title))
    return Listing(tally.lines, _text(root, "name"), source)


def read_archidekt(root: Node, source: str, most: int) -> Listing:
    flags = {
        category["name"].text(): "{noDeck}" * (category.get("includedInDeck", True).value is False)
        + "{top}" * (category.get("isPremier", False).value is True)
        for category in _items(root, "categories")
    }
    tally = Tally(most)
    for entry in root["cards"].items():
        if entry.get("deletedAt", None).value:
            continue
        card = entry["card"]
        set_code = _text(card.get("edition", {}), "editioncode")
        line = _line(entry, card["oracleCard"]["name"], set_code, _text(card, "collectorNumber"))
        line = replace(line, is_foil=_text(entry, "modifier") in ("Foil", "Etched"))
        titles = [node.text() for node in _items(entry, "categories")]
        if entry.get("companion", False).value is True:
            titles = [marks.COMPANION]
        tally.add(marks.put_in_categories(line, [each + flags.get(each, "") for each in titles]))
    return Listing(tally.lines, _text(root, "name"), source)


def _line(entry: Node, name: Node, set_code: str, number: str) -> Line:
    line = Line(entry["quantity"].integer(0), name.text(), where=entry.where)
    return marks.with_printing(line, set_code, number)


def _text(node: Node, key: str) -> str:
    value = node.get(key, "").value
    return value if isinstance(value, str) else ""


def _items(node: Node, key: str) -> list[Node]:
    return node[key].items() if node.get(key, None).value else []
