"""What a property cannot be true without."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.card import Card
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.goldfish.search.chronicle import PLAYER

# The sorts of need.
TO_PLAY: Final = 0  # one of some cards
TO_HOLD: Final = 1  # one of some cards, anywhere but in the library
LANDS: Final = 2
MANA: Final = 3
PERMANENTS: Final = 4  # a number of some cards, on the battlefield at once


@final
class Need:
    """The property at `index` cannot be true unless this has come about by the end of `turn`.

    Each of the `cards` is at most one of the permanents, which are called `noun`. Any of the
    `makers`, a bit set, may bring them all.
    """

    def __init__(self, index: i64, turn: i64, sort: i64, cards: list[Card], count: i64) -> None:
        self.index = index
        self.turn = turn
        self.sort = sort
        self.cards = cards
        self.count = count
        self.bits = 0  # of the cards, once an outlook has looked them up
        self.makers = 0
        self.noun = ""


def count_in_play(state: State, types: i64) -> i64:
    """The player's permanents that have one of some types."""
    count: i64 = 0
    card = state.first(PLAYER, BATTLEFIELD)
    while card:
        count += 1 if state.has_type(card, types) else 0
        card = state.after(card)
    return count
