"""A game that a tool plays: it answers choices, and edits the position by ordinary events."""

from __future__ import annotations

from collections.abc import Callable

from apnap.engine.rules import loop
from apnap.engine.rules.asking import Paused
from apnap.engine.rules.layers import refresh
from apnap.engine.state.state import State
from apnap.proof.driving.references import Labels, swapped

Edit = Callable[[State], None]


class Session:
    def __init__(self, state: State, labels: Labels) -> None:
        self.state = state
        self.labels = labels
        self._edit: Edit | None = None

    def clone(self) -> Session:
        twin = Session(self.state.clone(), self.labels)
        twin._edit = self._edit
        return twin

    def answer(self, value: int) -> None:
        """Answer the pending choice with one of its values."""
        state = self.state
        if self._edit is None:
            loop.answer(state, value)
        else:
            state.rewind(state.checkpoint)
            self._run(self._edit, [*state.answers, value])

    def edit(self, change: Edit) -> None:
        """Change the game between two steps, and run on. The change may put choices to players."""
        self.state.checkpoint = self.state.mark()
        self._run(change, [])

    def trade(self, first: int, second: int) -> None:
        """Let two interchangeable objects take each other's parts in the script."""
        self.labels = swapped(self.state, self.labels, first, second)

    def _run(self, change: Edit, answers: list[int]) -> None:
        """An edit pauses and is run again just as a step of the game is."""
        state = self.state
        state.answers, state.answers_used = answers, 0
        state.replacing, state.depth = (), 0
        try:
            change(state)
            refresh(state)
        except Paused:
            self._edit, state.is_mid_step = change, True
            return
        self._edit = None
        loop.return_to(state, state.mark(), [], ())
