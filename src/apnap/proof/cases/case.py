"""A case as plain values. docs/proof.md describes the format."""

from dataclasses import dataclass, field

from apnap.formats.pzl import Position
from apnap.proof.driving.expectations import Expectation
from apnap.proof.driving.phrases import Act
from apnap.proof.driving.references import Ref


@dataclass(frozen=True)
class Resolve:
    is_one: bool
    answers: tuple[str, ...]


@dataclass(frozen=True)
class GoTo:
    turn: int | None
    step: int
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Add:
    """Counters of a `kind`, or else `amount` is mana for a player's pool."""

    bearer: Ref
    amount: int
    kind: str
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Fix:
    """The natural results of the next coins and dice."""

    results: tuple[int, ...]


@dataclass(frozen=True)
class Can:
    """That an act is legal, or that it is not, `because` of a clause if one is given."""

    act: Act
    is_legal: bool
    because: str = ""


@dataclass(frozen=True)
class Asked:
    """That the game waits for a player, at a choice of a `kind`, or else at any but priority."""

    player: int
    kind: str


@dataclass(frozen=True)
class Contents:
    """That a zone holds just these. A library or the stack has them in order from the top."""

    player: int | None
    zone: int
    cards: tuple[Ref, ...]
    may_hold_more: bool


Statement = Act | Resolve | GoTo | Add | Fix | Can | Asked | Contents | Expectation
CLAIMS = (Can, Asked, Contents, Expectation)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    statement: Statement


@dataclass(frozen=True)
class Options:
    """With `decks`, the game is dealt from them. With no `mana`, payments are made unasked."""

    seed: int = 0
    mana: str | None = None
    variant: str | None = None
    first_player: int | None = None
    decks: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Case:
    """`position` is the pieces that a `.pzl` position lacks, if it is not modelled.

    `own_cards` is card JSON for the cards that its file invents.
    """

    id: str
    title: str
    rules: tuple[str, ...]
    position: Position | str
    options: Options
    lines: tuple[Line, ...]
    own_cards: str = ""
    source: str = field(default="", compare=False)
    number: int = field(default=0, compare=False)

    @property
    def where(self) -> str:
        return f"{self.source}:{self.number}"
