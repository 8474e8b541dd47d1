"""The solver against a search that simply tries every order of every source."""

import functools

from hypothesis import given, settings
from hypothesis import strategies as st

from apnap.engine.rules.mana_solver import Source, solve
from apnap.engine.state.mana_cost import ManaCost, parse_mana
from apnap.engine.state.yields import Yield

letters = st.text("WUB", min_size=1, max_size=2).map(lambda text: "".join(sorted(text)))
prices = st.sampled_from([None, None, None, ("", 1), ("", 2), ("W", 0)])
ways = st.tuples(letters, st.integers(0, 2), prices)
boards = st.lists(st.lists(ways, min_size=1, max_size=3).map(tuple), max_size=5).map(tuple)
costs = st.tuples(st.text("WUB", max_size=4), st.integers(0, 3))


def pools_after_paying(pool, pips, generic):
    for pip in pips:
        if pip not in pool:
            return set()
        pool = pool.replace(pip, "", 1)
    pools = {pool}
    for _ in range(generic):
        pools = {left.replace(letter, "", 1) for left in pools for letter in left}
    return pools


@functools.cache
def is_payable(board, pool, cost, heaviest):
    if pools_after_paying(pool, *cost):
        return True
    return any(
        is_payable(board[:index] + board[index + 1 :], "".join(sorted(left + mana)), cost, heaviest)
        for index, source in enumerate(board)
        for mana, burden, price in source
        if burden <= heaviest
        for left in pools_after_paying(pool, *(price or ("", 0)))
    )


def sources_of(board):
    sources = []
    for card, source in enumerate(board):
        yields = []
        for ability, (mana, burden, price) in enumerate(source):
            way = Yield(ability, parse_mana(mana), burden)
            if price:
                way.price = ManaCost(price[1], parse_mana(price[0]) if price[0] else 0)
            yields.append(way)
        sources.append(Source(card, yields, card))
    return sources


@settings(max_examples=1500)
@given(boards, costs)
def test_a_plan_is_found_exactly_when_one_exists_and_with_the_least_burden(board, cost):
    pips, generic = cost
    plan = solve(sources_of(board), parse_mana(pips) if pips else 0, generic)
    least = next((each for each in range(3) if is_payable(board, "", cost, each)), None)
    if plan is None:
        assert least is None
        return
    assert max([use.chosen.burden for use in plan], default=0) == least
    assert len({way.card for way in plan}) == len(plan)
    pools = {""}
    for way in plan:
        mana, _, price = board[way.card][way.chosen.ability]
        pools = {
            left + mana for pool in pools for left in pools_after_paying(pool, *(price or ("", 0)))
        }
    assert any(pools_after_paying(pool, *cost) for pool in pools)


def test_a_large_yield_spares_the_small_ones():
    board = ((("W", 0, None),), (("UU", 0, None),))
    assert [way.card for way in solve(sources_of(board), 0, 2)] == [1]
    assert [way.card for way in solve(sources_of(board), 0, 1)] == [0]


def test_a_thousand_sources_pay_a_cost_of_a_thousand():
    board = ((("W", 0, None),),) * 1000
    assert len(solve(sources_of(board), parse_mana("WW"), 998)) == 1000
    assert solve(sources_of(board), parse_mana("WW"), 999) is None
