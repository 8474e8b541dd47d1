"""Supported cards, and the ledger of rules. docs/cards.md and docs/proof.md have every key."""

from typing import Literal

from apnap.server.envelope import Shape


class Share(Shape):
    total: int
    supported: int


class SetShare(Share):
    code: str
    name: str
    date: str


class MissingPiece(Shape):
    piece: str
    unlocks: int
    needed_by: int
    example: str


class SetCoverage(Share):
    unsupported: dict[str, list[str]]


class Coverage(SetCoverage):
    groups: list[SetShare]
    missing: list[MissingPiece]


class Standings(Shape):
    rules: int
    tested: int
    partial: int
    not_modelled: int
    not_run: int
    not_applicable: int
    applicable: int
    share: float | None


class Chapter(Standings):
    part: str


class Case(Shape):
    id: str
    title: str
    status: str


class Clause(Shape):
    clause: str
    status: Literal["tested", "partial", "not_modelled", "not_run", "not_applicable"]
    note: str
    cases: list[Case]


class Ledger(Shape):
    core: Standings
    cases: dict[str, int]
    parts: list[Chapter]
    clauses: list[Clause]
