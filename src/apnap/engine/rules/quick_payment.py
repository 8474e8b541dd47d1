"""Paying the commonest costs without a search. It taps just what the solver would."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from apnap.engine.rules.mana_abilities import can_tap, is_met, varying_unit
from apnap.engine.rules.mana_sources import hand_colors, ways_of, worth_keeping, worth_of
from apnap.engine.rules.permanents import is_held_back, tap
from apnap.engine.state.context import Context
from apnap.engine.state.event import TAP
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import PLENTY, ManaCost, count_in, mana_of, total_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import ALL_COLORS, BATTLEFIELD, count_bits
from apnap.engine.state.words import NO_BURDEN
from apnap.engine.state.yields import Yield

# Where the parts of a source are in the number that stands for it.
_TYPES: Final = 0
_FIRST_TYPE: Final = 10
_AMOUNT: Final = 20
_CARD: Final = 30
_RANK: Final = 46
_PART: Final = (1 << 10) - 1


def pay_quickly(
    state: State, player: i64, cost: ManaCost, play: Context | None, tapped_for_cost: i64
) -> i64:
    """Returns the mana that was spent, or 0 with nothing done if this is a case for the solver.

    It follows the solver's first line: the cheapest source for each pip in turn, and then the
    cheapest that leave nothing over for the rest.
    """
    ranked = _ranked_sources(state, player, play, tapped_for_cost)
    if len(ranked) < total_of(cost.pips):
        return 0
    # Each source that is taken moves up behind those taken before.
    taken: i64 = 0
    pips = cost.pips
    mana_type: i64 = 0
    while pips:
        while not count_in(pips, mana_type):
            mana_type += 1
        place = taken
        while place < len(ranked) and not _part(ranked[place], _TYPES) >> mana_type & 1:
            place += 1
        if place == len(ranked) or _part(ranked[place], _AMOUNT) > 1:
            return 0
        _move_up(ranked, place, taken)
        taken += 1
        pips -= mana_of(mana_type, 1)
    generic = cost.generic
    spent = cost.pips
    for place in range(taken, len(ranked)):
        amount = _part(ranked[place], _AMOUNT)
        if amount <= generic:
            generic -= amount
            spent += mana_of(count_bits(_part(ranked[place], _FIRST_TYPE) - 1), amount)
            _move_up(ranked, place, taken)
            taken += 1
    if generic > 0:
        return 0
    _tap_the_first(state, player, ranked, taken)
    return spent


def _tap_the_first(state: State, player: i64, ranked: vec[i64], count: i64) -> None:
    """If they are basic sources that nothing watches, the player's means need no new survey."""
    means = state.known_means(player)
    is_known = means is not None and means.most != PLENTY
    fixed: i64 = 0
    flexible: i64 = 0
    for place in range(count):
        card = ranked[place] >> _CARD & (1 << _RANK - _CARD) - 1
        kit = state.kit(card)
        is_known = is_known and kit.is_basic_source and not state.is_heard_of(TAP, card)
        if kit.one_of_each & kit.one_of_each - 1:
            flexible += kit.one_of_each
        else:
            fixed += kit.one_of_each
        tap(state, card)
    if is_known and means is not None:
        state.keep_means(player, means.without(count, fixed, flexible))


def _move_up(ranked: vec[i64], place: i64, to: i64) -> None:
    source = ranked[place]
    while place > to:
        ranked[place] = ranked[place - 1]
        place -= 1
    ranked[to] = source


def _ranked_sources(
    state: State, player: i64, play: Context | None, tapped_for_cost: i64
) -> vec[i64]:
    """Those least worth keeping first, each packed into a number. None if any is not so simple."""
    ranked = vec[i64](capacity=state.count(player, BATTLEFIELD))
    in_hand = hand_colors(state, player)
    card = state.first(player, BATTLEFIELD)
    while card:
        kit = state.kit(card)
        if kit.makes_mana and not (kit.needs_tap_for_mana and state.is_tapped(card)):
            if kit.is_uneven_source and not kit.has_varying_unit:
                source = _uneven_source(state, card, play, card == tapped_for_cost, in_hand)
            elif card == tapped_for_cost:
                source = 0
            else:
                source = (
                    _unit_of(state, card) if kit.has_varying_unit else _mana_of(state, card, kit)
                )
                if source > 0:
                    source |= worth_keeping(state, card, source & ALL_COLORS, in_hand) << _RANK
            if source < 0:
                return vec[i64]()
            if source:
                ranked = _inserted(ranked, source | card << _CARD)
        card = state.after(card)
    return ranked


def _uneven_source(
    state: State, card: i64, play: Context | None, is_taken: bool, in_hand: i64
) -> i64:
    """Its parts and rank if all that it makes for this play unburdened is one mana. Or 0, or -1."""
    ways = ways_of(state, state.controller(card), card, play, is_taken, False)
    made: i64 = 0
    for way in ways:
        if way.burden == NO_BURDEN:
            if way.amount > 1 or not state.kit(card).mana[way.ability].is_dependable:
                return -1
            made = _with_way(made, way)
        elif way.price is not None:
            return -1
    return made | worth_of(state, card, ways, in_hand) << _RANK if made else i64(0)


def _mana_of(state: State, card: i64, kit: Kit) -> i64:
    """The parts that say what it can make without a burden, or 0."""
    made: i64 = 0
    if kit.is_basic_source:
        if not is_held_back(state, card):
            made = 1 << _AMOUNT | kit.all_yields[0].types << _FIRST_TYPE | kit.mana_types
    elif can_tap(state, card):
        for way in kit.all_yields:
            if way.burden == NO_BURDEN and is_met(state, card, kit.mana[way.ability]):
                made = _with_way(made, way)
    return made


def _with_way(made: i64, way: Yield) -> i64:
    """The first way gives a source its amount, and the type that it pays generic mana with."""
    if made:
        return made | way.types
    return way.amount << _AMOUNT | way.types << _FIRST_TYPE | way.types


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
