"""What a check finds in a deck."""

from dataclasses import dataclass
from typing import Any

from apnap.decks.legality.formats import FormatList


@dataclass(frozen=True)
class Finding:
    """`kind` is for programs and `message` for people. `rule` is the clause that decides it."""

    kind: str
    message: str
    rule: str
    card: str | None = None


@dataclass(frozen=True)
class Legality:
    """A deck in one format. `problems` make it illegal, and `notes` do not.

    `unknown` are the cards that the list cannot speak for.
    """

    listing: FormatList
    problems: tuple[Finding, ...]
    unknown: tuple[str, ...]
    notes: tuple[Finding, ...]

    @property
    def is_legal(self) -> bool | None:
        """None if all depends on the unknown cards."""
        return False if self.problems else None if self.unknown else True

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(sorted({problem.rule for problem in self.problems}))

    def to_dict(self) -> dict[str, Any]:
        return {
            "legal": self.is_legal,
            "problems": [vars(problem) for problem in self.problems],
            "unknown": list(self.unknown),
            "notes": [vars(note) for note in self.notes],
            "list": self.listing.to_dict(),
        }
