"""The cards and decks that ship with apnap, so that it plays with no download."""

from __future__ import annotations

from pathlib import Path

_DATA = Path(__file__).parent.parent / "data"

COMMANDER_CARDS = _DATA / "cards" / "commander.json"  # those that only the Commander decks need


def deck_names() -> list[str]:
    """Those of the 60-card decks, which are made to meet each other."""
    return sorted(path.stem for path in _DATA.glob("decks/*.dck"))


def commander_deck_names() -> list[str]:
    return sorted(path.stem for path in _DATA.glob("decks/commander/*.dck"))


def all_deck_names() -> list[str]:
    """The names that `Deck.load` takes in place of a path."""
    return deck_names() + commander_deck_names()


def deck_path(name: str) -> Path | None:
    """The file of a starter deck, or None if there is none of that name."""
    return next((path for path in _DATA.glob("decks/**/*.dck") if path.stem == name), None)


def card_files() -> list[Path]:
    """The starter pool, in card JSON."""
    return sorted(_DATA.glob("cards/*.json"))
