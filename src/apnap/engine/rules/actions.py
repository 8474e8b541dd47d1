"""What a player can do with priority: as it is known, or from a fresh look."""

from mypy_extensions import i64

from apnap.engine.rules.casting import (
    has_sorcery_timing,
)
from apnap.engine.rules.listing import MOST_PLACES, Lister, has_more_zones
from apnap.engine.rules.surveying import means_of
from apnap.engine.state.caches import NOTHING_ELSEWHERE
from apnap.engine.state.choice import (
    ONLY_PASSING,
)
from apnap.engine.state.inputs import NO_INPUTS, UNTRACKED
from apnap.engine.state.settings import MANUAL_MANA
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    HAND,
)
from apnap.engine.state.traits import (
    PRICE_SHIFT,
    QUICK_SPELL,
    UNUSUAL_IN_HAND,
)


def list_actions(state: State, player: i64) -> list[int]:
    """The options, passing first. The list is not to be changed."""
    is_main = has_sorcery_timing(state, player)
    actions = state.known_main_actions() if is_main else state.known_quick_actions(player)
    if actions is None:
        actions = _list_afresh(state, player, is_main)
    if state.has_withdrawn():
        return [each for each in actions if each not in state.withdrawn()]
    return actions


def _list_afresh(state: State, player: i64, is_main: bool) -> list[int]:
    """What no passing of a step can alter is kept, until something that it read changes."""
    if not is_main and _is_plainly_idle(state, player):
        state.keep_quick_actions(player, ONLY_PASSING, NO_INPUTS)
        return ONLY_PASSING
    state.has_read_step = False
    lister = Lister(state, player, is_main)
    lister.look_everywhere()
    actions = lister.actions
    if state.has_read_step:
        return actions
    inputs = lister.inputs()
    if not is_main or not lister.has_quick_action:
        state.keep_quick_actions(player, ONLY_PASSING if is_main else actions, inputs)
    if is_main:
        # With an untracked input, a play may have been taken for quick that is not.
        is_sure = len(actions) <= MOST_PLACES and not inputs & UNTRACKED
        state.keep_main_actions(actions, lister.quick_places if is_sure else i64(0), inputs)
    return actions


def _is_plainly_idle(state: State, player: i64) -> bool:
    """Whether all that they have at instant speed costs more mana than they can make."""
    if state.roster().widens_options or not state.knows(NOTHING_ELSEWHERE, player):
        return False
    means = means_of(state, player)
    if means.least_quick_price <= means.capacity or not means.can_be_kept:
        return False
    card = state.first(player, HAND)
    while card:
        sort = state.sort_in_hand(card)
        if sort & (QUICK_SPELL | UNUSUAL_IN_HAND) and sort >> PRICE_SHIFT <= means.capacity:
            return False
        card = state.after(card)
    return state.mana_mode(player) != MANUAL_MANA and not has_more_zones(state, player)
