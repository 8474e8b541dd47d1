"""Each quick way to an answer gives what the long way does."""

import random
import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import apnap
from apnap.agents.benchmark import new_game
from apnap.engine.mechanics import filters as f
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, YOU
from apnap.engine.rules.finding import all_matches, count_matches
from apnap.engine.rules.mana_solver import solve
from apnap.engine.rules.mana_sources import sources_for
from apnap.engine.rules.quick_payment import pay_quickly
from apnap.engine.rules.surveying import means_of
from apnap.engine.state.context import Context
from apnap.engine.state.flags import TAPPED
from apnap.engine.state.mana_cost import parse_cost
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, NOBODY
from apnap.proof.monitor.caches import check_characteristics, check_idle_players
from support.games import random_walk, starter_decks, take, write_position
from support.table import Table, creature

SCRIPTS = Path(__file__).parents[2] / "scripts"
CARDS = apnap.Cards.starter(SCRIPTS / "training_cards.json")
SOURCES = [
    *("Plains", "Island", "Forest", "Tundra", "Adarkar Wastes", "Sol Ring", "Black Lotus"),
    *("Birds of Paradise", "Mishra's Factory", "Mill Pond", "Guild Hall", "Mirror Pool"),
]
boards = st.lists(st.sampled_from(SOURCES), max_size=7)
costs = st.builds(
    lambda generic, pips: parse_cost("".join(f"{{{each}}}" for each in [generic, *pips])),
    st.integers(0, 4),
    st.lists(st.sampled_from("WUGC"), max_size=3),
)


def state_with(names):
    table = Table(CARDS, library=0)
    table.put("Counterspell", zone="hand")
    for name in names:
        table.put(name)
    return table.state


def bounds(means):
    return means.capacity, means.most, means.sure, means.fixed, means.flexible, list(means.actors)


@settings(max_examples=400)
@given(boards, costs)
def test_a_quick_payment_taps_what_the_solver_would(names, cost):
    state = state_with(names)
    plan = solve(sources_for(state, 0, None, NOBODY), cost.pips, cost.generic)
    means_of(state, 0)
    spent = pay_quickly(state, 0, cost, None, NOBODY)
    tapped = sorted(state.flagged_permanents(TAPPED))
    if spent:
        assert tapped == sorted(source.card for source in plan)
        assert spent == sum(source.chosen.mana for source in plan)
    else:
        assert tapped == []
    left = bounds(means_of(state, 0))
    state.forget_all_means()
    assert left == bounds(means_of(state, 0))


def test_pips_of_several_colours_are_paid_quickly():
    state = state_with(["Tundra", "Island", "Plains", "Sol Ring"])
    assert pay_quickly(state, 0, parse_cost("{2}{W}{U}"), None, NOBODY)
    names = {state.traits(card).name for card in state.flagged_permanents(TAPPED)}
    assert names == {"Island", "Plains", "Sol Ring"}


@settings(max_examples=400)
@given(boards, costs)
def test_the_bounds_on_a_players_mana_enclose_the_solver(names, cost):
    state = state_with(names)
    means = means_of(state, 0)
    is_payable = solve(sources_for(state, 0, None, NOBODY), cost.pips, cost.generic) is not None
    assert means.surely_pays(cost, 0) <= is_payable <= means.might_pay(cost)


LEAVES = [
    *(f.IsType((name,)) for name in ("creature", "land", "artifact")),
    *(f.IsSubtype(name) for name in ("Goblin", "Elf", "Island")),
    *(f.IsColor((name,)) for name in ("red", "green")),
    *(f.ControlledBy(YOU), f.ControlledBy(OPPONENTS), f.OwnedBy(YOU)),
    *(f.Among(SOURCE), f.HasKeyword("flying"), f.InZone(("graveyard",))),
]
filters = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.one_of(
        inner.map(f.Not),
        *(st.lists(inner, min_size=1, max_size=3).map(tuple).map(k) for k in (f.AllOf, f.AnyOf)),
    ),
    max_leaves=6,
)


def holds(wanted, *arguments):
    if isinstance(wanted, f.Not):
        return not holds(wanted.filter, *arguments)
    if isinstance(wanted, (f.AllOf, f.AnyOf)):
        join = all if isinstance(wanted, f.AllOf) else any
        return join(holds(each, *arguments) for each in wanted.filters)
    return wanted.matches(*arguments)


@pytest.fixture(scope="module")
def mixed_board():
    table = Table(CARDS, library=0)
    names = ["Raging Goblin", "Llanowar Elves", "Ornithopter", "Tundra", "Forest", "Sol Ring"]
    for seat in range(2):
        for zone in ("battlefield", "graveyard"):
            for card in [*names, creature(1, 1, "changeling")]:
                table.put(card, seat, zone)
    return table.state


@settings(max_examples=600)
@given(filters, st.sampled_from([BATTLEFIELD, GRAVEYARD]))
def test_a_sieve_passes_what_its_filter_means(mixed_board, wanted, zone):
    state = mixed_board
    ctx = Context(state.ref(state.first(0, BATTLEFIELD)), 0, None)
    cards = state.cards(0, zone) + state.cards(1, zone)
    expected = [card for card in cards if holds(wanted, state, ctx, card)]
    assert all_matches(state, ctx, Sieve(wanted), 1 << zone) == expected
    assert count_matches(state, ctx, Sieve(wanted), 1 << zone, 100) == len(expected)


def test_a_land_that_is_animated_after_a_boost_keeps_it_and_meets_the_anthem(tmp_path):
    path = write_position(
        tmp_path,
        """p0battlefield=Mishra's Factory;Glorious Anthem;Forest;Forest;Forest
        p0hand=Giant Growth""",
    )
    game = apnap.Game.from_puzzle(path, CARDS, stops="all")
    state = game._timeline.state
    factory = state.first(0, BATTLEFIELD)
    sizes = []
    for play in ("Activate", "Cast", "Activate"):
        take(game, play, "Pass", "Pass")
        sizes.append(state.power(factory))
    assert sizes == [3, 6, 6]


@pytest.mark.parametrize("seed", range(6))
def test_what_is_kept_is_right_at_every_choice_with_the_training_cards(seed):
    mixed_deck = runpy.run_path(str(SCRIPTS / "train_profile.py"))["mixed_deck"]
    chance = random.Random(seed)
    game = new_game([mixed_deck(chance), mixed_deck(chance)], seed)
    for choice in random_walk(game, seed, 250):
        if choice.kind == "priority":
            check_characteristics(game._timeline.state)
            check_idle_players(game._timeline.state)
    assert game.turn > 3


@pytest.mark.parametrize("seed", range(6))
def test_a_playout_is_the_game_that_its_moves_give_when_stepped(seed):
    game = new_game(starter_decks(seed, seed + 1), seed)
    game.playout(seed)
    end = game.digest()
    last = game._timeline.last.index
    game.undo()  # which plays all the others again, one at a time
    game.choose(last)
    assert game.digest() == end
