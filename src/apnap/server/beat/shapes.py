"""The answers of War Beat's routes."""

from typing import Literal

from apnap.beat.match import MatchEnd
from apnap.server.envelope import Shape

BeatOpponent = Literal["all-in", "turtle", "reader", "person", "guide"]


class BeatMatch(Shape):
    """`names` are the decks', by seat."""

    id: str
    names: list[str]
    opponent: BeatOpponent


class BeatSeat(BeatMatch):
    """`key` is the seat's secret. `replay` is there once the match has been stored."""

    key: str
    seat: int
    invitation: str | None
    replay: int | None


class BeatReplay(Shape):
    """One that was uploaded has no `opponent`, and one that was cut short no `ending`."""

    id: int
    saved: str
    names: list[str]
    opponent: BeatOpponent | None
    ticks: int
    beats: int
    ending: MatchEnd | None


class BeatDeck(Shape):
    id: str
    name: str


class BeatLobby(Shape):
    starters: list[BeatDeck]
    matches: list[BeatMatch]
    replays: list[BeatReplay]
