"""A full search to a fixed depth, which sees every card."""

from typing import final

from mypy_extensions import i64

from apnap.agents.search.evaluating import WON, evaluate
from apnap.engine.rules.timeline import Timeline


@final
class Minimax:
    """Tries every option, with no pruning and no table. `states` counts the positions reached."""

    def __init__(self, timeline: Timeline, seat: i64) -> None:
        self._timeline = timeline
        self._seat = seat
        self.states: i64 = 0

    def value(self, depth: i64) -> i64:
        """For the seat, after `depth` more choices. The game is left as it was."""
        timeline = self._timeline
        choice = timeline.pending()
        if choice is None or depth == 0:
            return evaluate(timeline.state, self._seat)
        sign = i64(1) if choice.player == self._seat else i64(-1)
        best = i64(-WON)
        for index in range(i64(len(choice.values))):
            timeline.choose(choice, index)
            self.states += 1
            best = max(best, sign * self.value(depth - 1))
            timeline.undo()
        return sign * best
