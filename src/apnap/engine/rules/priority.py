"""Priority (CR 117)."""

from mypy_extensions import i64

from apnap.engine.rules.acting import act
from apnap.engine.rules.actions import list_actions
from apnap.engine.rules.asking import UNANSWERED, offer, recorded_answer, sampled
from apnap.engine.rules.casting import (
    has_sorcery_timing,
)
from apnap.engine.state.caches import IDLE, IDLE_IN_MAIN_PHASE
from apnap.engine.state.choice import (
    ACTIONS,
    PASS,
    Choice,
)
from apnap.engine.state.flags import END_STEP, HELD, RESOLVE_TOP, SETTLE
from apnap.engine.state.state import State
from apnap.engine.state.terms import STACK


def give_priority_to_active_player(state: State) -> None:
    """CR 117.3a-b."""
    state.set_priority(state.active_player(), 0)
    state.set_stage(SETTLE)


def use_priority(state: State) -> None:
    """The player with priority passes or acts, or the game is left waiting for them to choose."""
    player = state.priority()
    chosen = recorded_answer(state)
    if chosen == UNANSWERED:
        chosen = PASS
        is_held = state.has_step_flag(HELD)
        if is_held or not (has_nothing_to_do(state, player) or _is_sure_to_pass(state, player)):
            actions = list_actions(state, player)
            if len(actions) > 1 or is_held or state.settings.stops_everywhere:
                chosen = sampled(state, player, actions) if len(actions) > 1 else i64(UNANSWERED)
                if chosen == UNANSWERED:
                    chosen = offer(state, Choice(player, "priority", ACTIONS, actions), True)
    if chosen == PASS:
        _pass_priority(state, player)
    elif chosen != UNANSWERED:
        _act(state, player, chosen)


def has_nothing_to_do(state: State, player: i64) -> bool:
    if not state.knows(IDLE, player) or state.settings.stops_everywhere:
        return False
    return state.knows(IDLE_IN_MAIN_PHASE, 0) or not has_sorcery_timing(state, player)


def _is_sure_to_pass(state: State, player: i64) -> bool:
    if state.sampler is not None or state.policies is None:
        return False
    policy = state.policies[player]
    return policy is not None and policy.is_sure_to_pass(state, player)


def _pass_priority(state: State, player: i64) -> None:
    """Those who come next and are known to be idle pass as well."""
    _forget_withdrawn(state)
    passes = state.passes()
    players_left = state.players_left()
    while True:
        passes += 1
        player = state.next_player(player)
        if passes >= players_left or not has_nothing_to_do(state, player):
            break
    state.set_priority(player, passes)
    if passes >= players_left:  # CR 117.4
        state.set_stage(RESOLVE_TOP if state.count(0, STACK) else END_STEP)


def _act(state: State, player: i64, chosen: i64) -> None:
    if act(state, player, chosen):
        _forget_withdrawn(state)
        state.set_priority(player, 0)  # CR 117.3c
        state.set_stage(SETTLE)
    else:
        state.set_withdrawn((*state.withdrawn(), chosen))  # CR 733.2


def _forget_withdrawn(state: State) -> None:
    if state.has_withdrawn():
        state.set_withdrawn(())
