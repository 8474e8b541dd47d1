"""Running the engine without ever waiting for a player.

A deed runs with the answers given so far. If it needs one more it is undone, the question goes to
its player, and the world runs on. So nothing of a deed happens until all of it can.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.beat.world.ids import id_of
from apnap.engine.rules.asking import Paused
from apnap.engine.rules.faces import is_face_down
from apnap.engine.state.choice import ENTITIES, LEAVE_PENDING, Choice, Policy
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


class Deed:
    def do(self, state: State) -> bool:
        """Says whether it was possible."""
        raise NotImplementedError

    def may_ask(self, state: State, choice: Choice) -> bool:
        return True


@final
class Question:
    """A choice, in a copy of the game as it was when the choice came up.

    `options` are the answers by which its values are given, and `suggested` is one of those.
    """

    def __init__(self, state: State, choice: Choice) -> None:
        self.state = state.clone()
        self.state.choice = choice
        self.choice = choice
        self.options = options_of(state, choice)
        self.suggested = self.options[HeuristicPolicy().choose(state, choice)]


def options_of(state: State, choice: Choice) -> list[int]:
    """Objects go by their ids, which outlast a change of the list, or by place if unseen."""
    if choice.shape != ENTITIES:
        return choice.values.copy()
    options: list[int] = []
    for value in choice.values:
        if value == NOBODY:
            options.append(NOBODY)
        elif state.is_seen_by(value, choice.player) or is_face_down(state, value):
            options.append(id_of(state, value))
        else:
            options.append(-2 - len(options))
    return options


@final
class Trial(Policy):
    """One run of a deed. It leaves the state as the deed did, for the caller to keep or `undo`."""

    def __init__(self, state: State, deed: Deed, answers: list[int], decides: bool) -> None:
        """With `decides`, what is not answered is settled as the heuristic agent would."""
        self._state = state
        self._deed = deed
        self._answers = answers
        self._decides = decides
        self._mark = state.mark()
        self._is_stale = False
        self.answers_used = 0
        self.is_done = False
        self.question: Question | None = None

    def run(self) -> Trial:
        state = self._state
        usual = state.policies
        inline: Policy | None = self
        state.policies = [inline, inline]
        try:
            self.is_done = self._deed.do(state)
        except Paused:
            state.choice = None
        finally:
            state.policies = usual
        return self

    def undo(self) -> None:
        state = self._state
        state.rewind(self._mark)
        state.replacing = ()
        state.depth = 0
        state.entering = NOBODY
        state.resolving = NOBODY

    def choose(self, state: State, choice: Choice) -> i64:
        if not self._deed.may_ask(state, choice):
            return HeuristicPolicy().choose(state, choice)
        if not self._is_stale and self.answers_used < len(self._answers):
            options = options_of(state, choice)
            answer = self._answers[self.answers_used]
            if answer in options:
                self.answers_used += 1
                return options.index(answer)
            self._is_stale = True
        if self._decides:
            return HeuristicPolicy().choose(state, choice)
        self.question = Question(state, choice)
        return LEAVE_PENDING
