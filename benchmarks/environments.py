"""Steps a CPU second of the environments, observations included, under random legal actions.

    python benchmarks/environments.py [DECK...]

Both seats draw from the decks given, which may be folders, or else from the starter decks. The time
includes picking the actions and dealing new games. The measures take turns, and each keeps its best
round. The first is the engine alone, which shows how fast the machine is during the run.
"""

import random
from collections.abc import Callable
from time import process_time

import click
import numpy as np

import apnap
from apnap import learn
from apnap.learn.envs.decks import Matchups

Stepper = Callable[[], int]


def game_stepper(decks: list[list[str]] | None) -> Stepper:
    pools, chance = Matchups(decks, None, {}).pools, random.Random(0)

    def step() -> int:
        game, steps = apnap.Game([chance.choice(pool) for pool in pools], chance.getrandbits(32)), 0
        while (choice := game.choice) is not None:
            game.choose(int(chance.random() * len(choice.options)))
            steps += 1
        return steps

    return step


def vector_stepper(decks: list[list[str]] | None, opponent: str | None, count: int) -> Stepper:
    env = learn.VectorEnv(count, decks, opponent)
    masks = env.reset(seed=0)[0]["action_mask"]  # which each step writes over
    chance = np.random.default_rng(0)

    def step() -> int:
        env.step((chance.random(count) * masks.sum(axis=1)).astype(int))
        return count

    return step


def gym_stepper(decks: list[list[str]] | None) -> Stepper:
    env = learn.GymEnv(decks)
    observation = env.reset(seed=0)[0]
    chance = np.random.default_rng(0)

    def step() -> int:
        nonlocal observation
        action = int(chance.random() * np.count_nonzero(observation["action_mask"]))
        observation, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            observation = env.reset()[0]
        return 1

    return step


def aec_stepper(decks: list[list[str]] | None) -> Stepper:
    env = learn.AECEnv(decks)
    env.reset(seed=0)
    chance = np.random.default_rng(0)

    def step() -> int:
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
            return 0
        env.step(int(chance.random() * np.count_nonzero(observation["action_mask"])))
        return 1

    return step


def rate(step: Stepper, seconds: float) -> float:
    steps, started = 0, process_time()
    while (spent := process_time() - started) < seconds:
        for _ in range(20):
            steps += step()
    return steps / spent


@click.command(help=__doc__)
@click.argument("paths", metavar="[DECK...]", nargs=-1)
@click.option("--envs", default=16, show_default=True, help="Games in the vector environment.")
@click.option("--rounds", default=10, show_default=True)
@click.option("--seconds", default=0.3, show_default=True, help="CPU time of a round.")
def main(paths: tuple[str, ...], envs: int, rounds: int, seconds: float) -> None:
    decks = [list(paths)] * 2 if paths else None
    steppers = {
        "Game, with no observations": game_stepper(decks),
        "VectorEnv, both seats": vector_stepper(decks, None, envs),
        "VectorEnv against random": vector_stepper(decks, "random", envs),
        "VectorEnv against heuristic": vector_stepper(decks, "heuristic", envs),
        "GymEnv against random": gym_stepper(decks),
        "AECEnv": aec_stepper(decks),
    }
    taken = [[rate(step, seconds) for step in steppers.values()] for _ in range(rounds)]
    for name, rates in zip(steppers, zip(*taken, strict=True), strict=True):
        click.echo(f"{name:28} {max(rates):9,.0f} steps a second (worst round {min(rates):,.0f})")


if __name__ == "__main__":
    main()
