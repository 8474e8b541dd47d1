"""How far a search for substitutes has come."""

from typing import NamedTuple


class Progress(NamedTuple):
    """`stage` is `reading`, of cards, or `playing`, of games, for the substitutes of `card`."""

    card: str
    stage: str
    done: int
    total: int
