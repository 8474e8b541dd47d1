"""A game of several policies that answer inside the engine, so that it never pauses."""

from typing import final

from mypy_extensions import i64

from apnap.engine.state.choice import Choice, Policy
from apnap.engine.state.state import State


@final
class BySeat(Policy):
    """Hands each choice to the policy of the seat that must make it."""

    def __init__(self, policies: list[Policy]) -> None:
        self._policies = policies

    def choose(self, state: State, choice: Choice) -> i64:
        return self._policies[choice.player].choose(state, choice)
