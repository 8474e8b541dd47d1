import sys
from pathlib import Path

import pytest

import apnap
from apnap.api.starter import deck_names

AGENTS = """
import apnap

class Last(apnap.Agent):
    def start(self, seat, seed):
        self.seat = seat

    def choose(self, game):
        assert game.choice.player == self.seat
        print("thinking")
        index = 0 if game.choice.kind == "mulligan" else len(game.choice.options) - 1
        game.choose(0)
        return index

class Faulty:
    def choose(self, game):
        return 0 if game.turn < 3 else 1 // 0

class Mute:
    pass
"""


@pytest.fixture
def own_agents(tmp_path):
    (tmp_path / "my_agents.py").write_text(AGENTS)
    yield
    sys.modules.pop("my_agents", None)


def test_results_do_not_depend_on_the_number_of_jobs(run):
    arguments = ["sim", "--games", 6, "--p0", "random", "--p1", "random", "--json"]
    alone, shared, other = (
        run(*arguments, *more).result | {"cpu_seconds": 0}
        for more in (["--jobs", 1], ["--jobs", 2], ["--seed", 1])
    )
    assert alone == shared
    assert alone["turns"] != other["turns"]
    assert (sum(alone["wins"]) + alone["draws"], alone["errors"]) == (6, 0)
    for rate, (low, high) in zip(alone["win_rates"], alone["intervals"], strict=True):
        assert low <= rate <= high


def test_agents_go_with_the_decks_in_order(run):
    deck = deck_names()[0]
    for agents, wins in ((["heuristic", "first"], [2, 0]), (["first", "heuristic"], [0, 2])):
        answer = run("sim", deck, "--games", 2, "--p0", agents[0], "--p1", agents[1], "--json")
        assert (answer.status, answer.result["wins"]) == (0, wins)


def test_the_decks_take_turns_to_go_first(run, tmp_path):
    (tmp_path / "lands.dck").write_text("[Main]\n9 Forest\n")  # Whoever draws first runs out first.
    answer = run("sim", "lands.dck", "--games", 4, "--p0", "first", "--p1", "first", "--json")
    assert (answer.result["wins"], answer.result["endings"]) == ([2, 2], {"empty_library": 4})


def test_a_game_at_the_turn_limit_is_a_draw(run):
    answer = run("sim", "--games", 2, "--turn-limit", 2, "--json")
    assert (answer.result["draws"], answer.result["turns"]) == (2, 4)
    assert answer.verdict["limits"]["turn_limit"] == 2


@pytest.mark.usefixtures("own_agents")
def test_ones_own_agent_plays_in_workers_and_may_print(run):
    answer = run("sim", "--games", 2, "--jobs", 2, "--p1", "my_agents:Last", "--json")
    assert (answer.status, answer.result["errors"]) == (0, 0)
    assert "thinking" in answer.err


@pytest.mark.usefixtures("own_agents")
def test_a_game_that_raises_is_an_error_and_leaves_a_replay(run):
    answer = run("sim", "--games", 2, "--p0", "my_agents:Faulty", "--json")
    result = answer.result
    assert (answer.status, result["errors"], result["draws"], result["wins"]) == (1, 2, 0, [0, 0])
    for failure in result["failures"]:
        assert failure["error"].startswith("ZeroDivisionError")
        game = apnap.Game.load(failure["replay"])
        assert (failure["agents"][game.choice.player], game.turn >= 3) == ("my_agents:Faulty", True)


@pytest.mark.usefixtures("own_agents")
@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("randon", "did you mean 'random'"),
        ("no_such_module:Last", "No module named 'no_such_module'"),
        ("my_agents.py:Last", "without .py"),
        ("my_agents:Lost", "did you mean 'Last'"),
        ("my_agents:Mute", "no method choose"),
    ],
)
def test_an_agent_that_cannot_be_loaded_is_invalid_input(run, agent, cause):
    answer = run("sim", "--p0", agent)
    assert (answer.status, cause in answer.err) == (2, True)


def test_an_unsupported_deck_is_refused_by_card(run, tmp_path, forge_res):
    (tmp_path / "d.dck").write_text("[Main]\n1 Shahrazad\n9 Plains\n")
    answer = run("sim", "d.dck", "--forge", forge_res, "--json")
    assert (answer.status, list(answer.result["unsupported"])) == (3, ["Shahrazad"])


def test_a_model_that_departs_from_paper_is_in_the_limits(run, tmp_path):
    (tmp_path / "cards.json").write_text(
        '{"format": "apnap-cards", "version": 1,'
        ' "cards": [{"name": "Odd Land", "types": ["land"], "limits": ["It is never flipped."]}]}'
    )
    (tmp_path / "d.dck").write_text("[Main]\n9 Odd Land\n")
    answer = run("sim", "d.dck", "--cards", "cards.json", "--games", 1, "--json")
    assert answer.verdict["limits"]["card_models"] == {"Odd Land": ["It is never flipped."]}


def test_a_loss_of_each_side_is_named_for_review(run):
    options = "sim", "red_burn", "--p0", "first", "--games", 2, "--replays", "my games"
    (loss,) = run(*options, "--json").result["losses"]
    assert (loss["deck"], loss["agent"]) == ("Red Burn", "first")
    assert apnap.Game.load(loss["replay"]).outcome.winner == 1 - loss["seat"]
    assert f"apnap review '{loss['replay']}' --seat {loss['seat']}\n" in run(*options).out
    losses = run("sim", "red_burn", "blue_tempo", "--games", 8, "--replays", "b", "--json")
    assert [each["deck"] for each in losses.result["losses"]] == ["Red Burn", "Blue Tempo"]
    for each in losses.result["losses"]:
        assert apnap.Game.load(each["replay"]).outcome.winner == 1 - each["seat"]


@pytest.mark.parametrize("command", [("sim", "--games", 1), ("play",), ("deck", "stats")])
def test_a_deck_too_short_for_a_hand_gets_a_warning(run, command):
    for size, is_short in ((6, True), (7, False)):
        Path("short.txt").write_text(f"{size} Mountain")
        assert ("too few for an opening hand" in run(*command, "short.txt").err) == is_short
