"""Scripts with several faces, each of which is translated as a card of its own."""

import re
from dataclasses import replace

from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.rare.specializing import Specialize
from apnap.engine.state.card import Card
from apnap.engine.state.frames import HALVES_JOINER
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import Word
from apnap.formats.forge.script import SPECIALIZED, Face
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.registry import Missing

_LAYOUTS = {
    "DoubleFaced": "transforming",
    "Modal": "modal",
    "Meld": "meld",
    "Flip": "flip",
    "Split": "split",
    "Adventure": "adventure",
    "Omen": "omen",
    "Prepare": "preparation",
}
# The lines that say how faces go together.
LAYOUT_LINES = ("AlternateMode", "MeldPair", SPECIALIZED)
PROTOTYPE = r"Prototype:([0-9WUBRG ]+):([0-9]{1,3}):([0-9]{1,3})"


def layout_of(faces: list[Face]) -> str:
    """Empty for a card with one face, as one of each meld pair is written."""
    mode = faces[0].value("AlternateMode")
    if len(faces) == 1 and mode in (None, "Meld"):
        return ""
    colors = tuple((face.value(SPECIALIZED) or "").lower() for face in faces[1:])
    if mode == "Specialize" and colors == COLOR_NAMES:
        return "specialize"
    if len(faces) != 2 or mode not in _LAYOUTS:
        raise Missing(f"layout {mode or 'with several faces'}")
    is_room = mode == "Split" and "Room" in (faces[0].value("Types") or "").split()
    return "room" if is_room else _LAYOUTS[mode]


def name_of(faces: list[Face]) -> str:
    named = faces if faces[0].value("AlternateMode") == "Split" else faces[:1]
    return HALVES_JOINER.join(face.value("Name") or "" for face in named)


def share_keywords(faces: list[Face]) -> None:
    """The back face is what these keywords of the front cast, so it gets the way to cast it."""
    for key, value in faces[0].lines:
        if key == "K" and value.startswith(("Disturb:", "More Than Meets the Eye:")):
            faces[-1].lines.append((key, f"Back of {value}"))


def joined(layout: str, cards: list[Card]) -> Card:
    limits = tuple(dict.fromkeys(limit for card in cards for limit in card.limits))
    if layout == "specialize":

        def supplied(word: Word) -> Word:
            return Specialize(word.by, tuple(cards[1:])) if isinstance(word, Specialize) else word

        return replace(rewritten(cards[0], supplied), limits=limits)
    if layout in ("split", "room"):
        name = HALVES_JOINER.join(half.name for half in cards)
        return Card(name, limits=limits, layout=layout, faces=tuple(cards))
    return (
        replace(cards[0], limits=limits, layout=layout, faces=(cards[1],)) if layout else cards[0]
    )


def with_prototype(face: Face, card: Card) -> Card:
    """CR 718.2."""
    for key, value in face.lines:
        if key == "K" and (parts := re.fullmatch(PROTOTYPE, value)):
            if card.layout:
                raise Missing("prototype on a card with several faces")
            cost, power, toughness = costs.mana_symbols(parts[1]), int(parts[2]), int(parts[3])
            inset = Card(card.name, cost, card.types, power=power, toughness=toughness)
            return replace(card, layout="prototype", faces=(inset,))
    return card
