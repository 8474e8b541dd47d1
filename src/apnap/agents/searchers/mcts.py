"""The agent `mcts`."""

import random
from collections.abc import Mapping, Sequence

from apnap.agents.search.batches import gather
from apnap.agents.search.leaves import Judge
from apnap.agents.search.mcts import Mcts
from apnap.agents.search.tree import heuristic_priors
from apnap.agents.searchers.base import Analysis, Searcher, real_within
from apnap.agents.searchers.models import Model, consult
from apnap.agents.searchers.worlds import pending
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.origins import MOST_TURNS, number_within, one_of
from apnap.core.errors import InvalidInput
from apnap.engine.state.choice import UniformPolicy
from apnap.engine.state.state import State

_LEAVES = ("evaluator", "playout", "random")
_MOST_ITERATIONS = 1_000_000
_MOST_IN_A_BATCH = 65_536
_RUN = 25  # simulations between looks at the clock
_SHARED_EVENLY = 0.25  # of the iterations, at most, so that every option gets a fair trial
_NOISE_WEIGHT = 10.0  # the Dirichlet parameters' sum


class MCTS(Searcher):
    """Information-set Monte Carlo tree search. docs/search.md explains the settings."""

    def __init__(
        self,
        iterations: int = 1000,
        *,
        leaves: str = "evaluator",
        turns: int = 2,
        worlds: int = 48,
        exploration: float = 0.3,
        temperature: float = 0.0,
        noise: float = 0.0,
        model: Model | None = None,
        batch: int = 16,
        seconds: float | None = None,
        decks: Sequence[Deck] | None = None,
        weights: Mapping[str, int] | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(turns, worlds, seconds, decks, weights, seed)
        self._iterations = number_within(iterations, "iterations", 1, _MOST_ITERATIONS)
        self._leaves = _LEAVES[one_of(leaves, "leaves", _LEAVES)]
        self._exploration = real_within(exploration, "exploration", 0, 1000)
        self._temperature = real_within(temperature, "temperature", 0, 1000)
        self._noise = real_within(noise, "noise", 0, 1)
        if model is not None and not callable(model):
            raise InvalidInput(f"model must be a function, not {model!r:.80}")
        self._model = model
        self._batch = number_within(batch, "batch", 1, _MOST_IN_A_BATCH)

    def choose(self, game: Game) -> int:
        return self._search(game, may_stop_early=self._temperature == 0).index

    def analyse(self, game: Game) -> Analysis:
        return self._search(game, may_stop_early=False)

    def _search(self, game: Game, may_stop_early: bool) -> Analysis:
        """It stops early once no other option can overtake the leader, which changes no move."""
        state, chance, is_late = game._timeline.state, self._chance(), self._timer()
        if state.turn() == 0 and self._leaves == "evaluator" and self._model is None:
            return self._by_rule_of_thumb(state)  # An opening hand shows its worth too late.
        world = self._sampler(game, chance)
        judge = self._judge_of_leaves(state, chance)
        priors, value = None, None
        if self._model is not None:
            priors, value = consult(self._model, [world(0)])[0]
        priors = self._noisy(priors or heuristic_priors(state, pending(state)), chance)
        least = min(self._worlds, int(self._iterations * _SHARED_EVENLY / len(priors)))
        least = 0 if self._model else least
        search = Mcts(world, self._worlds, priors, judge, self._exploration, least)
        is_bounded = value is None  # A model's own values hold at any depth.
        done = 0
        while done < self._iterations:
            count = min(self._iterations - done, self._batch if self._model else _RUN)
            self._advance(search, count, 0.5 if value is None else value, is_bounded)
            done += count
            value = sum(node.total for node in search.roots) / done
            if is_late() or (may_stop_early and _lead(search) > self._iterations - done):
                break
        return self._analysis(search, done, chance)

    def _judge_of_leaves(self, state: State, chance: random.Random) -> Judge:
        if self._leaves == "evaluator":
            return self._judge(state)
        policy = UniformPolicy(chance.getrandbits(48)) if self._leaves == "random" else None
        return Judge(pending(state).player, self._evaluator, MOST_TURNS, policy)

    def _noisy(self, priors: list[float], chance: random.Random) -> list[float]:
        if not self._noise:
            return priors
        draws = [chance.gammavariate(_NOISE_WEIGHT / len(priors), 1) for _ in priors]
        return [
            (1 - self._noise) * prior + self._noise * draw
            for prior, draw in zip(_shares(priors), _shares(draws), strict=True)
        ]

    def _advance(self, search: Mcts, count: int, expected: float, is_bounded: bool) -> None:
        if self._model is None:
            search.run(count)
        elif leaves := gather(search, count, expected, is_bounded):
            answers = consult(self._model, [leaf.timeline for leaf in leaves])
            for leaf, (priors, value) in zip(leaves, answers, strict=True):
                leaf.settle(priors, value)

    def _analysis(self, search: Mcts, done: int, chance: random.Random) -> Analysis:
        roots = search.roots
        indexes, visits = range(len(roots)), [int(node.visits) for node in roots]
        best = index = max(indexes, key=lambda at: (visits[at], roots[at].total))
        if self._temperature:
            odds = [(count / visits[best]) ** (1 / self._temperature) for count in visits]
            index = chance.choices(indexes, odds)[0]
        values = [node.mean() if node.visits else None for node in roots]
        policy = [count / done for count in visits]
        return Analysis(index, policy, values, min(max(roots[best].mean(), 0.0), 1.0), done)


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _lead(search: Mcts) -> float:
    visits = sorted([int(node.visits) for node in search.roots])
    return visits[-1] - visits[-2] if len(visits) > 1 else float("inf")
