"""Positions that ship with apnap. They use the practice cards, so they need no card file."""

from pathlib import Path

from apnap.core.files import read_text
from apnap.riftbound.lines import DATA, MOST_BYTES


def examples() -> dict[str, str]:
    return {path.stem: read_text(path) for path in sorted((DATA / "examples").glob("*.txt"))}


def position_text(name: str) -> str:
    """A file's text, or an example's if no file has that name."""
    shipped = examples()
    return (
        shipped[name]
        if name in shipped and not Path(name).exists()
        else read_text(name, MOST_BYTES)
    )
