"""Properties, runs and search trees. docs/goldfish.md has every key."""

from typing import Literal

from apnap.server.envelope import Shape
from apnap.server.shapes.common import Interval, Rate

Confidence = Literal["high", "medium", "low"]


class Condition(Shape):
    when: str
    text: str
    code: str
    notes: list[str]
    mark: str
    confidence: Confidence | None = None


class Property(Condition):
    problem: str | None


class ConditionError(Shape):
    message: str
    games: int


class PropertyResult(Condition, Rate):
    timeouts: int
    errors: list[ConditionError]


class RatesInTurn(Shape):
    possible: Rate | None
    achievable: Rate | None


class Turn(Shape):
    turn: int
    rates: RatesInTurn


class Rates(Shape):
    possible: Rate
    possible_or_timeout: Rate
    achievable: Rate | None


class TurnOfLine(Shape):
    turn: int
    steps: list[str]


class Line(Shape):
    game: int
    mulligans: int
    hand: list[str]
    turns: list[TurnOfLine]


class Death(Shape):
    property: int | None
    reason: str
    games: int


class Fishing(Shape):
    deck: str
    games: int
    possible: int
    achievable: int | None
    timeouts: int
    rates: Rates
    properties: list[PropertyResult]
    by_turn: list[Turn]
    line: Line | None
    deaths: list[Death]
    blanks: list[str]
    warnings: list[str]


class Difference(Shape):
    difference: float
    interval: Interval


class Comparison(Shape):
    possible: Difference
    achievable: Difference | None


class FishingSettings(Shape):
    seed: int
    mulligans: int
    on_the_draw: bool


class TreeSummary(Shape):
    deck: int
    game: int
    outcome: str
    is_whole: bool
    size: int


class Goldfish(Fishing):
    settings: FishingSettings
    versus: Fishing | None
    comparison: Comparison | None
    trees: list[TreeSummary]


class TreeObject(Shape):
    name: str
    tapped: bool
    token: bool
    power: int | None
    toughness: int | None
    counters: dict[str, int]


class TreeColumns(Shape):
    parent: list[int | None]
    move: list[int]
    turn: list[int]
    step: list[int]
    is_own_turn: list[int]
    properties: list[int]
    fate: list[int]
    reason: list[int]
    is_winning: list[int]
    life: list[int]
    opponent_life: list[int]
    library: list[int]
    mana_pool: list[int]
    battlefield: list[int]
    hand: list[int]
    graveyard: list[int]
    exile: list[int]
    command: list[int]
    stack: list[int]


class Tree(Shape):
    words: list[str]
    objects: list[TreeObject]
    piles: list[list[int]]
    nodes: TreeColumns
