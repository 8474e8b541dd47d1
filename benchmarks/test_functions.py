"""Micro-benchmarks of the functions that a game spends its time in, on two starter decks.

pytest benchmarks --benchmark-timer=time.process_time
"""

import pytest

import apnap
from apnap.agents.benchmark import mid_game, new_game
from apnap.agents.search.evaluating import evaluate
from apnap.engine.rules.actions import list_actions
from apnap.engine.rules.layers import relayer
from apnap.engine.rules.mana_solver import solve
from apnap.engine.rules.mana_sources import sources_for
from apnap.engine.rules.state_based import perform_state_based_actions
from apnap.engine.state.flags import STATE_CHECKS
from apnap.engine.state.mana_cost import parse_cost
from apnap.engine.state.state import State

BOARD = """[state]
p0hand=Lightning Helix;Counterspell;Serra Angel;Mountain;Doom Blade
p0battlefield=Tundra;Adarkar Wastes;City of Brass;Island;Mishra's Factory;Sol Ring;Glorious Anthem;\
Savannah Lions;White Knight;Icy Manipulator
p1battlefield=Forest;Forest;Llanowar Elves;Elvish Archdruid;Grizzly Bears
"""


@pytest.fixture(scope="module")
def decks() -> list[apnap.Deck]:
    cards = apnap.Cards.starter()
    return [apnap.Deck.load(name, cards) for name in ("white_weenie", "green_stompy")]


@pytest.fixture
def game(decks) -> apnap.Game:
    return mid_game(decks, 0)


@pytest.fixture
def state(tmp_path) -> State:
    path = tmp_path / "board.pzl"
    path.write_text(BOARD)
    state = apnap.Game.from_puzzle(path, apnap.Cards.starter())._timeline.state
    state.is_journaling = False
    return state


def test_setting_up(benchmark, decks):
    assert benchmark(new_game, decks, 0).choice is not None


def test_clone(benchmark, game):
    assert benchmark(game.clone).digest() == game.digest()


def test_choose_and_undo(benchmark, game):
    before = game.digest()
    benchmark(lambda: (game.choose(0), game.undo()))
    assert game.digest() == before


def test_determinize(benchmark, game):
    assert benchmark(game.determinize, 0, 1).turn == game.turn


def test_clone_and_play_out(benchmark, game):
    assert benchmark(lambda: game.clone().playout(1)).reason == "life"


def test_listing_actions(benchmark, state):
    assert len(benchmark(list_actions, state, 0)) > 5


def test_solving_for_mana(benchmark, state):
    cost = parse_cost("{2}{W}{U}{B}")
    plan = benchmark(lambda: solve(sources_for(state, 0, None, -1), cost.pips, cost.generic))
    assert sum(source.chosen.amount for source in plan) >= cost.least


def test_a_whole_pass_through_the_layers(benchmark, state):
    benchmark(relayer, state)
    assert len(state.roster().altered) == 3


def test_state_based_actions(benchmark, state):
    def check():
        state.add_chore(STATE_CHECKS)
        return perform_state_based_actions(state)

    assert not benchmark(check)


def test_evaluation(benchmark, state):
    assert benchmark(evaluate, state, 0) > 0 > evaluate(state, 1)
