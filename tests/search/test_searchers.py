"""The agents `mcts` and `alphabeta`."""

import numpy as np
import pytest

import apnap
from apnap.agents.benchmark import mid_game
from apnap.agents.match import play_to_the_end
from apnap.agents.roster import start_agent
from apnap.agents.search.alphabeta import AlphaBeta
from apnap.agents.search.evaluating import STANDARD, win_chance
from apnap.agents.search.leaves import Judge
from apnap.agents.search.minimax import Minimax
from support.games import labels, position, starter_decks, take, write_position

SEARCHERS = [
    "mcts:iterations=300",
    "mcts:iterations=300,turns=0",
    "mcts:iterations=300,leaves=playout",
    "mcts:iterations=300,leaves=random",
    "alphabeta:depth=5",
]
LIBRARIES = "\n".join(f"p{seat}library=" + ";".join(["Plains"] * 12) for seat in (0, 1))
# The heuristic spends its burn on the creatures, and dies.
RACE = f"""
    p0life=1
    p0hand=Lightning Bolt;Shock
    p0battlefield=Mountain;Mountain
    p1life=5
    p1battlefield=Grizzly Bears;Hill Giant;Craw Wurm
    {LIBRARIES}
"""


def winner(game, *names):
    play_to_the_end(game, [start_agent(name, seat, seat) for seat, name in enumerate(names)])
    return game.outcome.winner


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_search_finds_a_win_that_the_heuristic_misses(tmp_path, name):
    assert winner(position(tmp_path, RACE), "heuristic", "heuristic") == 1
    assert winner(position(tmp_path, RACE), name, "heuristic") == 0


@pytest.mark.parametrize("name", ["mcts:iterations=20", "alphabeta:depth=3,nodes=40,worlds=2"])
@pytest.mark.parametrize("seats", [2, 3])
def test_a_seed_reproduces_a_game(name, seats):
    games = [apnap.Game(starter_decks(*range(seats)), 4, turn_limit=12) for _ in range(2)]
    for game in games:
        winner(game, *[name] * seats)
    assert games[0].digest() == games[1].digest()


@pytest.mark.parametrize("seed", range(6))
def test_stopping_early_changes_no_move_and_the_game_is_left_alone(seed):
    game = mid_game(starter_decks(seed, seed + 1), seed)
    before = game.digest()
    analysis = apnap.MCTS(200, seed=seed).analyse(game)
    assert apnap.MCTS(200, seed=seed).choose(game) == analysis.index
    assert game.digest() == before
    assert (analysis.nodes, sum(analysis.policy)) == (200, pytest.approx(1))
    assert analysis.policy[analysis.index] == max(analysis.policy)
    assert analysis.value == analysis.values[analysis.index]


def test_alpha_beta_gives_the_values_of_a_full_search_in_fewer_nodes():
    pruned = full = hits = 0
    for seed in range(12):
        game = mid_game(starter_decks(seed, seed + 1), seed)
        seat, expected = game.choice.player, []
        search = AlphaBeta(game.clone()._timeline, Judge(seat, STANDARD, 0), lambda: False)
        for option in game.choice.options:
            after = game.clone()
            after.choose(option.index)
            minimax = Minimax(after._timeline, seat)
            expected.append(win_chance(minimax.value(6)))
            full += minimax.states
        search.option_values(4, 10**6)  # which leaves entries of other depths in the table
        assert search.option_values(7, 10**6) == expected
        pruned, hits = pruned + search.nodes, hits + search.table_hits
    assert hits > 0
    assert pruned < full / 2


def test_budgets_are_kept():
    game = mid_game(starter_decks(), 1)
    assert apnap.AlphaBeta(50, nodes=300).analyse(game).nodes == 300
    assert 0 <= apnap.AlphaBeta(50, nodes=1).choose(game) < len(game.choice.options)
    assert apnap.MCTS(1_000_000, seconds=0).analyse(game).nodes < 100
    assert apnap.AlphaBeta(50, seconds=0).analyse(game).nodes == 0


def test_temperature_draws_moves_by_their_visits():
    game = mid_game(starter_decks(), 1)
    moves = {apnap.MCTS(20, temperature=2, seed=seed).choose(game) for seed in range(20)}
    assert len(moves) > 1


