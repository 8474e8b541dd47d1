"""What a player could pay with: their pool, and the mana abilities that they could activate."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.life import can_pay_life
from apnap.engine.rules.mana_abilities import can_tap, foreseen, is_usable
from apnap.engine.rules.mana_pool import may_spend, restricted_for, rider_effect
from apnap.engine.rules.mana_solver import Source, Yield, solve
from apnap.engine.rules.proposals import applies_to_play
from apnap.engine.state.context import NO_NOTES, PROMISED, SET_ASIDE, Context
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.mana_cost import (
    MOST_OF_A_TYPE,
    ManaCost,
    in_any_mana,
    mana_of,
    total_of,
    types_in,
)
from apnap.engine.state.permissions import AS_ANY_COLOR, AS_ANY_TYPE, AS_IT_IS
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_ACTIVATE_MANA,
    CANT_SPEND_MANA_FROM,
    INCREASING,
    MANA_COST_CHANGE,
    REDUCING,
    SPENDS_AS_ANY_COLOR,
    SPENDS_AS_ANY_TYPE,
    CostRule,
)
from apnap.engine.state.terms import (
    ALL_COLORS,
    BATTLEFIELD,
    COLORLESS,
    CREATURE,
    HAND,
    MANA_TYPES,
    NOBODY,
    count_bits,
)
from apnap.engine.state.words import NEEDS_DECISION, NO_BURDEN, USES_UP_SOURCE

_EVERY_TYPE: Final = (1 << MANA_TYPES) - 1

# What makes a source worth keeping untapped.
_FOR_EACH_COLOR: Final = 2
_FOR_EACH_COLOR_IN_HAND: Final = 1
_FOR_OTHER_ABILITIES: Final = 16
_FOR_BEING_A_CREATURE: Final = 32

_MOST_LIFE_FOR_MANA: Final = 3  # that a printed source asks for


@final
class Purse:
    """Good until the game changes. `capacity` and `types` are upper bounds, found in one pass."""

    def __init__(self, state: State, player: i64) -> None:
        self._state = state
        self.player = player
        self.is_doubtful = False  # a bill was passed that only a rehearsal can vouch for
        self._hurting_sources = 0  # of those that are not plain
        self.capacity = state.pool_total(player)
        self.types = types_in(state.pool(player))
        # In a simple purse every source makes one mana at no cost, and the bounds are exact.
        self.is_simple = not state.restricted_mana() and not state.is_answered(CANT_ACTIVATE_MANA)
        self.may_grow = state.is_answered(
            CANT_ACTIVATE_MANA
        )  # with nothing but the passing of a step
        if self.capacity > MOST_OF_A_TYPE:  # more than one payment can draw on
            self.is_simple = False
        is_changed = state.is_replaced(TAP_FOR_MANA) or state.is_answered(MANA_COST_CHANGE)
        if not self.is_simple or is_changed or state.is_answered(CANT_SPEND_MANA_FROM):
            self.is_simple = False
            self.types = _EVERY_TYPE
        card = state.first(player, BATTLEFIELD)
        while card:
            kit = state.traits(card).kit
            if kit.has_plain_mana and not is_changed:
                if kit.most_mana and can_tap(state, card):
                    self.capacity += kit.most_mana
                    self.types |= kit.mana_types
                    if kit.most_mana > 1 and (len(kit.mana) > 1 or count_bits(kit.mana_types) > 1):
                        self.is_simple = False
            else:
                self._add_unusual(card)
            card = state.after(card)

    def _add_unusual(self, card: i64) -> None:
        self.is_simple = False
        for ability in self._state.traits(card).kit.mana:
            self.may_grow = self.may_grow or ability.condition is not None
        most = 0
        hurts = False
        for way in _yields_of(self._state, self.player, card, None, False, True):
            most = max(most, way.amount)
            hurts = hurts or way.burden != NO_BURDEN
            self.types |= types_in(way.mana)
        self.capacity += most
        self._hurting_sources += int(hurts)

    def may_run_out_of_life(self, cost: ManaCost) -> bool:
        """The life that a source or a Phyrexian symbol takes is checked for each alone."""
        takers = self._hurting_sources
        if cost.flexible or cost.life:  # paid after the mana, when any source may have dealt damage
            takers = self.capacity + len(cost.flexible) + cost.life
        return takers > 1 and self._state.life(self.player) < takers * _MOST_LIFE_FOR_MANA

    def might_pay(self, cost: ManaCost) -> bool:
        return cost.least <= self.capacity and not cost.pip_types & ~self.types

    def can_pay(self, cost: ManaCost, play: Context | None, tapped_for_cost: i64) -> bool:
        if not self.might_pay(cost):
            return False
        if cost.flexible:
            return len(self.payable_ways(cost, play, tapped_for_cost)) > 0
        if not can_pay_life(self._state, self.player, cost.life, play):
            return False
        if cost.least == 0:
            return True
        is_source_free = (
            tapped_for_cost == NOBODY or not self._state.traits(tapped_for_cost).kit.mana
        )
        if self.is_simple and is_source_free and total_of(cost.pips) <= 1:
            if play is None or play.notes is NO_NOTES or not play.notes.refs_of(SET_ASIDE):
                return True
        sources = sources_for(self._state, self.player, play, tapped_for_cost)
        return solve(sources, cost.pips, max(cost.generic, 0)) is not None

    def payable_ways(self, cost: ManaCost, play: Context | None, tapped: i64) -> list[ManaCost]:
        return [way for way in cost.plain_ways() if self.can_pay(way, play, tapped)]


def sources_for(
    state: State, player: i64, play: Context | None, tapped_for_cost: i64
) -> list[Source]:
    """The pool and the permanents that can help pay for `play`, those least worth keeping first."""
    sources: list[Source] = []
    if state.pool_total(player):
        sources.append(Source([Yield(NOBODY, 0, state.pool(player), NO_BURDEN)], -1))
        for pool in restricted_for(state, player, play):
            way = Yield(NOBODY, 0, pool.mana, NO_BURDEN)
            way.is_restricted = pool.spend_only is not None
            sources.insert(0, Source([way], -1))

    colors_in_hand = _colors_in_hand(state, player)
    card = state.first(player, BATTLEFIELD)
    while card:
        kit = state.traits(card).kit
        if kit.mana and not (kit.has_plain_mana and state.is_tapped(card)):
            yields = _yields_of(state, player, card, play, card == tapped_for_cost, False)
            if play is not None and play.notes is not NO_NOTES:
                yields = _unless_promised(state, play, card, yields)
            if yields:
                source = Source(yields, _worth(state, card, yields, colors_in_hand))
                place = len(sources)
                while place > 0 and sources[place - 1].rank > source.rank:
                    place -= 1
                sources.insert(place, source)
        card = state.after(card)
    return sources


def _unless_promised(state: State, play: Context, card: i64, yields: list[Yield]) -> list[Yield]:
    """An object that is to pay another part of the cost must still be there to do so."""
    if state.ref(card) in play.notes.refs_of(SET_ASIDE):
        return []
    if state.ref(card) in play.notes.refs_of(PROMISED):
        return [way for way in yields if way.burden != USES_UP_SOURCE]
    return yields


def _yields_of(
    state: State, player: i64, card: i64, play: Context | None, is_taken: bool, for_anything: bool
) -> list[Yield]:
    yields: list[Yield] = []
    abilities = state.traits(card).kit.mana
    is_ruled = state.is_answered(CANT_ACTIVATE_MANA) or state.is_answered(MANA_COST_CHANGE)
    is_ruled = is_ruled or state.is_answered(CANT_SPEND_MANA_FROM)
    for index in range(len(abilities)):
        ability = abilities[index]
        if ability.burden == NEEDS_DECISION or (is_taken and ability.cost.tap):
            continue
        fixed = ability.fixed
        if ability.is_plain and fixed is not None and not is_ruled:
            if can_tap(state, card):
                for mana in fixed:
                    yields.append(Yield(card, index, mana, ability.burden))
            continue

        ctx = Context(state.ref(card), player, ability)
        if play is not None and play.source == ctx.source and ability.burden == USES_UP_SOURCE:
            continue
        only = ability.spend_only
        if not for_anything and not may_spend(state, ctx, only, play):
            continue
        price = _price_of(state, ctx, ability.cost.mana_cost)
        if not price.flexible and not price.life and is_usable(state, ctx, card, index):
            for mana in ability.adds.alternatives(state, ctx):
                way = Yield(card, index, mana, ability.burden)
                way.is_restricted = only is not None
                way.price = price if price.least else None
                way.has_rider = rider_effect(state, ctx, ability.rider, play) is not None
                yields.insert(0 if way.has_rider else len(yields), way)
    return _as_replaced(state, player, yields) if state.is_replaced(TAP_FOR_MANA) else yields


def _price_of(state: State, play: Context, mana: ManaCost) -> ManaCost:
    """The total mana that a mana ability costs (CR 602.2b)."""
    price = mana
    if state.is_answered(MANA_COST_CHANGE):
        outer = state.propose(play)
        for stage in (INCREASING, REDUCING):
            price = adjusted_by_others(state, play, price, stage)
        state.propose(outer)
    return as_payable(price, freedom_of(state, play)) if price.pips else price


def adjusted_by_others(state: State, play: Context, mana: ManaCost, stage: int) -> ManaCost:
    cost = mana
    for active in state.roster().rule_changes:
        rule = active.ability
        if isinstance(rule, CostRule) and rule.stage() == stage and rule.holds(state, active.ctx):
            cost = adjusted_by(state, rule, active.ctx, play, cost)
    return cost


def adjusted_by(
    state: State, rule: CostRule, ctx: Context, play: Context, mana: ManaCost
) -> ManaCost:
    adjusted = rule.adjusted(state, ctx, play, mana)
    if adjusted.least != mana.least:
        state.note_use(rule)
    return adjusted


def _as_replaced(state: State, player: i64, yields: list[Yield]) -> list[Yield]:
    replaced = []
    for way in yields:
        is_tapping = state.traits(way.card).kit.mana[way.ability].cost.tap
        for mana in foreseen(state, player, way.card, way.mana) if is_tapping else [way.mana]:
            other = Yield(way.card, way.ability, mana, way.burden)
            other.named = way.mana
            other.price = way.price
            other.is_restricted = way.is_restricted
            other.has_rider = way.has_rider
            replaced.append(other)
    return replaced


def freedom_of(state: State, play: Context) -> int:
    """What mana may be spent as, for a spell, an ability or another payment (CR 609.4b)."""
    if applies_to_play(state, SPENDS_AS_ANY_TYPE, play):
        return AS_ANY_TYPE
    return AS_ANY_COLOR if applies_to_play(state, SPENDS_AS_ANY_COLOR, play) else AS_IT_IS


def is_spent_freely(state: State) -> bool:
    return state.is_answered(SPENDS_AS_ANY_COLOR) or state.is_answered(SPENDS_AS_ANY_TYPE)


def as_payable(cost: ManaCost, freedom: int) -> ManaCost:
    if freedom == AS_IT_IS:
        return cost
    return in_any_mana(cost, mana_of(COLORLESS, MOST_OF_A_TYPE) if freedom == AS_ANY_COLOR else 0)


def _colors_in_hand(state: State, player: i64) -> i64:
    colors = 0
    card = state.first(player, HAND)
    while card:
        colors |= state.traits(card).colors
        card = state.after(card)
    return colors


def _worth(state: State, card: i64, yields: list[Yield], colors_in_hand: i64) -> i64:
    colors = 0
    for way in yields:
        if way.has_rider or (way.is_restricted and len(yields) == 1):
            return 0
        colors |= types_in(way.mana) & ALL_COLORS
    traits = state.traits(card)
    return (
        1
        + count_bits(colors) * _FOR_EACH_COLOR
        + count_bits(colors & colors_in_hand) * _FOR_EACH_COLOR_IN_HAND
        + (_FOR_OTHER_ABILITIES if traits.kit.activated else 0)
        + (_FOR_BEING_A_CREATURE if traits.types & CREATURE else 0)
    )
