"""Paying a mana cost: activating mana abilities, then spending the mana (CR 601.2g-h)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import ask, ask_listed, ask_mana, question
from apnap.engine.rules.life import can_pay_life, lose_life
from apnap.engine.rules.mana_abilities import (
    are_activations_watched,
    finish_activation,
    is_usable,
    tap_plainly,
)
from apnap.engine.rules.mana_pool import covers, keeps_books, spend, spendable
from apnap.engine.rules.mana_solver import Source, Yield, solve
from apnap.engine.rules.purse import Purse, sources_for
from apnap.engine.rules.twins import Twins
from apnap.engine.state.choice import ACTIONS, ACTIVATE_MANA, action, card_of, index_in
from apnap.engine.state.context import LIFE_FOR_MANA, Context
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.mana_cost import ManaCost, common_part, count_in, mana_of, total_of
from apnap.engine.state.settings import AUTO_MANA
from apnap.engine.state.state import State
from apnap.engine.state.terms import MANA_TYPES, NOBODY
from apnap.engine.state.words import NO_BURDEN, USES_UP_SOURCE


def pay_mana(
    state: State, player: i64, cost: ManaCost, play: Context | None, tapped_for_cost: i64
) -> bool:
    """Says whether it was paid. If not, the caller reverses what was done on the way."""
    if cost.flexible:
        ways = Purse(state, player).payable_ways(cost, play, tapped_for_cost)
        if not ways:
            return False
        cost = _choose_way(state, player, ways, play, tapped_for_cost)
    generic = max(cost.generic, 0)
    if cost.least:
        if not _fill_pool(state, player, cost.pips, generic, play, tapped_for_cost):
            return False
        spent = spend(state, player, play, cost.pips, generic, 0)
        if play is not None:
            play.mana_spent = spent
    if not can_pay_life(state, player, cost.life, play):
        return False
    if cost.life and play is not None:
        play.notes = play.notes.with_number(LIFE_FOR_MANA, cost.life)
    lose_life(state, player, cost.life)
    return True


def _choose_way(
    state: State, player: i64, ways: list[ManaCost], play: Context | None, tapped: i64
) -> ManaCost:
    """Announce hybrid and Phyrexian symbols (CR 601.2b)."""
    if state.settings.mana_mode != AUTO_MANA:
        names: list[object] = [
            f"{way} and {way.life} life" if way.life else str(way) for way in ways
        ]
        return ways[ask_listed(state, play, player, "way_to_pay", names)]
    for way in ways:
        plan = solve(sources_for(state, player, play, tapped), way.pips, way.generic)
        if way.life == ways[0].life and plan is not None and _is_painless(plan):
            return way
    return ways[0]


def _is_painless(plan: list[Yield]) -> bool:
    for way in plan:
        if way.burden != NO_BURDEN:
            return False
    return True


def _fill_pool(
    state: State, player: i64, pips: i64, generic: i64, play: Context | None, tapped: i64
) -> bool:
    while not covers(spendable(state, player, play), pips, generic):
        sources = sources_for(state, player, play, tapped)
        plan = solve(sources, pips, generic)
        if plan is None:
            return False
        if state.settings.mana_mode != AUTO_MANA and not _leaves_no_choice(sources, plan):
            plan = _ask_for_next(state, player, play, sources, plan, pips, generic)
        has_progressed = False
        for way in _sacrifices_last(plan):
            if way.card != NOBODY and not covers(spendable(state, player, play), pips, generic):
                if not _use(state, player, way):
                    break  # using an earlier source has put it out of reach, so plan again
                has_progressed = True
        if not has_progressed:
            return False
    return True


def _sacrifices_last(plan: list[Yield]) -> list[Yield]:
    """Another source may count the permanents. A plan with prices is already in its one order."""
    if _is_painless(plan) or any(way.price is not None for way in plan):
        return plan
    kept = [way for way in plan if way.burden != USES_UP_SOURCE]
    return kept + [way for way in plan if way.burden == USES_UP_SOURCE]


def _use(state: State, player: i64, way: Yield) -> bool:
    abilities = state.traits(way.card).kit.mana
    if way.ability >= len(abilities):
        return False
    ability = abilities[way.ability]
    if ability.is_plain and ability.effect is None and way.price is None and _is_unnoticed(state):
        if state.is_tapped(way.card):
            return False
        tap_plainly(state, player, way.card, way.mana)
        return True

    ctx = Context(state.ref(way.card), player, ability)
    if not is_usable(state, ctx, way.card, way.ability):
        return False
    price = way.price
    if price is not None:
        if not covers(spendable(state, player, None), price.pips, price.generic):
            return False
        spend(state, player, None, price.pips, price.generic, way.spare)
    return finish_activation(state, ctx, way.card, way.ability, way.named)


def _is_unnoticed(state: State) -> bool:
    if state.is_heard(TAP_FOR_MANA) or state.is_replaced(TAP_FOR_MANA):
        return False
    return not keeps_books(state) and not are_activations_watched(state)


def _leaves_no_choice(sources: list[Source], plan: list[Yield]) -> bool:
    """Whether every source is needed, and none has a way that would leave anything different."""
    if len(plan) < len(sources):
        return False
    for source in sources:
        for way in source.yields:
            if (way.burden != NO_BURDEN or way.has_rider) and len(source.yields) > 1:
                return False
            if way.amount > 1 and len(source.yields) > 1:
                return False
    return True


def _ask_for_next(
    state: State,
    player: i64,
    play: Context | None,
    sources: list[Source],
    plan: list[Yield],
    pips: i64,
    generic: i64,
) -> list[Yield]:
    """The player picks one more mana ability, among those that leave the cost payable."""
    pool = spendable(state, player, play)
    helpful: list[Yield] = []
    twins = Twins(state, play)
    for source in sources:
        if source.yields[0].card != NOBODY and twins.is_new(source.yields[0].card):
            for way in source.yields:
                if (way in plan and way.price is None) or _helps(
                    sources, source, way, pool, pips, generic
                ):
                    helpful.append(way)
    if not helpful:
        return plan

    actions: list[int] = []
    for way in helpful:
        if action(ACTIVATE_MANA, way.card, way.ability) not in actions:
            actions.append(action(ACTIVATE_MANA, way.card, way.ability))
    actions.sort()  # the sources' own order depends on the cards in hand
    chosen = ask(state, question(play, player, "pay_with", ACTIONS, actions))
    ways = [w for w in helpful if w.card == card_of(chosen) and w.ability == index_in(chosen)]
    mana = ask_mana(state, play, player, "add_mana", list(dict.fromkeys(w.mana for w in ways)))
    picked = [way for way in ways if way.mana == mana][:1]
    for source in sources:
        if picked[0] in source.yields and picked[0].price is not None:
            _helps(sources, source, picked[0], pool, pips, generic)  # later searches reset `spare`
    return picked


def _helps(
    sources: list[Source], source: Source, way: Yield, pool: i64, pips: i64, generic: i64
) -> bool:
    others = [other for other in sources if other is not source]
    made = Yield(NOBODY, 0, way.mana, NO_BURDEN)
    made.is_restricted = way.is_restricted
    if way.price is not None:
        return _helps_at_its_price([Source([made], -1), *others], way, way.price, pips, generic)
    missing_pips = pips - common_part(pool, pips)
    lacks_generic = total_of(pool) - total_of(pips - missing_pips) < generic
    if not common_part(way.mana, missing_pips) and not lacks_generic and not _has_prices(others):
        return False
    return solve([Source([made], -1), *others], pips, generic) is not None


def _helps_at_its_price(
    sources: list[Source], way: Yield, price: ManaCost, pips: i64, generic: i64
) -> bool:
    """The price is due now, from the pool. This sets what paying it must `spare`.

    `sources` begin with the mana that it buys.
    """
    pool = 0
    others = sources[:1]
    for source in sources[1:]:
        if source.yields[0].card == NOBODY and not source.yields[0].is_restricted:
            pool += source.yields[0].mana
        else:
            others.append(source)
    if not covers(pool, price.pips, price.generic):
        return False
    is_payable = False
    for left in _remainders(pool - price.pips, price.generic, 0):
        if (
            solve([Source([Yield(NOBODY, 0, left, NO_BURDEN)], -1), *others], pips, generic)
            is not None
        ):
            way.spare = common_part(way.spare, left) if is_payable else left
            is_payable = True
    return is_payable


def _remainders(pool: i64, count: i64, first_type: i64) -> list[int]:
    """What can be left of a pool after spending `count` mana, none of it of an earlier type."""
    if count == 0:
        return [pool]
    found: list[int] = []
    for mana_type in range(first_type, MANA_TYPES):
        if count_in(pool, mana_type):
            found += _remainders(pool - mana_of(mana_type, 1), count - 1, mana_type)
    return found


def _has_prices(sources: list[Source]) -> bool:
    for source in sources:
        for way in source.yields:
            if way.price is not None:
                return True
    return False
