"""What has happened in plain sight, for clients to show."""

from typing import Final, final

from mypy_extensions import i64

from apnap.beat.world.board import Board
from apnap.beat.world.clock import Clock
from apnap.engine.state.choice import Observer
from apnap.engine.state.event import (
    ACTIVATE,
    CAST,
    COUNTER,
    DAMAGE,
    GAIN_LIFE,
    LOSE_LIFE,
    MOVE,
    TRIGGER,
    Event,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, GRAVEYARD

_OF_A_CARD: Final = {
    CAST: "cast",
    ACTIVATE: "activated",
    TRIGGER: "triggered",
    COUNTER: "countered",
}


@final
class Item:
    """`seat` and `hex` are whose and where it is. `name` is empty unless both players know it."""

    def __init__(self, tick: int, kind: str, seat: int, place: int, name: str, amount: int) -> None:
        self.tick = tick
        self.kind = kind
        self.seat = seat
        self.hex = place
        self.name = name
        self.amount = amount


@final
class News(Observer):
    def __init__(self, board: Board, clock: Clock) -> None:
        self._board = board
        self._clock = clock
        self._lengths: list[int] = []  # of `items`, before each event that may yet be undone
        self.items: list[Item] = []

    def saw(self, state: State, event: Event) -> None:
        self._lengths.append(len(self.items))
        kind = event.kind
        if kind == DAMAGE:
            self._add(state, "damage", event.other, event.amount)
        elif kind == GAIN_LIFE:
            self._add(state, "gain", event.player, event.amount)
        elif kind == LOSE_LIFE and event.label != "damage":
            self._add(state, "damage", event.player, event.amount)
        elif kind in _OF_A_CARD:
            self._add(state, _OF_A_CARD[kind], event.card, 0)
        elif kind == MOVE and event.origin == BATTLEFIELD:
            is_creature = state.has_type(state.recall(event.card), CREATURE)
            dies = is_creature and event.destination == GRAVEYARD
            self._add(state, "died" if dies else "left", event.card, 0)

    def _add(self, state: State, kind: str, ref: int, amount: int) -> None:
        row = state.recall(ref)
        is_public = state.seen_by(row) == state.every_seat() and not state.is_player(row)
        name = state.traits(row).name if is_public else ""
        place = self._board.hex_of(ref)
        self.items.append(Item(self._clock.tick, kind, state.controller(row), place, name, amount))

    def rewound(self, count: i64) -> None:
        del self.items[self._lengths[-count] :]
        del self._lengths[-count:]

    def keep(self) -> None:
        """None of the events so far will be undone."""
        self._lengths = []
