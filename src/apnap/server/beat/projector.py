"""A replay being watched, as either seat saw it."""

from typing import ClassVar

from apnap.beat.replays import Replay
from apnap.beat.shapes import SeatView
from apnap.beat.world.clock import TICKS_A_SECOND
from apnap.formats.strict_json import Node
from apnap.server.beat.hosting import Host
from apnap.server.beat.wire import Hold, Pulse, read_pace


class Projector(Host):
    MESSAGES: ClassVar = {
        "pause": (),
        "resume": (),
        "pace": ("pace",),
        "seek": ("tick",),
        "look": ("seat",),
    }

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.begin(), 2)
        self._replay = replay
        self._is_paused = False
        self._seat = 0
        self.run_tick()

    def close(self) -> None:
        """It has nothing to keep."""

    @property
    def hold(self) -> Hold | None:
        if self.match.tick >= self._replay.ticks:
            return "over"
        return "paused" if self._is_paused or not self.visits else None

    @property
    def rate(self) -> float:
        return 0 if self.hold else TICKS_A_SECOND * self.pace

    def run_tick(self) -> None:
        self._replay.play_to(self.match, self.match.tick + 1)

    def view(self, seat: int) -> SeatView:
        return super().view(self._seat)

    def pulse(self, seat: int) -> Pulse:
        return Pulse(self.match.tick, self.rate, self.pace, self.hold)

    def obey(self, seat: int, kind: str, message: Node) -> None:
        if kind == "pace":
            self.pace = read_pace(message["pace"])
        elif kind == "look":
            self._seat = message["seat"].integer(0, 1)
        elif kind == "seek":
            tick = message["tick"].integer(1, self._replay.ticks)
            if tick < self.match.tick:  # A whole match takes a moment, so there are no snapshots.
                self.start_over(self._replay.begin())
            self._replay.play_to(self.match, tick)
        else:
            self._is_paused = kind == "pause"
