"""Steps a CPU second of the environments, observations included, under random legal actions.

    python benchmarks/environments.py [DECK...]

Both seats draw from the decks given, which may be folders, or else from the starter decks. The time
includes picking the actions and dealing new games. Each figure is the median of the rounds.
"""

import statistics
from collections.abc import Callable
from time import process_time

import click
import numpy as np

from apnap import learn

Stepper = Callable[[], int]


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
        steps += sum(step() for _ in range(20))
    return steps / spent


@click.command(help=__doc__)
@click.argument("paths", metavar="[DECK...]", nargs=-1)
@click.option("--envs", default=64, show_default=True, help="Games in the vector environment.")
@click.option("--rounds", default=5, show_default=True)
@click.option("--seconds", default=1.0, show_default=True, help="CPU time of a round.")
def main(paths: tuple[str, ...], envs: int, rounds: int, seconds: float) -> None:
    decks = [list(paths)] * 2 if paths else None
    steppers = {
        "VectorEnv, both seats": vector_stepper(decks, None, envs),
        "VectorEnv against random": vector_stepper(decks, "random", envs),
        "VectorEnv against heuristic": vector_stepper(decks, "heuristic", envs),
        "GymEnv against random": gym_stepper(decks),
        "AECEnv": aec_stepper(decks),
    }
    for name, step in steppers.items():
        rates = [rate(step, seconds) for _ in range(rounds)]
        spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
        click.echo(f"{name:28} {statistics.median(rates):9,.0f} steps a second ({spread})")


if __name__ == "__main__":
    main()
