"""Trying an action that may turn out to be impossible, and reversing it if so (CR 733.1)."""

from typing import final

from mypy_extensions import mypyc_attr

from apnap.engine.rules.hidden import redraw
from apnap.engine.state.state import State


@final
@mypyc_attr(free_list_len=1)
class Attempt:
    """Keeps the journal on while it lasts, even in a playout."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._mark = state.mark()
        self._was_journaling = state.is_journaling
        self._redraws_used = state.redraws_used
        state.is_journaling = True

    def finish(self, has_succeeded: bool) -> bool:
        state = self._state
        if not has_succeeded:
            state.rewind(self._mark)
            # Going back must not bring the true hidden cards into a resampled game.
            for undone in state.redraws[self._redraws_used : state.redraws_used]:
                redraw(state, undone.seat, undone.seed, undone.guess)
        if not self._was_journaling:
            state.is_journaling = False
            state.drop_journal()
        return has_succeeded
