"""What every form of deck list is read into, and written from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from apnap.core.errors import InvalidInput
from apnap.formats.dck import DeckList


class Zone(StrEnum):
    """The values are the names of a deck's attributes."""

    COMMANDERS = "commanders"
    MAIN = "main"
    SIDEBOARD = "sideboard"
    MAYBEBOARD = "maybeboard"
    TOKENS = "tokens"


@dataclass(frozen=True)
class Line:
    """Some copies of a card.

    `written` is the name together with what was taken for its printing, in case that is all name.
    A companion is in the sideboard (CR 702.139a). `block` counts the blank lines above.
    """

    count: int
    name: str
    zone: Zone = Zone.MAIN
    set_code: str = ""
    number: str = ""
    is_foil: bool = False
    is_companion: bool = False
    written: str = ""
    where: str = ""
    block: int = 0


@dataclass(frozen=True)
class Listing:
    """A deck as its file has it. `source` names the file, for messages.

    Where `blanks_divide`, nothing but blank lines can set a sideboard apart. Unless it `is_exact`,
    a commander may be in the sideboard. One that `is_collection` has no zones, and counts its
    tokens with its cards. `own_cards` is card JSON, and `notes` are doubts to tell.
    `headings` has the place of each that could be a card and its count, as `Sacrifice (6)` could.
    """

    lines: list[Line]
    name: str = ""
    source: str = "<deck>"
    blanks_divide: bool = False
    is_exact: bool = False
    is_collection: bool = False
    recipe: dict[str, Any] | None = None
    own_cards: list[Any] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)
    forge_file: DeckList | None = None

    def in_zone(self, *zones: Zone) -> Iterator[Line]:
        return (line for zone in zones for line in self.lines if line.zone == zone)

    def counts(self, zone: Zone) -> dict[str, int]:
        """`{name: count}`, summed over printings, in the order of the file."""
        counts: Counter[str] = Counter()
        for line in self.in_zone(zone):
            counts[line.name] += line.count
        return dict(+counts)


class Tally:
    """Collects a reader's lines, and refuses at once when they hold more than `most` cards."""

    def __init__(self, most: int) -> None:
        self.lines: list[Line] = []
        self._most = most
        self._total = 0

    def add(self, line: Line) -> None:
        if not line.name:
            raise InvalidInput(f"{line.where}: a card's name is missing")
        self._total += max(line.count, 1)
        if self._total > self._most:
            raise InvalidInput(f"{line.where}: the list has over {self._most:,} cards")
        if line.count:
            self.lines.append(line)
