import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

import apnap
from apnap.api.starter import deck_path
from apnap.learn import AECEnv, GymEnv, VectorEnv, observe
from support.observing import any_action, assert_same, rows

SMALL = {"max_objects": 24, "max_options": 3}
STARTER = apnap.Cards.starter()


class Last(apnap.Agent):
    def choose(self, game):
        return game.choice.options[-1]


class Cheat(apnap.Agent):
    def choose(self, game):
        return 0 if game.turn < 3 else 99


def episode(env, seed, pick=any_action):
    """Yields the first observation and then what each step returns."""
    chance = random.Random(seed)
    step = env.reset(seed=seed)[0], 0.0, False, False, {}
    yield step
    while not (step[2] or step[3]):
        step = env.step(pick(step[0]["action_mask"], chance))
        yield step


def ending(env, seed, pick=any_action):
    return list(episode(env, seed, pick))[-1][1:]


def first_action(mask, chance):
    return 0


def lands(count):
    return apnap.Deck({"Mountain": count}, STARTER)


# Gymnasium


def test_gymnasium_accepts_it():
    """The checker takes actions at random, so every one is made legal first."""

    class Lenient(GymEnv):
        def step(self, action):
            return super().step(action % self.action_masks().sum())

    with pytest.warns(UserWarning, match="not having a spec"):
        check_env(Lenient(render_mode="ansi"))


@pytest.mark.parametrize("opponent", ["random", "heuristic", "mcts:iterations=2", Last])
def test_an_episode_is_a_real_game_seen_from_seat_0(opponent):
    env = GymEnv(opponent=opponent, **SMALL)
    pages = 0
    for seed in range(3):
        for seen, reward, terminated, _, info in episode(env, seed):
            page = rows(seen, "game")[0].get("page", 0)
            pages += page
            assert seen in env.observation_space
            assert_same(seen, observe(env.game, 0, page=page, **SMALL))
            assert env.action_masks().tolist() == seen["action_mask"].tolist()
            outcome = env.game.outcome
            assert terminated == (outcome is not None)
            assert reward == (0 if outcome is None else 1 - 2 * outcome.winner)
            assert info == ({} if outcome is None else {"reason": outcome.reason})
    assert pages > 0


def test_an_opponent_that_is_asked_inline_leaves_a_true_replay(forge_cards, outside_decks):
    env = GymEnv(outside_decks / "meta" / "standard", cards=forge_cards)
    for seed in range(30):
        *_, (seen, reward, _, _, _) = episode(env, seed)
        assert_same(seen, observe(env.game, 0, max_objects=128, max_options=32))
        assert reward == {0: 1, 1: -1, None: 0}[env.game.outcome.winner]


def test_turning_pages_reaches_every_option():
    wide, narrow = GymEnv(max_options=100), GymEnv(max_options=2)
    chance = random.Random(0)
    for env in (wide, narrow):
        mask = env.reset(seed=4)[0]["action_mask"]
    deepest, is_over = 0, False
    while not is_over:
        count = int(wide.action_masks().sum())
        index = chance.randrange(count)
        is_over = wide.step(index)[2]
        for _ in range(min(index, count - 2)):
            mask = narrow.step(1)[0]["action_mask"]
        narrow.step(int(index == count - 1))
        deepest = max(deepest, index)
        assert narrow.game.digest() == wide.game.digest()
    assert mask.tolist() == [1, 1]
    assert deepest > 2


@pytest.mark.parametrize("action", [-1, 2, 32, 10**30, 0.0, "0", None, [0]])
def test_an_illegal_action_raises_and_changes_nothing(action):
    env, twin = GymEnv(), GymEnv()
    assert env.reset(seed=1)[0]["action_mask"].sum() == 2
    twin.reset(seed=1)
    with pytest.raises(apnap.Illegal, match="the mask allows 0 to 1"):
        env.step(action)
    assert_same(env.step(0)[0], twin.step(0)[0])


def test_steps_outside_an_episode_are_illegal():
    env = GymEnv(max_steps=1)
    with pytest.raises(apnap.Illegal, match="call reset"):
        env.step(0)
    ending(env, 0)
    with pytest.raises(apnap.Illegal, match="call reset"):
        env.step(0)


