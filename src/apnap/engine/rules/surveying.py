"""Taking stock of a player's means."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from apnap.engine.rules.mana_abilities import can_tap, is_met, varying_unit
from apnap.engine.rules.mana_sources import is_mana_ruled, yields_of
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.state.abilities import ManaAbility
from apnap.engine.state.frames import DOWN, USUAL
from apnap.engine.state.inputs import BOARD, EVERY_INPUT
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import MOST_OF_A_TYPE, PLENTY, common_part, one_of_each, total_of
from apnap.engine.state.means import Means
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD
from apnap.engine.state.words import NEEDS_DECISION, NO_BURDEN

_USUAL_ACTORS: Final = 8


def means_of(state: State, player: i64) -> Means:
    means = state.known_means(player)
    if means is None:
        means = _survey(state, player)
        if means.can_be_kept:
            state.keep_means(player, means)
    return means


def _survey(state: State, player: i64) -> Means:
    means = Means()
    is_ruled = is_mana_ruled(state)
    if state.pool_total(player):
        means.capacity = state.pool_total(player)
        means.most = means.fixed = state.pool(player)
        means.sure = total_of(means.fixed)
    is_pool_special = means.sure != means.capacity
    card = state.first(player, BATTLEFIELD)
    while card:
        traits = state.traits(card)
        kit = traits.kit
        if kit.action_zones >> BATTLEFIELD & 1 or traits.face != USUAL:
            actors = means.actors if len(means.actors) else vec[i64](capacity=_USUAL_ACTORS)
            means.actors = append(actors, card)
            price = i64(0) if traits.face == DOWN else kit.least_quick_price
            means.least_quick_price = min(means.least_quick_price, price)
        if kit.makes_mana and not (kit.needs_tap_for_mana and state.is_tapped(card)):
            if kit.is_basic_source and not is_ruled:
                if not is_held_back(state, card):
                    means.capacity += 1
                    means.most += kit.one_of_each
                    _add_unit(means, kit.one_of_each)
            elif is_ruled or not _add_steady(state, means, card, kit):
                _add_varying(state, means, card, is_ruled)
        card = state.after(card)
    if is_ruled:
        means.can_be_kept = False
    if is_ruled or is_pool_special:
        means.is_simple = False
        means.most = PLENTY
        means.inputs = EVERY_INPUT
    if means.capacity > MOST_OF_A_TYPE:  # too much to count by types
        means.is_simple = False
        means.most = PLENTY
        means.sure = means.fixed = means.flexible = 0
    return means


def _add_steady(state: State, means: Means, card: i64, kit: Kit) -> bool:
    """Says whether the source is one whose mana depends on nothing but the board."""
    may_tap = can_tap(state, card)
    most: i64 = 0
    most_of_each: i64 = 0
    units: i64 = 0  # one of each type that it can surely make one of
    lump: i64 = 0  # or more that it can surely make
    hurts = False
    for ability in kit.mana:
        if ability.burden == NEEDS_DECISION or (ability.cost.tap and not may_tap):
            continue
        if not ability.is_plain:
            if ability.fixed is None or ability.inputs & ~BOARD:
                return False
            if not ability.zone_bits >> BATTLEFIELD & 1 or not _holds(state, means, card, ability):
                continue
            means.inputs |= ability.use_inputs
            means.is_simple = means.is_simple and ability.is_dependable
            hurts = hurts or ability.burden != NO_BURDEN
        most = max(most, ability.most)
        most_of_each += ability.most_of_each - common_part(most_of_each, ability.most_of_each)
        if ability.is_dependable and ability.most == 1:
            units |= ability.most_of_each
        elif ability.is_dependable and not ability.has_choice:
            lump = ability.most_of_each
    means.capacity += most
    means.only_for_spells += most if kit.pays_only_for_spells else i64(0)
    means.most += most_of_each
    means.hurting_sources += 1 if hurts else 0
    if most > 1 and (len(kit.mana) > 1 or kit.mana_types & kit.mana_types - 1):
        means.is_simple = False
    if lump:
        means.sure += total_of(lump)
        means.fixed += lump
    elif units:
        _add_unit(means, units)
    return True


def _add_unit(means: Means, choices: i64) -> None:
    means.sure += 1
    if choices & choices - 1:
        means.flexible += choices
    else:
        means.fixed += choices


def _holds(state: State, means: Means, card: i64, ability: ManaAbility) -> bool:
    means.reads_board = means.reads_board or ability.condition is not None
    return is_met(state, card, ability)


def _add_varying(state: State, means: Means, card: i64, is_ruled: bool) -> None:
    types = i64(-1) if is_ruled else varying_unit(state, card)
    if types >= 0:
        means.reads_board = True
        if types and can_tap(state, card):
            means.capacity += 1
            means.most += one_of_each(types)
            _add_unit(means, one_of_each(types))
        return
    most: i64 = 0
    most_of_each: i64 = 0
    hurts = False
    for way in yields_of(state, state.controller(card), card, None, False, True):
        most = max(most, way.amount)
        most_of_each += way.mana - common_part(most_of_each, way.mana)
        hurts = hurts or way.burden != NO_BURDEN
    means.capacity += most
    means.most += most_of_each
    means.hurting_sources += 1 if hurts else 0
    means.is_simple = means.can_be_kept = False
