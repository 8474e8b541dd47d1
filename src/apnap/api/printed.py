"""A card as a person reads it, whether it is modelled or not."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from apnap.api.cards import Cards, listed_tokens, own_names
from apnap.api.describing import rules_text
from apnap.engine.state.card import Card
from apnap.engine.state.terms import TYPE_NAMES
from apnap.formats.forge.script import SPECIALIZED, in_braces, parse_script


def printed(cards: Cards, name: str) -> dict[str, Any]:
    """Its `cost`, `type_line`, `text` and `size`, and the pieces of it that are `missing`."""
    missing = cards.missing(name)
    face = {"cost": "", "type_line": "Token", "text": "", "size": ""}
    if not missing:
        face = face_of(cards.definition(name))
    elif cards.forge is not None and name not in listed_tokens(cards):
        face = _face_of_script(cards.forge.script(name))
    return {"name": name, "supported": not missing, "missing": missing, **face}


def printed_text(cards: Cards, name: str) -> str:
    """Its rules alone, for which no script need be translated."""
    if cards.forge is None or name in own_names(cards):
        return rules_text(cards.definition(name))
    return _face_of_script(cards.forge.script(name))["text"]


def face_of(card: Card) -> dict[str, str]:
    size = f"{card.power}/{card.toughness}" if "creature" in card.types else ""
    return {
        "cost": card.cost or "",
        "type_line": _type_line(card.types, card.subtypes),
        "text": rules_text(card),
        "size": f"Loyalty {card.loyalty}" if "planeswalker" in card.types else size,
    }


def _type_line(types: Sequence[str], subtypes: Sequence[str]) -> str:
    return " - ".join(filter(None, [" ".join(types).title(), " ".join(subtypes)]))


def _face_of_script(script: str) -> dict[str, str]:
    """The front face, with the text of every face."""
    faces = [face for face in parse_script(script) if not face.value(SPECIALIZED)]
    front = faces[0]
    texts = [(face.value("Oracle") or "").replace("\\n", "\n") for face in faces]
    loyalty = front.value("Loyalty")
    words = (front.value("Types") or "").split()
    types = list(takewhile(lambda word: word.lower() in TYPE_NAMES, words)) or words
    return {
        "cost": in_braces((front.value("ManaCost") or "").replace("no cost", "")),
        "type_line": _type_line(types, words[len(types) :]),
        "text": "\n//\n".join(texts),
        "size": f"Loyalty {loyalty}" if loyalty else front.value("PT") or "",
    }
