"""A place at a match: all that a player, or a script, can see and do."""

from apnap.beat.commands import Command
from apnap.beat.match import Match
from apnap.beat.shapes import Drafted, SeatView
from apnap.beat.views import draft_of, view_of


class Seat:
    def __init__(self, match: Match, number: int) -> None:
        self._match = match
        self.number = number

    @property
    def tick(self) -> int:
        return self._match.tick

    def is_asked(self) -> bool:
        """Whether its view has a question."""
        channels = self._match.world.channels
        return bool(channels.open and channels.questions_for(self.number))

    def view(self) -> SeatView:
        return view_of(self._match, self.number)

    def draft(self, command: Command) -> Drafted:
        return draft_of(self._match, self.number, command)

    def send(self, command: Command) -> None:
        self._match.submit(self.number, command)
