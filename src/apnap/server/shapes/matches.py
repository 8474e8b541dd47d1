"""Standings and their games. docs/matches.md has every key."""

from apnap.server.envelope import Shape
from apnap.server.shapes.common import Interval


class Showing(Shape):
    games: int
    wins: int
    draws: int
    losses: int
    errors: int
    score: float | None
    interval: Interval


class Standing(Showing):
    name: str
    rating: float
    rating_interval: Interval


class Tournament(Shape):
    """`meetings` has the two entrants of each match, who are its sides 0 and 1."""

    agents: list[str]
    seed: int
    games: int
    standings: list[Standing]
    matrix: list[list[Showing | None]]
    meetings: list[list[int]]


class PlayedGame(Shape):
    """`sides` are by seat, and `winner` is a side."""

    number: int
    sides: list[int]
    winner: int | None
    is_error: bool
    ending: str
    turns: int


class PlayedGames(Shape):
    games: list[PlayedGame]
