"""Paying a mana cost: activating mana abilities, then spending the mana (CR 601.2g-h)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import ask, ask_listed, ask_mana, question
from apnap.engine.rules.life import can_pay_life, pay_life
from apnap.engine.rules.mana_abilities import (
    are_activations_watched,
    finish_activation,
    is_usable,
    tap_plainly,
)
from apnap.engine.rules.mana_pool import covers, keeps_books, spend, spendable
from apnap.engine.rules.mana_solver import Source, solve
from apnap.engine.rules.mana_sources import is_mana_ruled, pooled, sources_for
from apnap.engine.rules.permanents import tap
from apnap.engine.rules.pricing import price_of_mana_ability
from apnap.engine.rules.purse import Purse, has_set_aside
from apnap.engine.rules.quick_payment import pay_quickly
from apnap.engine.rules.twins import distinct
from apnap.engine.state.choice import ACTIONS, ACTIVATE_MANA, action
from apnap.engine.state.context import LIFE_FOR_MANA, Context
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.flags import REFRESH
from apnap.engine.state.inputs import STATUS, UNTRACKED
from apnap.engine.state.mana_cost import ManaCost, common_part, count_in, mana_of, total_of
from apnap.engine.state.settings import AUTO_MANA
from apnap.engine.state.state import State
from apnap.engine.state.statics import MANA_COST_CHANGE
from apnap.engine.state.terms import LARGEST_NUMBER, MANA_TYPES, NOBODY
from apnap.engine.state.words import NO_BURDEN, USES_UP_SOURCE
from apnap.engine.state.yields import Yield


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
        spent: i64 = 0
        if _is_unseen(state, player) and state.mana_mode(player) == AUTO_MANA:
            if not has_set_aside(play):
                spent = pay_quickly(state, player, cost, play, tapped_for_cost)
        spent = spent or _tap_and_spend(state, player, cost.pips, generic, play, tapped_for_cost)
        if not spent:
            return False
        if play is not None:
            play.mana_spent = spent
    if not cost.life:
        return True
    if not can_pay_life(state, player, cost.life, play):
        return False
    if play is not None:
        play.notes = play.notes.with_number(LIFE_FOR_MANA, cost.life)
    pay_life(state, player, cost.life)
    return True


def _choose_way(
    state: State, player: i64, ways: list[ManaCost], play: Context | None, tapped: i64
) -> ManaCost:
    """Announce hybrid and Phyrexian symbols (CR 601.2b)."""
    if state.mana_mode(player) != AUTO_MANA:
        names: list[object] = [
            f"{way} and {way.life} life" if way.life else str(way) for way in ways
        ]
        return ways[ask_listed(state, play, player, "way_to_pay", names)]
    for way in ways:
        plan = solve(sources_for(state, player, play, tapped), way.pips, way.generic)
        if way.life == ways[0].life and plan is not None and _is_painless(plan):
            return way
    return ways[0]


def _is_painless(plan: list[Source]) -> bool:
    for source in plan:
        if source.chosen.burden != NO_BURDEN:
            return False
    return True


def _tap_and_spend(
    state: State, player: i64, pips: i64, generic: i64, play: Context | None, tapped: i64
) -> i64:
    """Returns the mana that was spent, or 0 if there was not enough."""
    is_auto = state.mana_mode(player) == AUTO_MANA
    due = total_of(pips) + generic
    while not covers(spendable(state, player, play), pips, generic):
        sources = sources_for(state, player, play, tapped, due if is_auto else i64(LARGEST_NUMBER))
        plan = solve(sources, pips, generic)
        if plan is None:
            return 0
        if not is_auto and not _leaves_no_choice(sources, plan):
            plan = _ask_for_next(state, player, play, sources, plan, pips, generic)
        elif _needs_no_pool(state, player, plan, due):
            return _tap_all_of(state, plan)
        has_progressed = False
        for source in _sacrifices_last(plan):
            if source.card != NOBODY and not covers(spendable(state, player, play), pips, generic):
                if not _use(state, player, source):
                    break  # using an earlier source has put it out of reach, so plan again
                has_progressed = True
        if not has_progressed:
            return 0
    return spend(state, player, play, pips, generic, 0)


def _needs_no_pool(state: State, player: i64, plan: list[Source], due: i64) -> bool:
    """Whether all of its mana is spent at once, with nothing to see it in between."""
    if not _is_unseen(state, player):
        return False
    for source in plan:
        if not state.kit(source.card).mana[source.chosen.ability].is_dependable:
            return False
        due -= source.chosen.amount
    return due == 0


def _is_unseen(state: State, player: i64) -> bool:
    """Whether the pool is empty, and tapping a source for mana can do nothing but that."""
    if state.pool_total(player) or state.roster().inputs & (STATUS | UNTRACKED):
        return False
    return _is_unnoticed(state) and not is_mana_ruled(state) and not state.has_chore(REFRESH)


def _tap_all_of(state: State, plan: list[Source]) -> i64:
    mana: i64 = 0
    for source in plan:
        tap(state, source.card)
        mana += source.chosen.mana
    return mana


def _sacrifices_last(plan: list[Source]) -> list[Source]:
    """Another source may count the permanents. A plan with prices is already in its one order."""
    if _is_painless(plan) or any(each.chosen.price is not None for each in plan):
        return plan
    kept = [each for each in plan if each.chosen.burden != USES_UP_SOURCE]
    return kept + [each for each in plan if each.chosen.burden == USES_UP_SOURCE]


def _use(state: State, player: i64, source: Source) -> bool:
    way = source.chosen
    abilities = state.kit(source.card).mana
    if way.ability >= len(abilities):
        return False
    ability = abilities[way.ability]
    if ability.is_plain and way.burden == NO_BURDEN and way.price is None and _is_unnoticed(state):
        if state.is_tapped(source.card):
            return False
        tap_plainly(state, player, source.card, way.mana)
        return True

    ctx = Context(state.ref(source.card), player, ability)
    if not is_usable(state, ctx, source.card, way.ability):
        return False
    price = way.price
    if price is not None:
        if not covers(spendable(state, player, None), price.pips, price.generic):
            return False
        spend(state, player, None, price.pips, price.generic, source.spare)
    if state.is_answered(MANA_COST_CHANGE):
        life = price_of_mana_ability(state, ctx, ability.cost.mana_cost).life
        if life and not can_pay_life(state, player, life, ctx):
            return False
        pay_life(state, player, life)
    return finish_activation(state, ctx, source.card, way.ability, way)


def _is_unnoticed(state: State) -> bool:
    if state.is_heard(TAP_FOR_MANA) or state.is_replaced(TAP_FOR_MANA):
        return False
    return not keeps_books(state) and not are_activations_watched(state)


def _leaves_no_choice(sources: list[Source], plan: list[Source]) -> bool:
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
    plan: list[Source],
    pips: i64,
    generic: i64,
) -> list[Source]:
    """The player picks one more mana ability, among those that leave the cost payable."""
    pool = spendable(state, player, play)
    plan = [_one_way(source, source.chosen, source.spare) for source in plan]
    planned = {source.card: source.chosen for source in plan}
    offered = distinct(state, play, [each.card for each in sources if each.card != NOBODY])
    helpful: list[Source] = []
    for source in sources:
        for way in source.yields if source.card in offered else []:
            use = _one_way(source, way, 0)
            is_planned = planned.get(source.card) is way and way.price is None
            if is_planned or _helps(sources, source, use, pool, pips, generic):
                helpful.append(use)
    if not helpful:
        return plan
    # Sorted, since the sources' own order depends on the cards in hand.
    actions: list[int] = sorted({_action_of(use) for use in helpful})
    chosen = ask(state, question(play, player, "pay_with", ACTIONS, actions))
    uses = [use for use in helpful if _action_of(use) == chosen]
    amounts: list[int] = list(dict.fromkeys([use.chosen.mana for use in uses]))
    mana = ask_mana(state, play, player, "add_mana", amounts)
    return [use for use in uses if use.chosen.mana == mana][:1]


def _one_way(source: Source, way: Yield, spare: i64) -> Source:
    """A use of a source that later searches leave alone."""
    use = Source(source.card, [way], source.rank)
    use.spare = spare
    return use


def _action_of(use: Source) -> i64:
    return action(ACTIVATE_MANA, use.card, use.chosen.ability)


def _helps(
    sources: list[Source], source: Source, use: Source, pool: i64, pips: i64, generic: i64
) -> bool:
    way = use.chosen
    others = [other for other in sources if other is not source]
    made = pooled(way.mana, way.is_restricted)
    if way.price is not None:
        return _helps_at_its_price([made, *others], use, way.price, pips, generic)
    missing_pips = pips - common_part(pool, pips)
    lacks_generic = total_of(pool) - total_of(pips - missing_pips) < generic
    if not common_part(way.mana, missing_pips) and not lacks_generic and not _has_prices(others):
        return False
    return solve([made, *others], pips, generic) is not None


def _helps_at_its_price(
    sources: list[Source], use: Source, price: ManaCost, pips: i64, generic: i64
) -> bool:
    """The price is due now, from the pool. This sets what paying it must `spare`.

    `sources` begin with the mana that it buys.
    """
    pool = 0
    others = sources[:1]
    for source in sources[1:]:
        if source.card == NOBODY and not source.yields[0].is_restricted:
            pool += source.yields[0].mana
        else:
            others.append(source)
    if not covers(pool, price.pips, price.generic):
        return False
    is_payable = False
    for left in _remainders(pool - price.pips, price.generic, 0):
        if solve([pooled(left), *others], pips, generic) is not None:
            use.spare = common_part(use.spare, left) if is_payable else i64(left)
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
