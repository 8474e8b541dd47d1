"""Fits the evaluator's weights to the results of games, and prints them for `agents/weights.py`.

    python scripts/fit_evaluator.py GAMES [DECK...]

The starter decks and those given play `heuristic` mirrors with some random choices, which part
what a term is worth from what merely goes with winning. Each turn's end is one sample for each
seat. The fit is by likelihood under the evaluator's own curve, with each weight kept to its sign.
A term that never comes up keeps its weight.
"""

import random

import click
import numpy as np
from scipy.optimize import minimize, minimize_scalar

import apnap
from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.agents.search.evaluating import SCALE, count_terms
from apnap.agents.weights import STANDARD_WEIGHTS
from apnap.api.starter import deck_names
from apnap.engine.rules import loop
from apnap.engine.state.choice import Choice, Policy
from apnap.engine.state.flags import BY_TURN_LIMIT
from apnap.engine.state.state import State

RANDOM_SHARE = 0.1
TURN_LIMIT = 40
SHRINKAGE = 0.02  # which shares the credit among terms that rise and fall together


class Wayward(Policy):
    def __init__(self, seed: int) -> None:
        self.chance, self.heuristic = random.Random(seed), HeuristicPolicy()

    def choose(self, state: State, choice: Choice) -> int:
        if self.chance.random() < RANDOM_SHARE:
            return self.chance.randrange(len(choice.values))
        return self.heuristic.choose(state, choice)


def samples(decks: list[apnap.Deck], seed: int) -> list[list[int]]:
    """The counts of the terms, and then whether the seat won."""
    timeline = apnap.Game(decks, seed, turn_limit=TURN_LIMIT)._timeline
    policy, rows, judged = Wayward(seed), [], 0
    while (choice := timeline.pending()) is not None:
        state = timeline.state
        if state.turn() > judged:
            judged, end = state.turn(), state.clone()
            end.settings = end.settings.ending_at(judged)
            loop.play_out(end, Wayward(seed + judged))
            if end.ending() == BY_TURN_LIMIT:
                rows += [(seat, list(count_terms(end, seat))) for seat in (0, 1)]
        timeline.choose(choice, policy.choose(state, choice))
    winner = timeline.state.winner()
    return [[*counts, seat == winner] for seat, counts in rows if winner >= 0]


def fit(table: np.ndarray) -> np.ndarray:
    counts, won = table[:, :-1] / SCALE, table[:, -1]
    start = np.array(list(STANDARD_WEIGHTS.values()), float)

    def loss(weights: np.ndarray, shrinkage: float) -> tuple[float, np.ndarray]:
        lead = (counts @ weights) * (2 * won - 1)
        root = np.sqrt(1 + lead**2)
        chance = 0.5 + 0.5 * lead / root
        slope = -0.5 / root**3 / chance * (2 * won - 1)
        penalty = shrinkage * len(won) * counts.var(axis=0) * weights
        return penalty @ weights - np.log(chance).sum(), counts.T @ slope + 2 * penalty

    bounds = [(1, None) if weight > 0 else (None, -1) for weight in start]
    shrunk = minimize(loss, start, (SHRINKAGE,), jac=True, bounds=bounds).x
    # Scaled back up, so that the win chances are true on average.
    factor = minimize_scalar(lambda factor: loss(factor * shrunk, 0)[0], bounds=(0.5, 3)).x
    return np.where(counts.any(axis=0), factor * shrunk, start)


@click.command(help=__doc__)
@click.argument("games", type=click.IntRange(min=1))
@click.argument("decks", nargs=-1)
def main(games: int, decks: tuple[str, ...]) -> None:
    cards = apnap.Cards.load()
    groups = [[apnap.Deck.load(n, cards) for n in names] for names in (deck_names(), decks)]
    groups = [group for group in groups if group]
    rows = []
    for seed in range(games):
        rows += samples([random.Random(seed).choice(groups[seed % len(groups)])] * 2, seed)
    for name, weight in zip(STANDARD_WEIGHTS, fit(np.array(rows, float)), strict=True):
        print(f'    "{name}": {round(weight)},')


if __name__ == "__main__":
    main()
