"""The cards and decks that ship with apnap, so that it plays with no download."""

from __future__ import annotations

from pathlib import Path

_DATA = Path(__file__).parent.parent / "data"


def deck_names() -> list[str]:
    """The names that `Deck.load` takes in place of a path."""
    return sorted(path.stem for path in _DATA.glob("decks/*.dck"))


def deck_path(name: str) -> Path | None:
    """The file of a starter deck, or None if there is none of that name."""
    return _DATA / "decks" / f"{name}.dck" if name in deck_names() else None


def card_files() -> list[Path]:
    """The starter pool, in card JSON."""
    return sorted(_DATA.glob("cards/*.json"))
