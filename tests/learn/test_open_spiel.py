import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import apnap
from apnap.learn import observe, spiel_game
from support.games import starter_decks

SMALL = {"max_objects": 12, "max_options": 3}


def played(game, actions, seed=0):
    state, chance = game.new_initial_state(), random.Random(seed)
    while len(state.history()) < actions and not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
    return state


def test_open_spiel_accepts_it():
    game = spiel_game(["red_burn", "white_weenie"], **SMALL)
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
    short = spiel_game(max_steps=15, **SMALL)
    pyspiel.random_sim_test(short, num_sims=2, serialize=True, verbose=False)


def test_a_game_is_stored_as_text_whatever_its_decks_are_called(tmp_path):
    path = tmp_path / "burn (a=1, b|c).dck"
    starter_decks(3)[0].save(path)
    game = spiel_game([[path, "blue_tempo"], "green_stompy"], mulligans=False, first_player=1)
    for copy in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert str(played(copy, 30)) == str(played(game, 30))
    assert played(game, 5).current_player() == 1


def test_its_tensor_is_the_observation_and_its_actions_are_the_options():
    state = played(spiel_game(), 40)
    seen = observe(state.game, max_objects=128, max_options=32)
    flat = np.concatenate([array.ravel() for array in seen.values()])
    np.testing.assert_array_equal(state.observation_tensor(), flat)
    labels = [state.action_to_string(action) for action in state.legal_actions()]
    assert labels == [str(option) for option in state.game.choice.options]


def test_returns_follow_the_game_and_a_limit_is_told_from_a_draw():
    state = played(spiel_game(), 10_000)
    assert state.returns()[state.game.outcome.winner] == 1
    assert state.reason == "life"
    for options, reason in [({"turn_limit": 2}, "turn_limit"), ({"max_steps": 3}, "step_limit")]:
        state = played(spiel_game(**options), 10_000)
        assert (state.returns(), state.reason) == ([0, 0], reason)


def test_an_illegal_action_raises_and_changes_nothing():
    state = played(spiel_game(), 5)
    before = str(state), state.history()
    with pytest.raises(apnap.Illegal):
        state.apply_action(31)
    assert (str(state), state.history()) == before


@pytest.mark.parametrize("actions", [7, 30, 55])
def test_a_resampled_state_is_the_same_to_that_player_alone(actions):
    state = played(spiel_game(**SMALL), actions)
    for player in (0, 1):
        other = state.resample_from_infostate(player, random.Random(1).random)
        assert other.information_state_string(player) == state.information_state_string(player)
        assert other.observation_tensor(player) == state.observation_tensor(player)
        assert other.game.digest() != state.game.digest()


def test_open_spiels_own_algorithms_run_on_it():
    game = spiel_game(max_steps=40, **SMALL)
    state, chance = played(game, 20), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, chance), 1.4, 8, random_state=chance
    )
    assert bot.step(state) in state.legal_actions()
    step = rl_environment.Environment(game).reset()
    assert len(step.observations["info_state"][0]) == game.observation_tensor_size()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decks": starter_decks()}, "name or path"),
        ({"decks": ["red_burn"] * 3}, "two decks"),
        ({"turnlimit": 3}, "turn_limit"),
        ({"turn_limit": "3"}, "of type int"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(apnap.InvalidInput, match=message):
        spiel_game(**options)
