"""A list as it was written, made into one that the pool understands, and where lists are found."""

import json
import os
from dataclasses import replace
from pathlib import Path

from apnap.api import listed_cards, starter
from apnap.api.cards import Cards, with_card_file, with_tokens
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text
from apnap.core.spelling import did_you_mean, quoted
from apnap.formats.dck import MAX_DECK_BYTES
from apnap.formats.decklists import forms
from apnap.formats.decklists.listing import Line, Listing, Zone
from apnap.formats.decklists.placing import placed


def understood(listing: Listing, cards: Cards) -> tuple[Listing, Cards]:
    """The list with its names and zones settled, and the pool with any cards that it carries."""
    if listing.own_cards:
        from apnap.formats.card_json.files import FORMAT, CardFile

        document = {"format": FORMAT, "version": 1, "cards": listing.own_cards}
        cards = with_card_file(cards, CardFile(json.dumps(document), listing.source))
    lines, unknown = listed_cards.resolved(listing.lines, cards)
    if unknown:
        error = listed_cards.unknown_names(unknown, cards)
        raise InvalidInput("\n".join([str(error), *listing.notes]))
    if listing.is_collection:
        lines = [_counted(line) if line.zone == Zone.TOKENS else line for line in lines]
    counted = {line.name for line in lines if line.zone not in (Zone.TOKENS, Zone.MAYBEBOARD)}
    cards = with_tokens(cards, (name for name in counted if listed_cards.is_token(name, cards)))
    doubts = [
        f"{where}: {quoted(title)} is read as a heading; if it is the card, put its count before it"
        for title, where in listing.headings.items()
        if title in cards
    ]
    settled = placed(
        replace(listing, lines=lines, notes=listing.notes + doubts),
        lambda name: listed_cards.can_lead(name, cards),
        lambda name: listed_cards.has_companion(name, cards),
    )
    return settled, cards


def _counted(token: Line) -> Line:
    """Without its set, which would put it aside again in the forms that have a place for tokens."""
    return Line(token.count, listed_cards.token_name(token.name), where=token.where)


def starter_file(path: StrPath) -> StrPath | None:
    """The starter deck that `path` names. A file of the user's wins over one of the same name."""
    name = os.fspath(path)
    if os.path.exists(name) and not os.path.isdir(name):  # noqa: PTH110, PTH112 (they never raise)
        return None
    found = starter.deck_path(name)
    if found is None and os.path.isdir(name):  # noqa: PTH112
        raise InvalidInput(f"{name}: is a folder; name a deck in it")
    if found is None and name.replace("-", "_").isidentifier():
        names = starter.all_deck_names()
        hint = did_you_mean(name, names) or f"; the starter decks are {', '.join(names)}"
        raise InvalidInput(f"{name}: is neither a file nor a starter deck{hint}")
    return found


def deck_files(folder: StrPath) -> list[Path]:
    """The decks under a folder, without the notes, results and cards that may lie among them."""
    files = []
    for parent, children, names in os.walk(folder):
        children[:] = [child for child in children if not child.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    files = sorted(filter(_holds_a_deck, files))
    if not files:
        raise InvalidInput(f"{folder}: the folder has no .dck files, or other deck lists")
    return files


def _holds_a_deck(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix not in forms.OPEN_SUFFIXES:
        return suffix in forms.DECK_SUFFIXES
    is_small = path.is_file() and path.stat().st_size <= MAX_DECK_BYTES
    return is_small and forms.seems_a_deck(read_text(path, MAX_DECK_BYTES))
