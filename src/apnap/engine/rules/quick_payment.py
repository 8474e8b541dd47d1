"""Paying the commonest costs without a search. It taps just what the solver would."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from apnap.engine.rules.mana_abilities import can_tap
from apnap.engine.rules.mana_sources import hand_colors, worth_keeping
from apnap.engine.rules.permanents import tap
from apnap.engine.state.context import Context
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import ManaCost, mana_of, total_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import ALL_COLORS, BATTLEFIELD, count_bits
from apnap.engine.state.words import NO_BURDEN

_CARD_BITS: Final = 16
_TYPE_BITS: Final = 8


def pay_quickly(state: State, player: i64, cost: ManaCost, tapped_for_cost: i64) -> i64:
    """Returns the mana that was spent, or 0 with nothing done if this is a case for the solver.

    It takes a cost whose pips are of one type, where all mana that comes without a burden comes
    one at a time. The cheapest sources for the pips then never stand in the way of the rest.
    """
    if cost.pip_types & cost.pip_types - 1:
        return 0
    ranked = _ranked_sources(state, player, tapped_for_cost)
    pips = total_of(cost.pips)
    able: i64 = 0
    for source in ranked:
        able += i64(_types_of(source) & cost.pip_types != 0)
    if able < pips or len(ranked) < cost.least:
        return 0
    spent = cost.pips
    for index in range(len(ranked)):
        if pips and _types_of(ranked[index]) & cost.pip_types:
            pips -= 1
            tap(state, _card_of(ranked[index]))
            ranked[index] = 0
    generic = cost.generic
    for source in ranked:
        if source and generic > 0:
            generic -= 1
            tap(state, _card_of(source))
            spent += mana_of(_first_type_of(source), 1)
    return spent


def _ranked_sources(state: State, player: i64, tapped_for_cost: i64) -> vec[i64]:
    """Those least worth keeping first, each packed into a number. None if any is not so simple."""
    ranked = vec[i64](capacity=state.count(player, BATTLEFIELD))
    in_hand = hand_colors(state, player)
    card = state.first(player, BATTLEFIELD)
    while card:
        kit = state.kit(card)
        if kit.makes_mana and not (kit.needs_tap_for_mana and state.is_tapped(card)):
            if kit.is_uneven_source:
                return vec[i64]()
            made = _mana_of(state, card, kit) if card != tapped_for_cost else i64(0)
            if made:
                rank = worth_keeping(state, card, made & ALL_COLORS, in_hand)
                ranked = _inserted(ranked, (rank << _CARD_BITS | card) << 2 * _TYPE_BITS | made)
        card = state.after(card)
    return ranked


def _mana_of(state: State, card: i64, kit: Kit) -> i64:
    """The types that it can make without a burden, with the first of them above that bit set."""
    made: i64 = 0
    if can_tap(state, card):
        for way in kit.all_yields:
            if way.burden == NO_BURDEN:
                ability = kit.mana[way.ability]
                if ability.is_plain or ability.holds(
                    state, Context(state.ref(card), state.controller(card), ability)
                ):
                    made |= way.types if made else way.types << _TYPE_BITS | way.types
    return made


def _inserted(ranked: vec[i64], source: i64) -> vec[i64]:
    place = len(ranked)
    ranked = append(ranked, source)
    while place > 0 and _rank_of(ranked[place - 1]) > _rank_of(source):
        ranked[place] = ranked[place - 1]
        place -= 1
    ranked[place] = source
    return ranked


def _types_of(source: i64) -> i64:
    return source & (1 << _TYPE_BITS) - 1


def _first_type_of(source: i64) -> i64:
    return count_bits(_types_of(source >> _TYPE_BITS) - 1)


def _card_of(source: i64) -> i64:
    return source >> 2 * _TYPE_BITS & (1 << _CARD_BITS) - 1


def _rank_of(source: i64) -> i64:
    return source >> 2 * _TYPE_BITS + _CARD_BITS
