"""Large boards: like creatures are one option, so that the choices stay short."""

import random
import runpy
from pathlib import Path

import pytest

from apnap.engine.state.terms import BATTLEFIELD
from support.games import labels

BEAR = "Grizzly Bears"
CROWDS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "crowds.py"))


def armies(size):
    army = CROWDS["army"](size)
    return CROWDS["position"](p0battlefield=army, p1battlefield=army)


def at_blocks(attackers, defenders):
    """Bears attack. Returns the game at the first block, and their numbers."""
    game = CROWDS["position"](p0battlefield=[BEAR] * attackers, p1battlefield=defenders)
    while game.choice.kind != "block":
        game.choose(1 if game.choice.kind == "attack" else 0)
    return game, game._timeline.state.cards(0, BATTLEFIELD)


def offered(game):
    return game._timeline.pending().values[1:]


def test_attackers_with_alike_blockers_are_one_option():
    game, (first, second, third, fourth) = at_blocks(4, [BEAR, BEAR, "Hill Giant", BEAR])
    for expected in ([first], [first, second], [first, third]):
        assert offered(game) == expected
        game.choose(len(expected))
    assert offered(game) == [first, third, fourth]


@pytest.mark.parametrize(("aura", "count"), [("Curiosity|AttachedTo:1", 2), ("Forest", 1)])
def test_a_blocker_that_something_refers_to_tells_its_attacker_apart(aura, count):
    game, attackers = at_blocks(2, [f"{BEAR}|Id:1", BEAR, BEAR, aura])
    game.choose(1)
    game.choose(2)
    assert offered(game) == attackers[:count]


def test_a_crowds_options_are_few_and_the_same_in_a_clone_and_after_an_undo():
    game = armies(40)
    chance = random.Random(1)
    kinds = set()
    while game.turn == 1:
        choice = game.choice
        kinds.add(choice.kind)
        assert len(choice.options) <= 12
        index = 1 if choice.kind == "attack" else chance.randrange(len(choice.options))
        twin = game.clone()
        game.choose(index)
        twin.choose(index)
        twin.undo()
        twin.choose(index)
        assert (labels(twin), twin.digest()) == (labels(game), game.digest())
    assert kinds >= {"attack", "block", "assign_damage", "trigger_order"}


@pytest.mark.parametrize("name", CROWDS["TRIALS"])
def test_each_trial_of_the_benchmark_plays_its_turn_through(name):
    build, play = CROWDS["TRIALS"][name]
    game = build(100)
    play(game, 100)
    state = game._timeline.state
    assert (game.outcome, game.turn) == (None, 2)
    deaths = 101 - state.count(0, BATTLEFIELD) if play is CROWDS["fight"] else 100
    assert state.life(0) - 100_000 == deaths > 0