def test_a_model_is_asked_in_batches_and_its_values_decide(tmp_path):
    game = position(tmp_path, "p0hand=Shock;Forest\np0battlefield=Mountain\n" + LIBRARIES)
    take(game, "Cast Shock")
    sizes = []

    def loves_pain(games):
        sizes.append(len(games))
        is_hurt = [each.view(0).to_dict()["players"][0]["life"] < 20 for each in games]
        seats = [each.choice.player for each in games]
        return None, [
            0.9 if hurt == (s == 0) else 0.1 for hurt, s in zip(is_hurt, seats, strict=True)
        ]

    analysis = apnap.MCTS(64, model=loves_pain, batch=8, exploration=2).analyse(game)
    assert labels(game)[analysis.index] == "Player 0 (you)"
    assert analysis.value > 0.6
    assert sizes == [1] + [8] * 8


def test_a_model_without_values_keeps_to_the_horizon():
    turns = set()

    def only_looks(games):
        turns.update(game.turn for game in games)
        return None, None

    game = mid_game(starter_decks(), 1)
    apnap.MCTS(200, model=only_looks, turns=1).analyse(game)
    assert turns == {game.turn}


@pytest.mark.parametrize("agent", [apnap.MCTS(100), apnap.AlphaBeta()])
def test_leaving_a_game_that_the_others_draw_is_a_loss(tmp_path, agent):
    text = "p0life=2\np0hand=Shock\np0battlefield=Mountain\np2library=Plains\n" + LIBRARIES
    path = write_position(tmp_path, text)
    game = apnap.Game.from_puzzle(path, apnap.Cards.starter(), turn_limit=2)
    take(game, "Cast Shock")
    assert agent.analyse(game).values == pytest.approx([0, 1 / 3, 1 / 3])


def test_a_models_policy_leads_the_search(tmp_path):
    game = position(tmp_path, "p0hand=Forest;Island;Swamp\n" + LIBRARIES)
    for wanted in range(4):
        padded = [100 if index == wanted else 1 for index in range(50)]
        agent = apnap.MCTS(40, model=lambda games, p=padded: ([p] * len(games), [0.5] * len(games)))
        assert agent.choose(game) == wanted


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "must return"),
        (([], None), "gave 0 for 1 games"),
        (([[1]], None), "1 weights for"),
        (([[0] * 50], None), "not all 0"),
        ((np.ones(1), np.ones((1, 32))), "must return"),
        ((None, [-1]), "from 0 to 1"),
        ((None, [float("nan")]), "from 0 to 1"),
    ],
)
def test_a_models_bad_answer_is_named(answer, cause):
    with pytest.raises(apnap.InvalidInput, match=cause):
        apnap.MCTS(model=lambda games: answer).choose(mid_game(starter_decks(), 1))


def test_a_name_can_give_a_model(tmp_path, monkeypatch):
    (tmp_path / "sure.py").write_text("def of_it(games):\n    return None, [1] * len(games)\n")
    monkeypatch.syspath_prepend(tmp_path)
    agent = start_agent("mcts:model=sure:of_it,iterations=1", 0, 0)
    assert agent.analyse(position(tmp_path, "p0hand=Forest;Shock\n" + LIBRARIES)).value in (0, 1)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mtcs", "did you mean 'mcts'"),
        ("mcts:iteration=5", "did you mean 'iterations'"),
        ("mcts:iterations", "as iterations=VALUE"),
        ("mcts:iterations=1,iterations=2", "once"),
        ("mcts:iterations=0", "must be from 1 to"),
        ("mcts:iterations=many", "whole number"),
        ("mcts:seconds=1" + "0" * 400, "from 0 to"),
        ("mcts:decks=" + "x" * 300, "neither a file nor"),
        ("mcts:noise=nan", "from 0 to 1"),
        ("mcts:leaves=playouts", "did you mean 'playout'"),
        ("mcts:model=json:nothing", "no function"),
        ("mcts:decks=no_such_deck", "neither a file nor"),
        ("alphabeta:iterations=5", "it has depth"),
        ("heuristic:depth=2", "has no settings"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(apnap.InvalidInput, match=cause):
        start_agent(name, 0, 0)


@pytest.mark.parametrize("agent", [apnap.MCTS, apnap.AlphaBeta])
def test_a_finished_game_has_no_move(agent):
    game = apnap.Game(starter_decks(), 1)
    game.playout(1)
    with pytest.raises(apnap.Illegal, match="over"):
        agent().choose(game)