def test_limits_truncate_and_the_rules_terminate():
    assert ending(GymEnv(turn_limit=2), 0) == (0, False, True, {"reason": "turn_limit"})
    assert ending(GymEnv(max_steps=5), 0) == (0, False, True, {"reason": "step_limit"})
    won = ending(GymEnv([lands(20), lands(9)], "first"), 0, first_action)
    assert won == (1, True, False, {"reason": "empty_library"})
    lost = ending(GymEnv([lands(9), lands(20)], "first"), 0, first_action)
    assert lost == (-1, True, False, {"reason": "empty_library"})


def test_an_episode_ends_when_the_learner_leaves_a_larger_game():
    env = GymEnv([lands(9), lands(30), lands(30)], "first")
    assert ending(env, 0, first_action) == (-1, True, False, {"reason": "eliminated"})
    assert env.game.outcome is None


def test_a_game_in_which_the_learner_can_do_nothing_still_counts():
    stuck = apnap.Deck({"Serra Angel": 7}, STARTER)
    env = GymEnv([stuck, lands(20)], mulligans=False, first_player=1)
    assert ending(env, 0)[:2] == (-1, True)


def test_an_opponent_that_fails_never_hands_its_choice_to_the_learner():
    env = GymEnv(opponent=Cheat)
    with pytest.raises(apnap.Illegal, match="99 is not an option"):
        ending(env, 0)
    with pytest.raises(apnap.Illegal, match="the episode is over"):
        env.step(0)


def test_decks_are_given_by_name_path_or_value_or_drawn_from_a_pool(tmp_path):
    lands(11).save(tmp_path / "a.dck")
    lands(12).save(tmp_path / "b.dck")

    def sizes(decks):
        env = GymEnv(decks, first_player=0)
        players = [rows(env.reset(seed=seed)[0], "players") for seed in range(40)]
        return {tuple(row["library"] + row["hand"] for row in each) for each in players}

    assert sizes(["red_burn", lands(10)]) == {(60, 10)}
    assert sizes(deck_path("red_burn")) == {(60, 60)}
    assert sizes([[lands(10), tmp_path / "a.dck"], lands(13)]) == {(10, 13), (11, 13)}
    assert sizes(tmp_path) == {(11, 11), (11, 12), (12, 11), (12, 12)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decks": ["red_burn"]}, "2 to 8 players"),
        ({"decks": []}, "2 to 8 players"),
        ({"decks": ["red_bunr", "red_burn"]}, "red_burn"),
        ({"decks": [[], "red_burn"]}, "pool of decks is empty"),
        ({"decks": [3, 4]}, "3 is not a Deck"),
        ({"opponent": "randon"}, "no agent is named"),
        ({"opponent": None}, "needs an opponent"),
        ({"opponent": Last()}, "a function that makes an Agent"),
        ({"mulligan": False}, "mulligans"),
        ({"mana": "free"}, "mana must be"),
        ({"max_objects": None}, "max_objects must be a whole number"),
        ({"max_steps": 0}, "max_steps must be from 1"),
        ({"render_mode": "rgb_array"}, "render_mode must be"),
    ],
)
def test_bad_settings_are_refused_at_once(options, message):
    with pytest.raises(apnap.InvalidInput, match=message):
        GymEnv(**options)


