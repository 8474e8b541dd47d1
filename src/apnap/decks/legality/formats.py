"""The formats, and what a list can say of a card in one."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, fold, quoted
from apnap.decks.facts import Facts

FORMATS = ("standard", "pioneer", "modern", "legacy", "vintage", "pauper", "commander")

LEAST_CARDS = 60  # CR 100.2a
MOST_COPIES = 4  # CR 100.2a
MOST_IN_SIDEBOARD = 15  # CR 100.4a
COMMANDER_CARDS = 100  # CR 903.5a

_OUTSIDE_DECKS = {
    "token": ("is a token, and no card", "108.2b"),
    "conspiracy": ("is a conspiracy", "315.1"),
    "Attraction": ("is an Attraction", "717.2"),
} | dict.fromkeys(
    ("dungeon", "phenomenon", "plane", "scheme", "vanguard", "Contraption"),
    ("is a nontraditional card", "108.2a"),
)


class Status(StrEnum):
    LEGAL = "legal"
    RESTRICTED = "restricted"
    BANNED = "banned"
    NOT_LEGAL = "not_legal"
    UNKNOWN = "unknown"  # to this list


@dataclass(frozen=True)
class FormatList:
    """The cards of one format, by their names in a pool. A name it lacks is unknown to it.

    `date` is YYYY-MM-DD or None, and `dated_by` says what that is the date of.
    """

    format: str
    source: str
    date: str | None
    dated_by: str
    statuses: Mapping[str, Status]

    def status(self, name: str) -> Status:
        return self.statuses.get(name, Status.UNKNOWN)

    def most_copies(self, facts: Facts) -> int:
        """How many of a card a deck and its sideboard may have, if it is allowed at all."""
        if self.status(facts.name) is Status.RESTRICTED:
            return 1  # No ability overrides a restriction (CR 113.6n).
        return facts.copies or (1 if self.format == "commander" else MOST_COPIES)

    def to_dict(self) -> dict[str, str | None]:
        return {"source": self.source, "date": self.date, "dated_by": self.dated_by}


def format_named(name: str) -> str:
    """One of `FORMATS`, from its name in any case. EDH is Commander."""
    key = fold(name) if isinstance(name, str) else ""
    key = "commander" if key == "edh" else key
    if key not in FORMATS:
        hint = did_you_mean(key, FORMATS) or f"; the formats are {', '.join(FORMATS)}"
        raise InvalidInput(f"no format is called {quoted(str(name))}{hint}")
    return key


def barred_from_decks(facts: Facts) -> tuple[str, str] | None:
    """Why no deck of any format may have this card, and the clause that says so."""
    if facts.is_for_ante:
        return "is only for games with ante", "407.3"
    kinds = (*facts.types, *facts.subtypes)
    return next((_OUTSIDE_DECKS[kind] for kind in kinds if kind in _OUTSIDE_DECKS), None)
