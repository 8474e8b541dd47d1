"""What is notable about a position. A search keeps the best line that has each such mark."""

from typing import Final

from mypy_extensions import i64

from apnap.agents.search.puzzles.codes import object_code
from apnap.engine.state.flags import ATTACKING, BLOCKED, SUMMONING_SICK, TAPPED
from apnap.engine.state.hashing import mix
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CREATURE,
    DECLARE_ATTACKERS,
    GRAVEYARD,
    HAND,
    LAND,
    LIBRARY,
    NOBODY,
)

_STATUS: Final = TAPPED | ATTACKING | BLOCKED | SUMMONING_SICK
_LARGEST: Final = 63  # greater numbers are all one


def marks_of(state: State, seat: i64) -> list[int]:
    marks: list[int] = []
    stage = 2 * state.turn() + i64(state.step() > DECLARE_ATTACKERS)
    for player in (seat, 1 - seat):
        ready: i64 = 0  # untapped creatures
        which: i64 = 0
        power: i64 = 0
        mana = state.pool_total(player)
        card = state.first(player, BATTLEFIELD)
        while card:
            if state.types(card) & (LAND | CREATURE) != LAND:
                marks.append(mix(_mark_of(state, card), player))
            if not state.is_tapped(card):
                mana += i64(state.has_type(card, LAND))
                if state.has_type(card, CREATURE):
                    ready += 1
                    which ^= mix(object_code(state, card), 0)
                    power += state.power(card)
            card = state.after(card)
        whose = mix(stage, player)
        marks.append(_pair(whose + 1, ready, power))
        marks.append(_pair(whose + 2, mana, state.count(player, HAND)))
        marks.append(_pair(whose + 3, state.life(player), 0))
        marks.append(_pair(whose + 4, state.count(player, LIBRARY), 0))
        marks.append(
            _pair(whose + 5, state.count(player, BATTLEFIELD), state.count(player, GRAVEYARD))
        )
        if player != seat:
            marks.append(mix(whose, which))
    return marks


def _mark_of(state: State, card: i64) -> i64:
    mark = mix(object_code(state, card), state.traits(card).keywords)
    mark = mix(mark, len(state.traits(card).kit.abilities) << 32 | state.flags(card) & _STATUS)
    host = state.find(state.host(card))
    if host != NOBODY:
        mark = mix(mark, object_code(state, host))
    return _pair(mark, state.power(card), state.toughness(card))


def _pair(kind: i64, first: i64, second: i64) -> i64:
    return mix(kind, max(min(first, i64(_LARGEST)), 0) << 8 | max(min(second, i64(_LARGEST)), 0))
