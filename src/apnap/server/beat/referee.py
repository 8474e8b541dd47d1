"""A live match: its people's commands, and when its clock runs."""

from collections import Counter
from typing import ClassVar

from apnap.beat.commands import Command, read_command
from apnap.beat.guide import Guide
from apnap.beat.match import Match
from apnap.beat.styles.field import Field
from apnap.beat.styles.script import Script
from apnap.beat.views import draft_of
from apnap.beat.world.clock import INPUT_DELAY, OPEN, TICKS_A_SECOND
from apnap.core.errors import Illegal
from apnap.formats.strict_json import Node
from apnap.server.beat.hosting import Host, record_of
from apnap.server.beat.wire import FASTEST, DraftReply, Hold, Pulse, Rebuff, read_pace

MOST_COMMANDS = 1_000  # of one seat's in a beat, which keeps a replay within its limit
COUNTDOWN_SECONDS = 3.0

_HURRY = 6  # times the pace, once everyone is ready


class Referee(Host):
    """A person has seat 0. Seat 1 is the `script`'s, or else another person's."""

    MESSAGES: ClassVar = {
        "commands": ("commands",),
        "draft": ("number", "command"),
        "ready": (),
        "pause": (),
        "resume": (),
        "pace": ("pace",),
        "next_lesson": (),
        "end_guide": (),
    }

    def __init__(
        self, match: Match, pace: float, script: Script | None = None, guide: Guide | None = None
    ) -> None:
        super().__init__(match, pace)
        self._script, self._guide = script, guide
        self._awaited = {0} if script else {0, 1}  # without whom time stands
        self._has_met = script is not None
        self._is_paused = script is not None and guide is None
        self._countdown = 0.0
        self._ready_until: dict[int, int] = {}
        self._sent: Counter[tuple[int, int]] = Counter()  # by seat and beat
        self.run_tick()  # which begins the first beat

    def join(self, seat: int, visit: int) -> None:
        is_held = self.hold is not None
        super().join(seat, visit)
        self._awaited.add(seat)
        self._has_met |= len(self.visits) == 2
        if is_held and self._script is None:
            self._countdown = COUNTDOWN_SECONDS

    def leave(self, seat: int) -> None:
        super().leave(seat)
        self._ready_until.clear()
        self._is_paused = self._script is not None

    def close(self) -> None:
        if self.match.ending is None and self.match.log:
            self.outbox.append(record_of(self.match))

    # Time

    @property
    def hold(self) -> Hold | None:
        if self.match.ending is not None:
            return "over"
        if not self._awaited <= self.visits.keys():
            return "away" if self._has_met else "invitation"
        if self._guide is not None and self._guide.lesson is not None:
            return "lesson"
        return "paused" if self._is_paused else "countdown" if self._countdown > 0 else None

    @property
    def rate(self) -> float:
        if self.hold is not None:
            return 0
        is_hurried = all(map(self._is_ready, self._awaited))
        return TICKS_A_SECOND * min(self.pace * (_HURRY if is_hurried else 1), FASTEST)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._countdown -= seconds

    def run_tick(self) -> None:
        match = self.match
        channels = match.world.channels
        stacked = len(channels.open)
        if self._script is not None:
            self._script.act()
        for refusal in match.step():
            self.tell(refusal.seat, Rebuff("refused", refusal.reason))
        is_trick = match.world.clock.phase != OPEN and len(channels.open) > stacked
        if is_trick or any(map(channels.questions_for, self._awaited)):
            self._ready_until.clear()
        if self._guide is not None:
            self._guide.follow(self.view(0), match.tick)
        if match.ending is not None:
            self.outbox.append(record_of(match))

    def pulse(self, seat: int) -> Pulse:
        lesson = self._guide.lesson if self._guide else None
        return Pulse(self.match.tick, self.rate, self.pace, self.hold, self._is_ready(seat), lesson)

    def _is_ready(self, seat: int) -> bool:
        return self.match.tick <= self._ready_until.get(seat, -1)

    def _next_decision(self, seat: int) -> int:
        """The tick of the next phase in which there is something to do."""
        view = self.view(seat)
        if view.timing.phase == "open":
            return view.timing.reveal
        is_blocking = view.timing.phase == "blocks" and Field(view).has_combat()
        return view.timing.tricks if is_blocking else view.timing.end

    # Messages

    def obey(self, seat: int, kind: str, message: Node) -> None:
        if kind == "commands":
            self._submit(seat, [read_command(each) for each in message["commands"].items()])
        elif kind == "draft":
            self._draft(seat, message["number"].integer(0, 2**31), read_command(message["command"]))
        elif kind == "ready":
            self._ready_until[seat] = -1 if self._is_ready(seat) else self._next_decision(seat)
        elif self._script is not None:
            self._obey_alone(kind, message)
        elif kind == "resume" and self.hold == "away":
            self._awaited = set(self.visits)
        else:
            raise Illegal("between two people, the clock is neither's to set")

    def _obey_alone(self, kind: str, message: Node) -> None:
        if kind == "pace":
            self.pace = read_pace(message["pace"])
        elif kind in ("pause", "resume"):
            self._is_paused = kind == "pause"
        elif kind == "end_guide":
            self._guide = None
        elif self._guide is not None:
            self._guide.dismiss(self.view(0), self.match.tick)

    def _submit(self, seat: int, commands: list[Command]) -> None:
        """While time stands, they are given just the ticks that they need to be obeyed."""
        match, hold = self.match, self.hold
        if hold == "over":
            raise Illegal("the match is over")
        if commands != [Command("concede")]:
            if hold is not None and self._script is None:
                raise Illegal("the match is waiting")
            self._count(seat, len(commands))
        for command in commands:
            match.submit(seat, command)
        due = match.tick + INPUT_DELAY
        while hold is not None and commands and match.tick <= due and match.ending is None:
            self.run_tick()

    def _count(self, seat: int, commands: int) -> None:
        key = seat, self.match.world.clock.beat
        if self._sent[key] + commands > MOST_COMMANDS:
            raise Illegal(f"a seat may send {MOST_COMMANDS:,} commands in a beat")
        self._sent[key] += commands

    def _draft(self, seat: int, number: int, command: Command) -> None:
        try:
            self.tell(seat, DraftReply("draft", number, draft_of(self.match, seat, command), ""))
        except Illegal as error:
            self.tell(seat, DraftReply("draft", number, None, str(error)))
