"""Walking through zones for what passes a sieve, without making a list of the rest."""

from mypy_extensions import i64

from apnap.engine.state.context import Context
from apnap.engine.state.sieve import Sieve, is_on_side
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    ABILITIES,
    BATTLEFIELD,
    LIBRARY,
    NOBODY,
    PLAYERS,
    PLAYERS_ZONES,
    STACK,
    count_bits,
)


def next_match(state: State, ctx: Context, sieve: Sieve, zones: i64, last: i64) -> i64:
    """The first match after `last`, or from the start if that is NOBODY. NOBODY if none is left.

    Players come first, then each zone by seat and from the bottom, and then the stack from the top.
    """
    if state.is_player(last):
        if zones >> PLAYERS & 1:
            for player in range(last + 1, state.player_count):
                if not state.has_lost(player) and sieve.passes(state, ctx, player):
                    return player
        return _in_piles(state, ctx, sieve, zones, LIBRARY, 0)
    zone = state.zone(last)
    if zone == STACK:
        return _on_stack(state, ctx, sieve, zones, state.before(last))
    found = _in_pile(state, ctx, sieve, state.after(last))
    if found:
        return found
    holder = state.controller(last) if zone == BATTLEFIELD else state.owner(last)
    return _in_piles(state, ctx, sieve, zones, zone, holder + 1)


def _in_piles(state: State, ctx: Context, sieve: Sieve, zones: i64, zone: i64, seat: i64) -> i64:
    while (zones & PLAYERS_ZONES) >> zone:
        if zones >> zone & 1:
            for player in range(seat, state.player_count):
                found = _first_in(state, ctx, sieve, zone, player)
                if found:
                    return found
        zone += 1
        seat = 0
    if zones & (1 << STACK | 1 << ABILITIES):
        return _on_stack(state, ctx, sieve, zones, state.top(0, STACK))
    return NOBODY


def _first_in(state: State, ctx: Context, sieve: Sieve, zone: i64, player: i64) -> i64:
    side = sieve.controller if zone == BATTLEFIELD else sieve.owner
    if not is_on_side(side, ctx.controller, player):
        return 0
    return _in_pile(state, ctx, sieve, state.first(player, zone))


def _in_pile(state: State, ctx: Context, sieve: Sieve, card: i64) -> i64:
    while True:
        card = first_admitted(state, ctx.controller, sieve, card)
        if not card or sieve.passes_the_rest(state, ctx, card):
            return card
        card = state.after(card)


def first_admitted(state: State, you: i64, sieve: Sieve, card: i64) -> i64:
    """In its pile, from `card` on, or 0."""
    while True:
        if sieve.types:
            card = state.of_type_from(card, sieve.types)
        if not card or sieve.admits(state, you, card):
            return card
        card = state.after(card)


def _on_stack(state: State, ctx: Context, sieve: Sieve, zones: i64, item: i64) -> i64:
    while item:
        is_wanted = zones >> (ABILITIES if state.is_ability(item) else STACK) & 1 != 0
        if is_wanted and sieve.passes(state, ctx, item):
            return item
        item = state.before(item)
    return NOBODY


def all_matches(state: State, ctx: Context, sieve: Sieve, zones: i64) -> list[int]:
    found: list[int] = []
    if zones == 1 << BATTLEFIELD:  # the same, and quicker
        for player in range(state.player_count):
            card = _first_in(state, ctx, sieve, BATTLEFIELD, player)
            while card:
                found.append(card)
                card = _in_pile(state, ctx, sieve, state.after(card))
        return found
    entity = next_match(state, ctx, sieve, zones, NOBODY)
    while entity != NOBODY:
        found.append(entity)
        entity = next_match(state, ctx, sieve, zones, entity)
    return found


def count_matches(state: State, ctx: Context, sieve: Sieve, zones: i64, enough: i64) -> i64:
    count: i64 = 0
    if zones & PLAYERS_ZONES and not zones & zones - 1:  # the same, and quicker
        zone = count_bits(zones - 1)
        for player in range(state.player_count):
            card = _first_in(state, ctx, sieve, zone, player)
            if card and zone != BATTLEFIELD and sieve.tests_only_whose():
                count += state.count(player, zone)
                card = 0
            while card and count < enough:
                count += 1
                card = _in_pile(state, ctx, sieve, state.after(card))
        return count
    entity: i64 = NOBODY
    while count < enough:
        entity = next_match(state, ctx, sieve, zones, entity)
        if entity == NOBODY:
            break
        count += 1
    return count