def test_a_missing_library_says_how_to_get_it():
    script = """
import sys
sys.modules["numpy"] = None
import apnap.learn.encoding.episodes
from apnap.learn import GymEnv
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert b'this needs numpy: in a checkout of apnap, run pip install ".[learn]"' in result.stderr


def test_an_environment_can_be_sent_to_another_process():
    env = GymEnv(**SMALL)
    assert_same(pickle.loads(pickle.dumps(env)).reset(seed=3)[0], env.reset(seed=3)[0])


# The vector environment


def slot_of(observation, slot):
    return {table: array[slot] for table, array in observation.items()}


@pytest.mark.parametrize("opponent", ["random", Last])
def test_a_vector_is_as_many_single_environments(opponent):
    options = {"opponent": opponent, "max_steps": 70, **SMALL}
    vector, singles = VectorEnv(3, **options), [GymEnv(**options) for _ in range(3)]
    first, _ = vector.reset(seed=5)
    for slot, single in enumerate(singles):
        assert_same(slot_of(first, slot), single.reset(seed=5 + slot)[0])
    chance, endings = random.Random(0), set()
    for _ in range(300):
        actions = [any_action(mask, chance) for mask in first["action_mask"]]
        seen, rewards, terminated, truncated, info = vector.step(actions)
        assert all(seen[table] is first[table] for table in first)
        for slot, single in enumerate(singles):
            expected, *results, final = single.step(actions[slot])
            assert [rewards[slot], terminated[slot], truncated[slot]] == results
            if final:
                assert_same(info["final_obs"][slot], expected)
                assert info["final_info"]["reason"][slot] == final["reason"]
                endings.add(final["reason"])
                expected = single.reset()[0]
            assert_same(slot_of(seen, slot), expected)
    assert seen in vector.observation_space
    assert endings == {"life", "step_limit"}


def test_with_no_opponent_it_plays_both_seats():
    env = VectorEnv(2, [lands(9), lands(20)], None, **SMALL)
    seen, info = env.reset(seed=0)
    rewarded = set()
    for _ in range(60):
        seats = info["seat"]
        for slot in range(2):
            assert env.game(slot).choice.player == seats[slot]
            page = rows(slot_of(seen, slot), "game")[0].get("page", 0)
            assert_same(slot_of(seen, slot), observe(env.game(slot), page=page, **SMALL))
        seen, rewards, terminated, _, info = env.step([0, 0])
        rewarded |= set(zip(seats[terminated], rewards[terminated], strict=True))
    assert rewarded
    assert rewarded <= {(0, -1), (1, 1)}


@pytest.mark.parametrize("actions", [[0, 9], [0, -1], [0], [0.0, 0.0], [0, [0]], [0, 10**30], None])
def test_one_illegal_action_stops_every_game(actions):
    env = VectorEnv(2)
    env.reset(seed=0)
    before = [env.game(slot).digest() for slot in range(2)]
    with pytest.raises(apnap.Illegal, match=r"environment 1: |2 whole numbers"):
        env.step(actions)
    assert [env.game(slot).digest() for slot in range(2)] == before


def test_gymnasiums_wrappers_count_its_episodes():
    env = RecordEpisodeStatistics(VectorEnv(2, max_steps=4))
    env.reset(seed=[3, 1])
    for _ in range(12):
        env.step(np.zeros(2, int))
    assert list(env.length_queue) == [4] * 6


def test_a_vector_that_would_not_fit_is_refused():
    with pytest.raises(apnap.InvalidInput, match="observations would take"):
        VectorEnv(60_000, max_objects=10_000)


# PettingZoo


@pytest.mark.parametrize("decks", [None, ["red_burn", "white_weenie", "green_stompy"]])
def test_pettingzoo_accepts_it(decks):
    api_test(AECEnv(decks, **SMALL), num_cycles=1000)


def test_pettingzoo_finds_it_repeatable_and_renderable():
    seed_test(AECEnv, num_cycles=100)
    render_test(AECEnv)


def last_words(env):
    """What each agent is told as it leaves, in that order."""
    env.reset(seed=0)
    told = []
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            told.append((agent, reward, terminated, info["reason"]))
        else:
            assert agent == f"player_{env.game.choice.player}"
            assert_same(
                seen["observation"] | {"action_mask": seen["action_mask"]},
                observe(env.game, max_objects=128, max_options=32),
            )
        env.step(None if terminated or truncated else 0)
    return told


def test_players_leave_one_by_one():
    assert last_words(AECEnv([lands(12), lands(9), lands(20)])) == [
        ("player_1", -1, True, "eliminated"),
        ("player_0", -1, True, "empty_library"),
        ("player_2", 1, True, "empty_library"),
    ]


def test_a_limit_truncates_those_who_are_left():
    assert last_words(AECEnv([lands(30), lands(8), lands(30)], turn_limit=8)) == [
        ("player_1", -1, True, "eliminated"),
        ("player_0", 0, False, "turn_limit"),
        ("player_2", 0, False, "turn_limit"),
    ]


def test_an_agents_illegal_action_changes_nothing():
    env = AECEnv()
    env.reset(seed=0)
    before = env.agent_selection, env.game.digest()
    with pytest.raises(apnap.Illegal):
        env.step(31)
    assert (env.agent_selection, env.game.digest()) == before
