"""Forge's format files, which give a format's sets, rarities, bans and restrictions, undated."""

import re
from dataclasses import dataclass
from pathlib import Path

from apnap.core.errors import InvalidInput
from apnap.core.files import read_text
from apnap.core.spelling import did_you_mean, quoted
from apnap.formats.forge.editions import RARITIES

_MOST_BYTES = 1 << 20  # Forge's longest has 10 KB.
_READ = ("name", "sets", "rarities", "banned", "restricted", "additional")
_FOR_DISPLAY = ("order", "type", "subtype", "effective", "retired")
_KEYS = (*_READ, *_FOR_DISPLAY)


@dataclass(frozen=True)
class FormatFile:
    """No `sets` means every set, and no `rarities` every rarity. Names are as the file has them.

    `additional` cards are legal whatever their sets.
    """

    path: Path
    sets: tuple[str, ...]
    rarities: tuple[str, ...]
    banned: tuple[str, ...]
    restricted: tuple[str, ...]
    additional: tuple[str, ...]


def find_format_file(res: Path, name: str) -> Path | None:
    """The file of a format such as `Modern` under a `res` folder."""
    paths = (res / "formats" / kind / f"{name}.txt" for kind in ("Sanctioned", "Casual"))
    return next((path for path in paths if path.is_file()), None)


def read_format_file(path: Path) -> FormatFile:
    """A key that is not understood is an error, since it might have forbidden something."""
    values: dict[str, list[str]] = {key: [] for key in _KEYS}
    for number, line in enumerate(map(str.strip, read_text(path, _MOST_BYTES).split("\n")), 1):
        if not line or line.startswith("#") or line.lower() == "[format]":
            continue
        written, colon, value = line.partition(":")
        key = written.strip().lower()
        if not colon or key not in values:
            hint = did_you_mean(key, [each.title() for each in values])
            raise InvalidInput(f"{path}:{number}: {quoted(written)} is no key of a format{hint}")
        parts = re.split("[,;]" if key in ("sets", "rarities") else ";", value)
        values[key] += (items := list(filter(None, map(str.strip, parts))))
        if key == "rarities" and (odd := [r for r in items if r.upper() not in RARITIES]):
            raise InvalidInput(
                f"{path}:{number}: {quoted(odd[0])} is no rarity: use {', '.join(RARITIES)}"
            )
    if not values["name"]:
        raise InvalidInput(f"{path}: is no format file: it has no Name: line")
    return FormatFile(
        path,
        tuple(values["sets"]),
        tuple(RARITIES[letter.upper()] for letter in values["rarities"]),
        tuple(values["banned"]),
        tuple(values["restricted"]),
        tuple(values["additional"]),
    )
