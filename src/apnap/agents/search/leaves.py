"""What a search makes of the position at the end of a line."""

from typing import final

from mypy_extensions import i64

from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.agents.search.evaluating import Evaluator, share_of_win
from apnap.engine.rules import loop
from apnap.engine.state.choice import Policy
from apnap.engine.state.flags import BY_TURN_LIMIT
from apnap.engine.state.settings import Settings
from apnap.engine.state.state import State


@final
class Judge:
    """Gives a seat's win chance at the end of the turn `horizon`, by playing on to it.

    Every line is judged at that one moment, with the stack empty and combat over. A `horizon` of 0
    judges a position as it stands, and one past the game's turn limit plays the game out.
    """

    def __init__(
        self, seat: i64, evaluator: Evaluator, horizon: i64, policy: Policy | None = None
    ) -> None:
        self.seat = seat
        self.horizon = horizon
        self.policy: Policy = HeuristicPolicy() if policy is None else policy
        self._evaluator = evaluator
        self._whole: Settings | None = None
        self._short: Settings | None = None

    def cut_short(self, state: State) -> None:
        """Have a game of the search's own stop at the horizon."""
        settings = state.settings
        if 0 < self.horizon < settings.turn_limit:
            short = self._short
            if short is None or settings is not self._whole:
                short = settings.ending_at(self.horizon)
                self._whole, self._short = settings, short
            state.settings = short

    def play_on(self, state: State) -> float:
        """The state is left as it is."""
        if self.horizon and not state.is_over():
            state = state.clone()
            self.cut_short(state)
            loop.play_out(state, self.policy)
        return self.value(state)

    def value(self, state: State) -> float:
        is_cut = self._short is not None and state.ending() == BY_TURN_LIMIT
        if state.is_over() and not is_cut:
            return share_of_win(state, self.seat)
        return self._evaluator.chance(state, self.seat)
