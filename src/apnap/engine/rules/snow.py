"""Paying a cost with {S} in it, which takes one mana from a snow source (CR 107.4h).

A mana cost holds each {S} as generic mana, and `snow` says how many there are. A game with such a
cost keeps books, so the source of the mana in a pool is known.
"""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.asking import ask, ask_mana, question
from apnap.engine.rules.life import can_pay_life
from apnap.engine.rules.mana_abilities import finish_activation
from apnap.engine.rules.mana_pool import restricted_for, spend_from
from apnap.engine.rules.mana_solver import Source, solve
from apnap.engine.rules.mana_sources import pooled, sources_for
from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.twins import distinct
from apnap.engine.state.choice import ACTIONS, ACTIVATE_MANA, action, card_of
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import ManaCost, count_in, mana_of, total_of
from apnap.engine.state.records import RestrictedMana
from apnap.engine.state.settings import AUTO_MANA
from apnap.engine.state.state import State
from apnap.engine.state.terms import MANA_TYPES, NOBODY, SNOW
from apnap.engine.state.yields import Yield


@final
class _Unit:
    """One mana from the `index`th snow source, when it is used in some way."""

    def __init__(self, index: i64, way: Yield, mana: i64) -> None:
        self.index = index
        self.way = way
        self.mana = mana


@final
class SnowPayment:
    """Good until the game changes."""

    def __init__(self, state: State, play: Context, tapped: i64) -> None:
        self._state = state
        self._play = play
        self._plain = [pooled(state.pool(play.controller))]
        self._snowy: list[Source] = []  # which begins with one for each of the pools
        self._pools: list[RestrictedMana] = []
        for pool in restricted_for(state, play.controller, play):
            source = pooled(pool.mana, pool.spend_only is not None)
            if state.has_type(state.recall(pool.ctx.source), SNOW):
                self._pools.append(pool)
                self._snowy.append(source)
            else:
                self._plain.append(source)
        for source in sources_for(state, play.controller, play, tapped):
            if source.card != NOBODY:
                (self._snowy if state.has_type(source.card, SNOW) else self._plain).append(source)

    def payable_way(self, cost: ManaCost, snow: i64) -> ManaCost | None:
        """What is left besides {S}, for the first way to announce it that can be paid."""
        for way in cost.plain_ways():
            rest = way.with_generic(max(way.generic - snow, 0))
            if can_pay_life(self._state, self._play.controller, way.life, self._play):
                if _can_cover(self._plain, self._snowy, snow, rest):
                    return rest
        return None

    def advance(self, snow: i64, rest: ManaCost) -> i64:
        """Spend one mana on {S} and return it, or else add some and return 0. -1 if stuck."""
        units = [
            unit
            for unit in _units(self._snowy)
            if _can_follow(
                self._plain, _all_but(self._snowy, unit.index), unit.way, unit.mana, snow, rest
            )
        ]
        ready = [unit for unit in units if unit.index < len(self._pools)]
        if ready:
            unit = self._choose_mana(ready, "spend_mana", [each.mana for each in ready])
            spend_from(self._state, self._play, self._pools[unit.index], unit.mana)
            return unit.mana
        return 0 if units and self._activate(self._choose_source(units)) else -1

    def _is_auto(self) -> bool:
        return self._state.mana_mode(self._play.controller) == AUTO_MANA

    def _choose_mana(self, units: list[_Unit], kind: str, amounts: list[int]) -> _Unit:
        if self._is_auto():
            return units[0]
        play = self._play
        chosen = ask_mana(self._state, play, play.controller, kind, sorted(set(amounts)))
        return units[amounts.index(chosen)]

    def _choose_source(self, units: list[_Unit]) -> _Unit:
        state = self._state
        play = self._play
        if self._is_auto():
            return min(units, key=_reluctance)
        cards = [self._snowy[unit.index].card for unit in units]
        offered = distinct(state, play, sorted(set(cards)))
        actions: list[int] = [
            action(ACTIVATE_MANA, cards[n], units[n].way.ability) for n in range(len(units))
        ]
        options = sorted({each for each in actions if card_of(each) in offered})
        chosen = ask(state, question(play, play.controller, "pay_with", ACTIONS, options))
        ways = [units[n] for n in range(len(units)) if actions[n] == chosen]
        return self._choose_mana(ways, "add_mana", [each.way.mana for each in ways])

    def _activate(self, unit: _Unit) -> bool:
        state = self._state
        card = self._snowy[unit.index].card
        way = unit.way
        ctx = Context(state.ref(card), self._play.controller, state.kit(card).mana[way.ability])
        if way.price is not None and not pay_mana(state, ctx.controller, way.price, ctx, card):
            return False
        return finish_activation(state, ctx, card, way.ability, way)


def pay_with_snow(state: State, play: Context, cost: ManaCost, snow: i64, tapped: i64) -> bool:
    rest = SnowPayment(state, play, tapped).payable_way(cost, snow)
    if rest is None:
        return False
    spent: i64 = 0
    while total_of(spent) < snow:
        mana = SnowPayment(state, play, tapped).advance(snow - total_of(spent), rest)
        if mana < 0:
            return False
        spent += mana
    play.mana_spent = 0
    is_paid = pay_mana(state, play.controller, rest, play, tapped)
    play.mana_spent += spent
    return is_paid


def _reluctance(unit: _Unit) -> int:
    return 2 * unit.way.burden + (0 if unit.way.price is None else 1)


def _all_but(sources: list[Source], index: i64) -> list[Source]:
    return sources[:index] + sources[index + 1 :]


def _units(snowy: list[Source]) -> list[_Unit]:
    return [
        _Unit(index, way, mana_of(mana_type, 1))
        for index in range(len(snowy))
        for way in snowy[index].yields
        for mana_type in range(MANA_TYPES)
        if count_in(way.mana, mana_type)
    ]


def _can_cover(plain: list[Source], snowy: list[Source], snow: i64, rest: ManaCost) -> bool:
    most = sum([max([way.amount for way in source.yields]) for source in snowy])
    if most < snow or solve(plain + snowy, rest.pips, rest.generic + snow) is None:
        return False
    if snow == 0:
        return True
    for unit in _units(snowy):  # a source that is passed over need not be tried for a later {S}
        passed, later = snowy[: unit.index], snowy[unit.index + 1 :]
        if _can_follow(plain + passed, later, unit.way, unit.mana, snow, rest):
            return True
    return False


def _can_follow(
    plain: list[Source], snowy: list[Source], way: Yield, spent: i64, snow: i64, rest: ManaCost
) -> bool:
    """Whether all else can be paid once one {S} has been, by some of what a source yields."""
    left = [pooled(way.mana - spent, way.is_restricted), *snowy]
    return _can_cover(plain, left, snow - 1, rest if way.price is None else rest.plus(way.price))
