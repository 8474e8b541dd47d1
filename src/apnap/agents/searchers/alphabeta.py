"""The agent `alphabeta`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import fmean

from apnap.agents.search import alphabeta
from apnap.agents.search.tree import heuristic_priors
from apnap.agents.searchers.base import Analysis, Searcher
from apnap.agents.searchers.worlds import pending
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.origins import number_within

_MOST_DEPTH = 100
_MOST_NODES = 10_000_000


class AlphaBeta(Searcher):
    """Alpha-beta in a few sampled worlds, averaged. docs/search.md explains the settings."""

    def __init__(
        self,
        depth: int = 4,
        *,
        nodes: int = 20_000,
        turns: int = 2,
        worlds: int = 4,
        seconds: float | None = None,
        decks: Sequence[Deck] | None = None,
        weights: Mapping[str, int] | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(turns, worlds, seconds, decks, weights, seed)
        self._depth = number_within(depth, "depth", 1, _MOST_DEPTH)
        self._nodes = number_within(nodes, "nodes", 1, _MOST_NODES)

    def analyse(self, game: Game) -> Analysis:
        state = game._timeline.state
        world = self._sampler(game, self._chance())
        if state.turn() == 0:
            return self._by_rule_of_thumb(state)  # An opening hand shows its worth too late.
        judge, is_late = self._judge(state), self._timer()
        searches = [alphabeta.AlphaBeta(world(n), judge, is_late) for n in range(self._worlds)]
        by_world = self._deepen(searches)
        if not by_world:
            return self._by_rule_of_thumb(state)
        priors = heuristic_priors(state, pending(state))
        indexes = range(len(priors))
        values = [fmean(each[min(at, len(each) - 1)] for each in by_world) for at in indexes]
        best = max(indexes, key=lambda at: (values[at], priors[at]))
        policy = [float(at == best) for at in indexes]
        return Analysis(best, policy, list(values), values[best], _nodes_of(searches))

    def _deepen(self, searches: list[alphabeta.AlphaBeta]) -> list[list[float]]:
        """The values at the greatest depth that the budget sees through in every world."""
        by_world: list[list[float]] = []
        with suppress(alphabeta.OutOfBudget):
            for depth in range(1, self._depth + 1):
                by_world = [
                    search.option_values(depth, self._nodes - _nodes_of(searches))
                    for search in searches
                ]
                if all(search.is_exhausted for search in searches):
                    break
        return by_world


def _nodes_of(searches: list[alphabeta.AlphaBeta]) -> int:
    return sum(search.nodes for search in searches)
