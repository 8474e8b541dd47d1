"""What a live match and a replay share: turning seconds into ticks, and keeping seats informed."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from apnap.beat.match import Match
from apnap.beat.replays import replay_text
from apnap.beat.shapes import SeatView
from apnap.beat.views import view_of
from apnap.core.errors import Illegal, InvalidInput
from apnap.formats.strict_json import Node
from apnap.server.beat.wire import Pulse, Rebuff, Told, Update, read_message, written

_PULSE_SECONDS = 0.5
_LONGEST_STALL = 0.25  # seconds that are made up for: a longer one slows the match instead


class Letter(NamedTuple):
    """For the socket with the number `visit`."""

    visit: int
    text: str


class Record(NamedTuple):
    """A replay to store."""

    summary: dict[str, Any]
    file: bytes


def record_of(match: Match) -> Record:
    ending = match.ending
    summary = {
        "names": [army.name for army in match.armies],
        "ticks": match.tick,
        "beats": match.world.clock.beat,
        "ending": ending and {"winner": ending.winner, "reason": ending.reason},
    }
    return Record(summary, replay_text(match).encode())


@dataclass
class _Visit:
    """What one socket has been sent."""

    number: int
    view: SeatView | None = None
    pulse: Pulse | None = None
    silence: float = 0
    faces: set[str] = field(default_factory=set)


class Host(ABC):
    """It reads no clock and has no socket: it is told what happened, and fills its `outbox`."""

    MESSAGES: ClassVar[dict[str, tuple[str, ...]]]  # the fields of each kind that it takes

    def __init__(self, match: Match, pace: float) -> None:
        self.match = match
        self.pace = pace
        self.outbox: list[Letter | Record] = []
        self.visits: dict[int, _Visit] = {}  # by seat
        self._owed = 0.0  # ticks
        self._views: dict[int, tuple[object, SeatView]] = {}

    def join(self, seat: int, visit: int) -> None:
        self.visits[seat] = _Visit(visit)

    def leave(self, seat: int) -> None:
        self.visits.pop(seat, None)

    def hear(self, seat: int, text: str) -> None:
        try:
            self.obey(seat, *read_message(text, self.MESSAGES))
        except (InvalidInput, Illegal) as error:
            self.tell(seat, Rebuff("refused", str(error)))

    def advance(self, seconds: float) -> None:
        for visit in self.visits.values():
            visit.silence += seconds
        left = min(seconds, _LONGEST_STALL)
        while (rate := self.rate) and self._owed + left * rate >= 1:
            left -= (1 - self._owed) / rate
            self._owed = 0
            self.run_tick()
        self._owed += left * rate

    def publish(self) -> None:
        """A seat is written to only if its own view has changed, so no secret shows as traffic."""
        for seat, visit in self.visits.items():
            view, pulse = self.view(seat), self.pulse(seat)
            is_new = view is not visit.view and view != visit.view
            is_due = visit.silence >= _PULSE_SECONDS or not pulse.rate
            expected = (
                visit.pulse if is_due else visit.pulse and replace(visit.pulse, tick=pulse.tick)
            )
            if is_new or pulse != expected:
                faces = {key: face for key, face in view.faces.items() if key not in visit.faces}
                visit.faces.update(faces)
                self.tell(
                    seat, Update("update", pulse, replace(view, faces=faces) if is_new else None)
                )
                visit.pulse, visit.silence = pulse, 0
            visit.view = view

    def view(self, seat: int) -> SeatView:
        revision = self.match.revision
        if seat not in self._views or self._views[seat][0] != revision:
            self._views[seat] = revision, view_of(self.match, seat)
        return self._views[seat][1]

    def start_over(self, match: Match) -> None:
        self.match = match
        self._views.clear()

    def tell(self, seat: int, message: Told) -> None:
        if seat in self.visits:
            self.outbox.append(Letter(self.visits[seat].number, written(message)))

    @abstractmethod
    def close(self) -> None:
        """Its process is about to end."""

    @property
    @abstractmethod
    def rate(self) -> float:
        """In ticks a second, as of now."""

    @abstractmethod
    def run_tick(self) -> None: ...

    @abstractmethod
    def pulse(self, seat: int) -> Pulse: ...

    @abstractmethod
    def obey(self, seat: int, kind: str, message: Node) -> None: ...
