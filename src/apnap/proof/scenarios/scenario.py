"""A scenario as plain values. docs/proof.md describes the format."""

from dataclasses import dataclass, field

from apnap.proof.driving.expectations import Expectation
from apnap.proof.driving.moves import Move
from apnap.proof.driving.references import Ref

COMBAT_ENTRIES = ("attack", "block", "no_attack", "no_block")


@dataclass(frozen=True)
class Placement:
    seat: int
    zone: int
    card: str
    count: int
    label: str = ""
    tapped: bool = False
    face: str = ""


@dataclass(frozen=True, eq=False)
class Entry:
    """One line of the script. `card` fights `foe`, or gets `count` counters of kind `counter`."""

    turn: int
    step: int
    player: int
    do: str
    text: str
    move: Move | None = None
    in_response_to: Ref | None = None
    after: Ref | None = None
    card: Ref | None = None
    foe: Ref | None = None
    counter: str = ""
    count: int = 0
    expect: Expectation | None = None


@dataclass(frozen=True, eq=False)
class Hint:
    """One answer. A hint that lists several objects becomes one of these for each.

    `kind` is `object`, `none` (pick no more), `yes`, `number`, `mode`, `word`, `source`, `keyword`
    or `alternative_cost`. `number` is also a truth value, or an object's share of a division.
    """

    kind: str
    ref: Ref | None = None
    number: int | None = None
    word: str = ""


@dataclass(frozen=True)
class Scenario:
    """`chance` is the results of each player's coins and dice, in order."""

    id: str
    is_commander: bool
    cards: tuple[str, ...]
    lives: tuple[int, ...]
    placements: tuple[Placement, ...]
    script: tuple[Entry, ...]
    hints: tuple[tuple[Hint, ...], ...]
    chance: tuple[tuple[int, ...], ...]
    stop_turn: int
    stop_step: int
    expect: tuple[Expectation, ...]
    where: str = field(default="", compare=False)
