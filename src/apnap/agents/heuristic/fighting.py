"""Attacks and blocks."""

from typing import Final

from mypy_extensions import i64

from apnap.agents.heuristic.appraising import worth
from apnap.engine.rules.attacking import attackers, is_ready_to_attack
from apnap.engine.rules.blocking import blockers_of, could_block, least_blockers
from apnap.engine.rules.damage import lethal_damage
from apnap.engine.state.flags import BLOCKED
from apnap.engine.state.keywords import (
    DOUBLE_STRIKE,
    FIRST_STRIKE,
    INDESTRUCTIBLE,
    TRAMPLE,
    VIGILANCE,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, NOBODY

_STRIKES_FIRST: Final = FIRST_STRIKE | DOUBLE_STRIKE
_LOW_LIFE: Final = 6


def _creatures(state: State, player: i64) -> list[int]:
    return [card for card in state.cards(player, BATTLEFIELD) if state.has_type(card, CREATURE)]


def _damage_of(state: State, card: i64) -> i64:
    return max(state.power(card), 0) * (2 if state.has_keyword(card, DOUBLE_STRIKE) else 1)


def _could_kill(state: State, card: i64, foe: i64) -> bool:
    if state.has_keyword(foe, INDESTRUCTIBLE):
        return False
    return _damage_of(state, card) >= max(lethal_damage(state, card, foe), 1)


def _kills(state: State, card: i64, foe: i64) -> bool:
    is_slower = state.has_keyword(foe, _STRIKES_FIRST) and not state.has_keyword(
        card, _STRIKES_FIRST
    )
    return _could_kill(state, card, foe) and not (is_slower and _could_kill(state, foe, card))


def _exchange(state: State, mine: i64, theirs: i64) -> i64:
    """What is won, less what is lost, when the two fight."""
    won = worth(state, theirs) if _kills(state, mine, theirs) else i64(0)
    return won - (worth(state, mine) if _kills(state, theirs, mine) else i64(0))


def _gets_through(state: State, strikers: list[int], blocker_count: i64) -> i64:
    """The damage left if each blocker stops one of the largest."""
    damage = sorted([_damage_of(state, card) for card in strikers])
    return sum(damage[: max(len(damage) - blocker_count, 0)])


def score_attack(state: State, card: i64, attacked: i64) -> i64:
    """Above 0 if it is better than staying home."""
    if attacked == NOBODY or state.power(card) <= 0:
        return 0 if attacked == NOBODY else -1
    player = state.controller(card)
    defender = state.controller(attacked)
    mine = _creatures(state, player)
    theirs = _creatures(state, defender)
    untapped = [each for each in theirs if not state.is_tapped(each)]
    ready = [each for each in mine if is_ready_to_attack(state, each)]
    if _gets_through(state, ready, len(untapped)) >= state.life(defender):
        return 100 if attacked == defender else -1

    blockers = [each for each in untapped if could_block(state, each, card)]
    if len(blockers) >= least_blockers(state, card):
        is_outnumbering = len(ready) > 2 * len(untapped)
        if not is_outnumbering and min([_exchange(state, card, each) for each in blockers]) < -1:
            return -1
    if not state.has_keyword(card, VIGILANCE):
        home = [each for each in mine if each != card and not state.is_attacking(each)]
        is_in_danger = _gets_through(state, theirs, len(home)) >= state.life(player)
        if is_in_danger and _gets_through(state, theirs, len(home) + 1) < state.life(player):
            return -1
    return 3 if attacked != defender else 2 if state.life(defender) <= state.life(player) else 1


def score_block(state: State, card: i64, attacker: i64) -> i64:
    """Above 0 if it is better than not blocking."""
    if attacker == NOBODY:
        return 0
    if blockers_of(state, attacker):
        return -1
    player = state.controller(card)
    incoming = 0
    for each in attackers(state):
        if state.foe(each) == player and not state.has_flag(each, BLOCKED):
            incoming += _damage_of(state, each)
    stopped = _damage_of(state, attacker)
    if state.has_keyword(attacker, TRAMPLE):
        stopped = min(stopped, state.toughness(card))
    life_left = state.life(player) - incoming
    saved = stopped * (50 if life_left <= 0 else 2 if life_left <= _LOW_LIFE else 0)
    return _exchange(state, card, attacker) + saved + 1
