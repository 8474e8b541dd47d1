"""The untap step (CR 502)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_entity, ask_yes_no
from apnap.engine.rules.daylight import check_daylight
from apnap.engine.rules.permanents import untap_all
from apnap.engine.rules.phasing import phase_for_untap_step
from apnap.engine.rules.questions import applies, number_of, reaches, rules_on
from apnap.engine.state.event import REMOVE_COUNTERS, UNTAP_PERMANENT
from apnap.engine.state.flags import SKIPS_UNTAP, TAPPED
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_UNTAP,
    DOESNT_UNTAP,
    MAY_STAY_TAPPED,
    UNTAP_LIMIT,
    UNTAPS_IN_OTHER_TURNS,
)
from apnap.engine.state.terms import BATTLEFIELD


def take_untap_step(state: State, player: i64) -> None:
    phase_for_untap_step(state, player)
    check_daylight(state)
    if _untaps_freely(state):
        _untap_everything(state, player)
        return
    untapping = []
    card = state.flagged_from(state.first(player, BATTLEFIELD), TAPPED | SKIPS_UNTAP)
    while card:
        if state.has_flag(card, SKIPS_UNTAP):
            state.clear_flag(card, SKIPS_UNTAP)
        elif not applies(state, DOESNT_UNTAP, card):
            is_optional = applies(state, MAY_STAY_TAPPED, card)
            if not is_optional or ask_yes_no(state, None, player, "untap", card):
                untapping.append(card)
        card = state.flagged_from(state.after(card), TAPPED | SKIPS_UNTAP)
    if state.is_answered(UNTAP_LIMIT):
        untapping = _within_limits(state, player, untapping)
    if state.is_answered(UNTAPS_IN_OTHER_TURNS):
        for other in state.permanents():
            if state.controller(other) != player and applies(state, UNTAPS_IN_OTHER_TURNS, other):
                untapping.append(other)
    if untapping:
        untap_all(state, untapping)


def _untaps_freely(state: State) -> bool:
    """Whether no effect bears on untapping, and nothing watches it."""
    if state.is_heard(UNTAP_PERMANENT) or state.is_replaced(UNTAP_PERMANENT):
        return False
    return not (
        state.is_answered(DOESNT_UNTAP)
        or state.is_answered(MAY_STAY_TAPPED)
        or state.is_answered(UNTAP_LIMIT)
        or state.is_answered(UNTAPS_IN_OTHER_TURNS)
        or state.is_answered(CANT_UNTAP)
        or state.is_heard(REMOVE_COUNTERS)
        or state.is_replaced(REMOVE_COUNTERS)
    )


def _untap_everything(state: State, player: i64) -> None:
    """Those with counters go last, since a stun counter may keep one tapped (CR 122.1d)."""
    with_counters: list[int] | None = None
    card = state.flagged_from(state.first(player, BATTLEFIELD), TAPPED | SKIPS_UNTAP)
    while card:
        if state.has_flag(card, SKIPS_UNTAP):
            state.clear_flag(card, SKIPS_UNTAP)
        elif state.has_counters(card):
            with_counters = [*(with_counters or []), card]
        else:
            state.clear_flag(card, TAPPED)
        card = state.flagged_from(state.after(card), TAPPED | SKIPS_UNTAP)
    if with_counters is not None:
        untap_all(state, with_counters)


def _within_limits(state: State, player: i64, cards: list[int]) -> list[int]:
    """Its controller picks which untap, until no limit has room for another (CR 502.3)."""
    limits = rules_on(state, UNTAP_LIMIT, player)
    groups = [[card for card in cards if reaches(state, each, player, card)] for each in limits]
    room = [number_of(state, each) for each in limits]
    tight = [index for index in range(len(limits)) if len(groups[index]) > room[index]]
    left = [card for card in cards if any(card in groups[index] for index in tight)]
    chosen = [card for card in cards if card not in left]
    while True:
        full = [card for index in tight if room[index] <= 0 for card in groups[index]]
        left = [card for card in left if card not in full]
        if not left:
            return chosen
        picked = ask_entity(state, None, player, "untap_limited", left)
        left.remove(picked)
        chosen.append(picked)
        for index in tight:
            room[index] -= 1 if picked in groups[index] else 0
