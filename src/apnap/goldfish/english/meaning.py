"""What a sentence says, between the grammar that reads it and the code that is written for it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from apnap.core.errors import InvalidInput
from apnap.goldfish.deadline import Deadline

HIGH, MEDIUM, LOW = range(3)
CONFIDENCES = ("high", "medium", "low")


class NotUnderstood(InvalidInput):
    """The words cannot be made into code."""


class Note(NamedTuple):
    """Something to tell the user, and the most confidence that it leaves."""

    text: str
    level: int = MEDIUM


@dataclass(frozen=True)
class Translation:
    deadline: Deadline
    code: str
    notes: tuple[Note, ...]

    @property
    def confidence(self) -> str:
        return CONFIDENCES[max((note.level for note in self.notes), default=HIGH)]


@dataclass(frozen=True)
class Amount:
    """Both bounds are included. A bare number is read as a least one, unless its place says not."""

    least: int | None = None
    most: int | None = None
    is_bare: bool = False

    def allows(self, number: int) -> bool:
        return (self.least is None or self.least <= number) and (
            self.most is None or number <= self.most
        )

    def exactly_if_bare(self) -> Amount:
        return Amount(self.least, self.least) if self.is_bare else self


SOME = Amount(least=1)
NONE = Amount(most=0)


@dataclass(frozen=True)
class When:
    """`span` is `within` the turns from `first` to `last` taken together, or `now`, or `previous`.

    Or else it is `each` or `some` single turn, of `turns` or of all. With a `deadline`, it is that
    very point, which is finer than a turn.
    """

    span: str = "within"
    first: int | None = None
    last: int | None = None
    turns: tuple[int, ...] = ()
    deadline: Deadline | None = None

    @property
    def last_turn(self) -> int | None:
        return self.deadline.turn if self.deadline else max(self.turns, default=self.last)


@dataclass(frozen=True)
class Name:
    """A card, and the `face` that was named if it is not the first. No `card` is the commander.

    `others` are the cards that the words could stand for as well.
    """

    card: str = ""
    face: str = ""
    note: Note | None = None
    others: tuple[str, ...] = ()


@dataclass(frozen=True)
class Quality:
    """One test of a card, such as `Quality("type", "Artifact")`."""

    kind: str
    word: str = ""
    amount: Amount = SOME
    is_negated: bool = False


@dataclass(frozen=True)
class Things:
    """Cards with any of `names`, or with a quality from each of `qualities`."""

    qualities: tuple[tuple[Quality, ...], ...] = ()
    names: tuple[Name, ...] = ()
    note: Note | None = None


@dataclass(frozen=True)
class Source:
    name: Name | None
    via_kind: str | None = None


@dataclass(frozen=True)
class Claim:
    """That an `amount` of `things` are in `places`, or had an `event` happen to them.

    With neither, the words left it to be guessed. An `amount` of None was not said. `unless` is
    `played` or `cast`, for what entered without that.
    """

    things: Things = Things()
    amount: Amount | None = None
    places: tuple[str, ...] = ()
    event: str = ""
    when: When | None = None
    source: Source | None = None
    unless: str = ""
    is_had: bool = False

    @property
    def is_unplaced(self) -> bool:
        return not self.places and not self.event


@dataclass(frozen=True)
class Measure:
    """That a number of the state's, such as `life`, has an `amount`."""

    name: str
    amount: Amount
    when: When | None = None
    note: Note | None = None


@dataclass(frozen=True)
class Comparison:
    more: Claim
    fewer: Claim
    when: When | None = None


@dataclass(frozen=True)
class Logic:
    """`word` is `and`, `or` or `not`. Brackets and the like make it `is_grouped`."""

    word: str
    parts: tuple[Meaning, ...]
    is_grouped: bool = False


Statement = Claim | Measure | Comparison
Meaning = Statement | Logic


def statements(meaning: Meaning, is_negated: bool = False) -> list[tuple[Statement, bool]]:
    """Each, with whether it stands under a `not`."""
    if not isinstance(meaning, Logic):
        return [(meaning, is_negated)]
    is_negated ^= meaning.word == "not"
    return [found for part in meaning.parts for found in statements(part, is_negated)]
