"""Forge's edition files: which cards each set holds, under which number and rarity."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from apnap.core.errors import InvalidInput
from apnap.core.files import read_text

RARITIES = {
    "C": "common",
    "U": "uncommon",
    "R": "rare",
    "M": "mythic",
    "L": "basic",
    "S": "special",
}

# `12 M Name @Artist ${"more": "facts"}`. Forge allows the number to be left out.
_PRINTING = re.compile(
    r"(?:(\S*[0-9]\S*|\S+(?= [CURMLS] )) )?([CURMLS]) ([^@|]+?)(?: *@.*| \$\{.*)?"
)

# Any other section lists cards if its lines look like printings. Booster sheets, which repeat
# the set's cards with weights, have no rarity letter.
_NOT_CARDS = ("[tokens]", "[other]")
_LONGEST_PRINTING = 1_000  # The pattern takes quadratic time. Forge's longest line has 165.


class Printing(NamedTuple):
    """A card in a set. The name is as the edition writes it; `ForgeLibrary.find` resolves it."""

    name: str
    number: str
    rarity: str


@dataclass(frozen=True)
class Edition:
    """A set. `aliases` are its other codes, and `date` is its release as YYYY-MM-DD."""

    code: str
    name: str
    date: str
    kind: str
    aliases: tuple[str, ...]
    cards: tuple[Printing, ...]


def read_edition(path: Path) -> Edition:
    """The edition in one file, with the cards of all its card sections."""
    metadata: dict[str, str] = {}
    cards: list[Printing] = []
    section = "[metadata]"
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if line.startswith("["):
            section = line.lower()
        elif line.startswith("#") or section in _NOT_CARDS:
            continue
        elif section == "[metadata]":
            key, _, value = line.partition("=")
            metadata[key.strip().lower()] = value.strip()
        elif len(line) > _LONGEST_PRINTING:
            raise InvalidInput(f"{path}:{number}: is over {_LONGEST_PRINTING:,} characters long")
        elif match := _PRINTING.fullmatch(line):
            cards.append(Printing(match[3].strip(), match[1] or "", RARITIES[match[2]]))
    code = metadata.get("code")
    if not code:
        raise InvalidInput(f"{path}: has no Code= line under [metadata]")
    aliases = {metadata.get(key, "").upper() for key in ("code2", "alias", "scryfallcode")}
    return Edition(
        code=code,
        name=metadata.get("name", path.stem),
        date=metadata.get("date", ""),
        kind=metadata.get("type", "").lower(),
        aliases=tuple(sorted(aliases - {"", code.upper()})),
        cards=tuple(cards),
    )
