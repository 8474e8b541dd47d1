"""Shapes that several subjects have."""

from typing import Annotated, Literal

from pydantic import Field

from apnap.server.envelope import Answer, Data, Shape

Interval = Annotated[list[float], Field(min_length=2, max_length=2)]
Agent = Literal["heuristic", "mcts", "alphabeta", "random", "first"]
Name = Annotated[str, Field(max_length=300)]
Seed = Annotated[int, Field(ge=-(2**53), le=2**53)]
RunKind = Literal["goldfish", "match", "swap", "review", "coverage", "ledger"]


class Rate(Shape):
    rate: float | None
    interval: Interval


class Face(Shape):
    name: str
    cost: str
    type_line: str
    text: str
    size: str
    colors: str
    types: list[str]
    mana_value: int
    supported: bool
    missing: list[str]


class Progress(Shape):
    """A stage whose length is not known has a `total` of 0."""

    title: str
    done: int
    total: int


class Subject(Shape):
    """What a run is about, as far as it applies."""

    deck: str | None = None
    game: int | None = None
    revision: int | None = None
    seat: int | None = None
    card_data: str | None = None


class Run(Shape):
    id: int
    kind: RunKind
    title: str
    saved: str
    about: Subject
    status: Literal["queued", "running", "stopping", "done", "failed", "cancelled", "interrupted"]
    progress: Progress | None
    problem: Answer[Data] | None
