"""Two games that a seat cannot tell apart give it the same view, observation, options and move."""

import random

import pytest

import apnap
from apnap.agents.roster import BUILT_IN, start_agent
from apnap.learn import observe
from support.games import position, random_walk, starter_decks


def by_observation(games):
    """A model whose every answer hangs on all that it is shown."""
    chances = [random.Random(str(observation(game, game.choice.player))) for game in games]
    policies = [
        [chance.random() + 0.01 for _ in game.choice.options]
        for game, chance in zip(games, chances, strict=True)
    ]
    return policies, [chance.random() for chance in chances]


def observation(game, seat):
    return {name: array.tobytes() for name, array in observe(game, seat).items()}


def named(name):
    return lambda: start_agent(name, 0, 5)


AGENTS = {
    name: named(name)
    for name in (
        "heuristic",
        "random",
        "first",
        "mcts:iterations=30",
        "mcts:iterations=20,turns=0,temperature=1,noise=0.5",
        "mcts:iterations=8,leaves=playout",
        "mcts:iterations=8,leaves=random",
        "mcts:iterations=20,decks=red_burn+blue_tempo",
        "alphabeta:depth=3,worlds=2",
    )
} | {"mcts with a model": lambda: apnap.MCTS(12, model=by_observation, batch=4)}


def all_that_shows(game, make_agent):
    seat, agent = game.choice.player, make_agent()
    return {
        "view": game.view(seat).to_dict(),
        "observation": observation(game, seat),
        "evaluation": apnap.evaluate(game, seat),
        "options": game.choice.to_dict(),
        "move": make_agent().choose(game.clone()),
        "analysis": agent.analyse(game) if hasattr(agent, "analyse") else None,
    }


def assert_alike(first, second, make_agent):
    assert first.digest() != second.digest()
    assert all_that_shows(first, make_agent) == all_that_shows(second, make_agent)


def test_every_built_in_agent_is_covered():
    assert {name.partition(":")[0] for name in AGENTS} >= set(BUILT_IN)


@pytest.mark.parametrize("name", AGENTS)
def test_a_game_and_its_determinization(name):
    kinds = set()
    for seed in range(3):
        game = apnap.Game(starter_decks(seed, seed + 3), seed)
        for number, choice in enumerate(random_walk(game, seed, 120)):
            if choice.kind not in kinds or number % 20 == 0:
                kinds.add(choice.kind)
                assert_alike(game, game.determinize(choice.player, number), AGENTS[name])
    assert {"mulligan", "priority", "target", "attack", "block"} <= kinds


@pytest.mark.parametrize("name", ["heuristic", "mcts:iterations=30"])
def test_on_standard_decks(name, forge_cards, outside_decks):
    for seed, path in enumerate(sorted((outside_decks / "meta/standard").glob("*.dck"))):
        game = apnap.Game([apnap.Deck.load(path, forge_cards)] * 2, seed)
        for number, choice in enumerate(random_walk(game, seed, 150)):
            if number % (30 if choice.kind == "priority" else 4) == 0:
                assert_alike(game, game.determinize(choice.player, number), AGENTS[name])


def ambush(folder, hand, library):
    return position(
        folder,
        f"""
        p0hand=Giant Growth;Lightning Bolt
        p0battlefield=Forest;Mountain;Grizzly Bears
        p0library=Forest;Craw Wurm;Mountain
        p1life=8
        p1battlefield=Island;Island;Mountain
        p1hand={hand}
        p1library={library}
        """,
    )


@pytest.mark.parametrize("name", AGENTS)
def test_positions_that_differ_in_where_the_hidden_cards_lie(tmp_path, name):
    armed = ambush(tmp_path, "Counterspell", "Island;Shock;Hill Giant")
    assert_alike(armed, ambush(tmp_path, "Island", "Hill Giant;Counterspell;Shock"), AGENTS[name])


def test_with_candidates_even_the_opponents_list_makes_no_difference(tmp_path):
    games = (
        ambush(tmp_path, "Counterspell", "Counterspell;Shock;Shock"),
        ambush(tmp_path, "Forest", "Forest;Forest;Craw Wurm"),
    )
    assert_alike(*games, AGENTS["mcts:iterations=20,decks=red_burn+blue_tempo"])
    with pytest.raises(AssertionError):
        assert_alike(*games, AGENTS["mcts:iterations=30"])


def test_an_agent_that_peeks_is_caught(tmp_path):
    class Peeker(apnap.Agent):
        def choose(self, game):
            return int("Counterspell" in str(game.view(1).to_dict()["players"][1]["hand"]))

    armed = ambush(tmp_path, "Counterspell", "Island")
    with pytest.raises(AssertionError):
        assert_alike(armed, ambush(tmp_path, "Island", "Counterspell"), Peeker)
