"""Decks, their checks and their swaps. docs/legality.md and docs/swaps.md have every key."""

from typing import Literal

from apnap.server.envelope import Shape
from apnap.server.shapes.common import Face, Interval

Zone = Literal["commanders", "main", "sideboard", "maybeboard"]


class DeckSummary(Shape):
    id: str
    name: str
    size: int
    colors: str
    commanders: list[str]
    is_starter: bool


class Decks(Shape):
    decks: list[DeckSummary]


class SavedDeck(DeckSummary):
    notes: list[str]


class DeckLine(Shape):
    zone: Zone
    count: int
    card: Face


class Deck(DeckSummary):
    lines: list[DeckLine]


class DeckText(Shape):
    text: str
    lost: list[str]
    suffix: str


class Finding(Shape):
    kind: str
    message: str
    rule: str
    card: str | None


class FormatList(Shape):
    source: str
    date: str | None


class Legality(Shape):
    legal: bool | None
    problems: list[Finding]
    unknown: list[str]
    notes: list[Finding]
    list: FormatList


class Support(Shape):
    total: int
    supported: int
    unsupported: dict[str, list[str]]


class DeckCheck(Shape):
    formats: dict[str, Legality]
    support: Support


class CurvePoint(Shape):
    mana_value: int
    creatures: int
    others: int


class ColorCount(Shape):
    cards: int
    symbols: int


class Sources(Shape):
    lands: int
    others: int


class Chance(Shape):
    probability: float


class ChanceInTurn(Shape):
    turn: int
    on_the_play: Chance
    on_the_draw: Chance


class Odds(Shape):
    land_drops: list[ChanceInTurn]


class DeckStatistics(Shape):
    lands: int
    mean_mana_value: float | None
    curve: list[CurvePoint]
    colors: dict[str, ColorCount]
    sources: dict[str, Sources]
    odds: Odds


class Role(Shape):
    summary: str


class RatedCard(Shape):
    name: str
    cost: str | None
    role: Role


class Trial(Shape):
    change: float
    interval: Interval
    difference: str
    deck: str | None


class Substitute(RatedCard):
    fit: float
    cards: dict[str, int]
    from_sideboard: dict[str, int]
    trial: Trial | None


class LookAlike(RatedCard):
    reason: str


class Baseline(Shape):
    is_original: bool
    games: int
    win_rate: float
    field: list[str]


class Swap(RatedCard):
    copies: int
    substitutes: list[Substitute]
    flagged: list[LookAlike]
    baseline: Baseline | None
    notes: list[str]


class Swaps(Shape):
    format: str | None
    agent: str
    swaps: list[Swap]
