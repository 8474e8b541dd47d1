"""The sources that can help a player pay, in the form that the solver takes."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.life import can_pay_life
from apnap.engine.rules.mana_abilities import can_tap, foreseen, is_met, is_usable
from apnap.engine.rules.mana_pool import may_spend, restricted_for, rider_effect
from apnap.engine.rules.mana_solver import Source
from apnap.engine.rules.pricing import price_of_mana_ability
from apnap.engine.state.context import NO_NOTES, PROMISED, SET_ASIDE, Context
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ACTIVATES_AS_IF_HASTY,
    CANT_ACTIVATE_MANA,
    CANT_SPEND_MANA_FROM,
    MANA_COST_CHANGE,
)
from apnap.engine.state.terms import (
    ALL_COLORS,
    BATTLEFIELD,
    CREATURE,
    HAND,
    LARGEST_NUMBER,
    NOBODY,
    count_bits,
)
from apnap.engine.state.words import HURTS, NEEDS_DECISION, NO_BURDEN, USES_UP_SOURCE
from apnap.engine.state.yields import Yield

# What makes a source worth keeping untapped.
_FOR_EACH_COLOR: Final = 2
_FOR_EACH_COLOR_IN_HAND: Final = 1
_FOR_OTHER_ABILITIES: Final = 16
_FOR_BEING_A_CREATURE: Final = 32

_MOST_IN_A_MASK: Final = 60
_NO_YIELDS: Final[list[Yield]] = []


def is_mana_ruled(state: State) -> bool:
    """Whether some effect bears on what mana abilities cost or make, or on using them."""
    return (
        state.is_answered(CANT_ACTIVATE_MANA)
        or state.is_answered(MANA_COST_CHANGE)
        or state.is_answered(CANT_SPEND_MANA_FROM)
        or state.is_answered(ACTIVATES_AS_IF_HASTY)
        or state.is_replaced(TAP_FOR_MANA)
    )


def pooled(mana: i64, is_restricted: bool = False) -> Source:
    way = Yield(0, mana, NO_BURDEN)
    way.is_restricted = is_restricted
    return Source(NOBODY, [way], -1)


def sources_for(
    state: State,
    player: i64,
    play: Context | None,
    tapped_for_cost: i64,
    enough: i64 = LARGEST_NUMBER,
) -> list[Source]:
    """The pool and the permanents that can help pay for `play`, those least worth keeping first.

    Of like sources, only `enough` are listed, unless some source has a price for them to pay.
    """
    sources: list[Source] = []
    if state.pool_total(player):
        sources.append(pooled(state.pool(player)))
        for pool in restricted_for(state, player, play):
            sources.insert(0, pooled(pool.mana, pool.spend_only is not None))
    colors_in_hand = hand_colors(state, player)
    is_ruled = is_mana_ruled(state)
    card = state.first(player, BATTLEFIELD)
    while card:
        kit = state.kit(card)
        if kit.makes_mana and not (kit.needs_tap_for_mana and state.is_tapped(card)):
            if kit.has_priced_mana or is_ruled:
                if enough != LARGEST_NUMBER:
                    return sources_for(state, player, play, tapped_for_cost)
            yields = ways_of(state, player, card, play, card == tapped_for_cost, is_ruled)
            if yields:
                _rank(sources, card, yields, worth_of(state, card, yields, colors_in_hand), enough)
        card = state.after(card)
    return sources


def _rank(sources: list[Source], card: i64, yields: list[Yield], rank: i64, enough: i64) -> None:
    place: i64 = len(sources)
    while place > 0 and sources[place - 1].rank > rank:
        place -= 1
    if enough <= place:
        alike: i64 = 0
        for index in range(place):
            if sources[index].yields is yields and sources[index].rank == rank:
                alike += 1
        if alike >= enough:
            return
    if place == len(sources):
        sources.append(Source(card, yields, rank))
    else:
        sources.insert(place, Source(card, yields, rank))


def ways_of(
    state: State, player: i64, card: i64, play: Context | None, is_taken: bool, is_ruled: bool
) -> list[Yield]:
    kit = state.kit(card)
    if is_ruled or not kit.has_fixed_mana or len(kit.mana) > _MOST_IN_A_MASK:
        yields = yields_of(state, player, card, play, is_taken, False)
    elif kit.has_plain_mana:
        yields = kit.all_yields if not is_taken and can_tap(state, card) else _NO_YIELDS
    else:
        usable: i64 = 0
        for index in range(i64(len(kit.mana))):
            if _serves(state, player, card, index, play, is_taken, False):
                usable |= 1 << index
        yields = kit.all_yields if usable + 1 == 1 << len(kit.mana) else kit.yields(usable)
    if play is not None and play.notes is not NO_NOTES:
        return _unless_promised(state, play, card, yields)
    return yields


def _serves(
    state: State,
    player: i64,
    card: i64,
    index: i64,
    play: Context | None,
    is_taken: bool,
    for_anything: bool,
) -> bool:
    """Whether a mana ability can be activated towards `play`, its price apart."""
    ability = state.kit(card).mana[index]
    if ability.burden == NEEDS_DECISION or (is_taken and ability.cost.tap):
        return False
    if (ability.is_plain or ability.is_dependable) and not is_mana_ruled(state):
        return can_tap(state, card) and is_met(state, card, ability)
    if play is not None and play.source == state.ref(card) and ability.burden == USES_UP_SOURCE:
        return False
    ctx = Context(state.ref(card), player, ability)
    if not for_anything and not may_spend(state, ctx, ability.spend_only, play):
        return False
    return is_usable(state, ctx, card, index)


def yields_of(
    state: State, player: i64, card: i64, play: Context | None, is_taken: bool, for_anything: bool
) -> list[Yield]:
    """Worked out afresh, for a source whose mana or price can vary."""
    yields: list[Yield] = []
    abilities = state.kit(card).mana
    for index in range(len(abilities)):
        if not _serves(state, player, card, index, play, is_taken, for_anything):
            continue
        ability = abilities[index]
        ctx = Context(state.ref(card), player, ability)
        price = price_of_mana_ability(state, ctx, ability.cost.mana_cost)
        if price.flexible or (price.life and not can_pay_life(state, player, price.life, ctx)):
            continue
        has_rider = rider_effect(state, ctx, ability.rider, play) is not None
        for mana in ability.fixed or ability.adds.alternatives(state, ctx):
            way = Yield(index, mana, max(ability.burden, HURTS) if price.life else ability.burden)
            way.is_restricted = ability.spend_only is not None
            way.price = price if price.least else None
            way.has_rider = has_rider
            yields.insert(0 if has_rider else len(yields), way)
    return _as_replaced(state, player, card, yields) if state.is_replaced(TAP_FOR_MANA) else yields


def _unless_promised(state: State, play: Context, card: i64, yields: list[Yield]) -> list[Yield]:
    """An object that is to pay another part of the cost must still be there to do so."""
    if state.ref(card) in play.notes.refs_of(SET_ASIDE):
        return []
    if state.ref(card) in play.notes.refs_of(PROMISED):
        return [way for way in yields if way.burden != USES_UP_SOURCE]
    return yields


def _as_replaced(state: State, player: i64, card: i64, yields: list[Yield]) -> list[Yield]:
    replaced = []
    for way in yields:
        is_tapping = state.kit(card).mana[way.ability].cost.tap
        for mana in foreseen(state, player, card, way.mana) if is_tapping else [way.mana]:
            other = Yield(way.ability, mana, way.burden)
            other.named = way.mana
            other.price = way.price
            other.is_restricted = way.is_restricted
            other.has_rider = way.has_rider
            replaced.append(other)
    return replaced


def hand_colors(state: State, player: i64) -> i64:
    colors: i64 = 0
    card = state.first(player, HAND)
    while card:
        colors |= state.traits(card).colors
        card = state.after(card)
    return colors


def worth_of(state: State, card: i64, yields: list[Yield], colors_in_hand: i64) -> i64:
    colors: i64 = 0
    for way in yields:
        if way.has_rider or (way.is_restricted and len(yields) == 1):
            return 0
        colors |= way.types & ALL_COLORS
    return worth_keeping(state, card, colors, colors_in_hand)


def worth_keeping(state: State, card: i64, colors: i64, colors_in_hand: i64) -> i64:
    """Of a source that can make these colours."""
    traits = state.traits(card)
    return (
        1
        + count_bits(colors) * _FOR_EACH_COLOR
        + count_bits(colors & colors_in_hand) * _FOR_EACH_COLOR_IN_HAND
        + (_FOR_OTHER_ABILITIES if traits.kit.activated else 0)
        + (_FOR_BEING_A_CREATURE if traits.types & CREATURE else 0)
    )
