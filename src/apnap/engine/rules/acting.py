"""Taking an action with priority, and trying one out beforehand."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.activating import activate, activate_mana
from apnap.engine.rules.casting import cast_with_priority, play_land_with_priority
from apnap.engine.rules.triggering import EndlessLoop
from apnap.engine.rules.turning import turn_over
from apnap.engine.state import choice as verbs
from apnap.engine.state.choice import Choice, Policy, card_of, face_in, index_in, verb_of
from apnap.engine.state.state import State
from apnap.engine.state.zones import TooManyObjects

_MOST_REHEARSALS: Final = 2_000


def act(state: State, player: i64, chosen: i64) -> bool:
    """Says whether it was done. If not, the game is as it was (CR 733.1)."""
    verb = verb_of(chosen)
    card = card_of(chosen)
    if verb == verbs.PLAY:
        play_land_with_priority(state, player, card, face_in(chosen))
        return True
    if verb == verbs.CAST_SPELL:
        return cast_with_priority(state, player, card, index_in(chosen))
    if verb == verbs.ACTIVATE_ABILITY:
        return activate(state, player, card, index_in(chosen))
    if verb == verbs.TURN_OVER:
        return turn_over(state, player, card, index_in(chosen))
    return activate_mana(state, player, card, index_in(chosen))


@final
class _EveryWay(Policy):
    """Goes through the ways to answer a run of questions, one way for each run."""

    def __init__(self) -> None:
        self._taken: list[int] = []
        self._widths: list[int] = []
        self._answers: list[int] = []
        self._first_orders: dict[tuple[int, ...], list[int]] = {}
        self._is_repeating = False

    def choose(self, state: State, choice: Choice) -> i64:
        if choice.kind == "pay_with":  # the same sources in another order lead to the same place
            so_far = self._answers.copy()
            if self._first_orders.setdefault(tuple(sorted(so_far)), so_far) != so_far:
                self._is_repeating = True
        depth = len(self._widths)
        self._widths.append(1 if self._is_repeating else len(choice.values))
        if depth == len(self._taken):
            self._taken.append(0)
        self._answers.append(choice.values[self._taken[depth]])
        return self._taken[depth]

    def advance(self) -> bool:
        """Says whether there is another way."""
        while self._taken and self._taken[-1] + 1 == self._widths[len(self._taken) - 1]:
            self._taken.pop()
        self._widths = []
        self._answers = []
        self._is_repeating = False
        if self._taken:
            self._taken[-1] += 1
        return len(self._taken) > 0


def can_be_finished(state: State, player: i64, chosen: i64) -> bool:
    """For costs that compete for the same things. With too many ways to try, it says yes."""
    state.has_read_step = True  # for all that the original can tell
    ways = _EveryWay()
    policy: Policy | None = ways
    for _ in range(_MOST_REHEARSALS):
        twin = state.clone()
        twin.policies = [policy] * state.player_count
        try:
            if act(twin, player, chosen):
                return True
        except (EndlessLoop, TooManyObjects):
            return True
        if not ways.advance():
            return False
    return True
