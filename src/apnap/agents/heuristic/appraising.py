"""What cards and targets are worth. A vanilla 2/2 for two mana is 6."""

from typing import Final

from mypy_extensions import i64

from apnap.agents.heuristic import reading as deeds
from apnap.agents.heuristic.reading import Aim
from apnap.engine.mechanics.measures import mana_value
from apnap.engine.rules.counters import LOYALTY
from apnap.engine.state.context import Context
from apnap.engine.state.flags import BLOCKED
from apnap.engine.state.keywords import INDESTRUCTIBLE
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    BEGIN_COMBAT,
    CREATURE,
    DECLARE_BLOCKERS,
    HAND,
    LAND,
    PLANESWALKER,
    count_bits,
)

WINS: Final = 1000
_ENOUGH_LANDS: Final = 5
_LIFE_IN_REACH: Final = 8


def worth(state: State, card: i64) -> i64:
    traits = state.traits(card)
    value = mana_value(state, card) + min(len(traits.kit.abilities), 3)
    if traits.types & CREATURE:
        size = max(state.power(card), 0) + max(state.toughness(card), 0)
        return value + min(size, 40) + count_bits(traits.keywords)
    if traits.types & PLANESWALKER:
        return value + 4 + state.counters(card, LOYALTY)
    return value + 2


def want(state: State, player: i64, card: i64) -> i64:
    """How glad the player is to have a card, given the lands that they have."""
    lands = state.count_of_type(player, BATTLEFIELD, LAND) + state.count_of_type(player, HAND, LAND)
    if state.has_type(card, LAND):
        return 3 * (_ENOUGH_LANDS + 1 - lands) if lands <= _ENOUGH_LANDS else i64(0)
    return max(worth(state, card) - 4 * max(mana_value(state, card) - lands - 1, 0), 1)


def score_target(state: State, ctx: Context, aim: Aim, entity: i64) -> i64:
    """How good it is for `ctx.controller` that this is done to the object or player."""
    is_mine = state.controller(entity) == ctx.controller
    deed = aim.deed
    if deed == deeds.UNKNOWN:
        return 0
    if deed >= deeds.HELPS:
        benefit = _benefit(state, ctx, aim, entity)
        return benefit if is_mine else -benefit - 1
    harm = _harm(state, ctx, aim, entity)
    return -harm - 1 if is_mine else harm


def _harm(state: State, ctx: Context, aim: Aim, entity: i64) -> i64:
    amount = i64(0) if aim.amount is None else aim.amount.value(state, ctx)
    if state.is_player(entity):
        if aim.deed != deeds.DAMAGES:
            return 4
        life = state.life(entity)
        return (
            i64(WINS)
            if amount >= life
            else amount + i64(2)
            if life <= _LIFE_IN_REACH
            else min(amount, 2)
        )
    if aim.deed == deeds.TAPS:
        is_timely = state.step() == BEGIN_COMBAT and not state.is_tapped(entity)
        return (
            worth(state, entity) // 2 if is_timely and state.has_type(entity, CREATURE) else i64(0)
        )
    if aim.deed == deeds.HINDERS:
        return worth(state, entity) // 2
    if aim.deed == deeds.DAMAGES and not _is_lethal(state, entity, amount):
        return 0
    return worth(state, entity)


def _is_lethal(state: State, card: i64, amount: i64) -> bool:
    if not state.has_type(card, CREATURE):
        return amount >= state.counters(card, LOYALTY)
    is_enough = amount >= state.toughness(card) - state.damage(card)
    return is_enough and not state.has_keyword(card, INDESTRUCTIBLE)


def _benefit(state: State, ctx: Context, aim: Aim, entity: i64) -> i64:
    if state.is_player(entity):
        return 3
    if aim.deed != deeds.TRICKS:
        return 3 + worth(state, entity) // 3
    if state.step() != DECLARE_BLOCKERS:
        return 0
    if state.is_blocking(entity) or state.has_flag(entity, BLOCKED):
        return 4
    if not state.is_attacking(entity) or aim.amount is None:
        return 0
    extra = aim.amount.value(state, ctx)
    return (
        i64(WINS)
        if state.power(entity) + extra >= state.life(state.defender(entity))
        else min(extra, 2)
    )
