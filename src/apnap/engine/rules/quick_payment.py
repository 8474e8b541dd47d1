"""Paying the commonest costs without a search. It taps just what the solver would."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from apnap.engine.rules.mana_abilities import can_tap, varying_unit
from apnap.engine.rules.mana_sources import hand_colors, worth_keeping
from apnap.engine.rules.permanents import is_held_back, tap
from apnap.engine.state.context import Context
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import ManaCost, mana_of, total_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import ALL_COLORS, BATTLEFIELD, count_bits
from apnap.engine.state.words import NO_BURDEN

# Where the parts of a source are in the number that stands for it.
_TYPES: Final = 0
_FIRST_TYPE: Final = 10
_AMOUNT: Final = 20
_CARD: Final = 30
_RANK: Final = 46
_PART: Final = (1 << 10) - 1

_MOST_SOURCES: Final = 60


def pay_quickly(state: State, player: i64, cost: ManaCost, tapped_for_cost: i64) -> i64:
    """Returns the mana that was spent, or 0 with nothing done if this is a case for the solver.

    It takes a cost whose pips are of one type and come one from a source, if nothing is left over.
    The cheapest sources for the pips then never stand in the way of the rest.
    """
    if cost.pip_types & cost.pip_types - 1:
        return 0
    ranked = _ranked_sources(state, player, tapped_for_cost)
    if len(ranked) > _MOST_SOURCES:
        return 0
    pips = total_of(cost.pips)
    for_pips: i64 = 0  # a bit set of places in the ranking
    for place in range(len(ranked)):
        if pips and _part(ranked[place], _TYPES) & cost.pip_types:
            if _part(ranked[place], _AMOUNT) > 1:
                return 0
            pips -= 1
            for_pips |= 1 << place
    generic = cost.generic
    spent = cost.pips
    for_generic: i64 = 0
    for place in range(len(ranked)):
        amount = _part(ranked[place], _AMOUNT)
        if amount <= generic and not for_pips >> place & 1:
            generic -= amount
            for_generic |= 1 << place
            spent += mana_of(count_bits(_part(ranked[place], _FIRST_TYPE) - 1), amount)
    if pips or generic > 0:
        return 0
    _tap(state, ranked, for_pips)
    _tap(state, ranked, for_generic)
    return spent


def _tap(state: State, ranked: vec[i64], places: i64) -> None:
    place: i64 = 0
    while places >> place:
        if places >> place & 1:
            tap(state, ranked[place] >> _CARD & (1 << _RANK - _CARD) - 1)
        place += 1


def _ranked_sources(state: State, player: i64, tapped_for_cost: i64) -> vec[i64]:
    """Those least worth keeping first, each packed into a number. None if any is not so simple."""
    ranked = vec[i64](capacity=state.count(player, BATTLEFIELD))
    in_hand = hand_colors(state, player)
    card = state.first(player, BATTLEFIELD)
    while card:
        kit = state.kit(card)
        if kit.makes_mana and not (kit.needs_tap_for_mana and state.is_tapped(card)):
            made = _unit_of(state, card) if kit.is_uneven_source else _mana_of(state, card, kit)
            if made < 0:
                return vec[i64]()
            if made and card != tapped_for_cost:
                rank = worth_keeping(state, card, made & ALL_COLORS, in_hand)
                ranked = _inserted(ranked, rank << _RANK | card << _CARD | made)
        card = state.after(card)
    return ranked


def _mana_of(state: State, card: i64, kit: Kit) -> i64:
    """The parts that say what it can make without a burden, or 0."""
    made: i64 = 0
    if kit.is_basic_source:
        if not is_held_back(state, card):
            made = 1 << _AMOUNT | kit.all_yields[0].types << _FIRST_TYPE | kit.mana_types
    elif can_tap(state, card):
        for way in kit.all_yields:
            if way.burden == NO_BURDEN:
                ability = kit.mana[way.ability]
                if ability.is_plain or ability.holds(
                    state, Context(state.ref(card), state.controller(card), ability)
                ):
                    made |= (
                        way.types
                        if made
                        else way.amount << _AMOUNT | way.types << _FIRST_TYPE | way.types
                    )
    return made


def _unit_of(state: State, card: i64) -> i64:
    """The same for a source whose mana varies, or -1 if that is not one mana."""
    types = varying_unit(state, card)
    if types <= 0 or not can_tap(state, card):
        return min(types, 0)
    return 1 << _AMOUNT | (types & -types) << _FIRST_TYPE | types


def _inserted(ranked: vec[i64], source: i64) -> vec[i64]:
    place = len(ranked)
    ranked = append(ranked, source)
    while place > 0 and ranked[place - 1] >> _RANK > source >> _RANK:
        ranked[place] = ranked[place - 1]
        place -= 1
    ranked[place] = source
    return ranked


def _part(source: i64, start: i64) -> i64:
    return source >> start & _PART
