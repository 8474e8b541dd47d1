"""Priority (CR 117)."""

from apnap.engine.rules.actions import has_sorcery_timing, list_actions
from apnap.engine.rules.activating import activate, activate_mana
from apnap.engine.rules.asking import UNANSWERED, offer, recorded_answer
from apnap.engine.rules.casting import cast, play_land
from apnap.engine.state.choice import (
    ACTIONS,
    ACTIVATE_ABILITY,
    CAST_SPELL,
    PASS,
    PLAY,
    Choice,
    card_of,
    index_in,
    verb_of,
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
        must_stop = state.settings.stops_everywhere or state.has_step_flag(HELD)
        if state.is_idle(player) and not must_stop and not has_sorcery_timing(state, player):
            chosen = PASS
        else:
            actions = list_actions(state, player)
            chosen = PASS
            if must_stop or len(actions) > 1:
                chosen = offer(state, Choice(player, "priority", ACTIONS, actions), True)
    if chosen == PASS:
        _pass_priority(state, player)
    elif chosen != UNANSWERED:
        _act(state, player, chosen)


def _pass_priority(state: State, player: int) -> None:
    state.set_withdrawn(())
    passes = state.passes() + 1
    state.set_priority(state.next_player(player), passes)
    if passes >= state.players_left():  # CR 117.4
        state.set_stage(RESOLVE_TOP if state.count(0, STACK) else END_STEP)


def _act(state: State, player: int, chosen: int) -> None:
    verb = verb_of(chosen)
    card = card_of(chosen)
    if verb == PLAY:
        play_land(state, player, card)
        has_acted = True
    elif verb == CAST_SPELL:
        has_acted = cast(state, player, card, index_in(chosen))
    elif verb == ACTIVATE_ABILITY:
        has_acted = activate(state, player, card, index_in(chosen))
    else:
        has_acted = activate_mana(state, player, card, index_in(chosen))
    if has_acted:
        state.set_withdrawn(())
        state.set_priority(player, 0)  # CR 117.3c
        state.set_stage(SETTLE)
    else:
        state.set_withdrawn((*state.withdrawn(), chosen))  # CR 733.2
