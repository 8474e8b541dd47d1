"""What the searching agents share."""

import math
import numbers
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from apnap.agents.base import Agent
from apnap.agents.evaluation import evaluator_with
from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.agents.search.leaves import Judge
from apnap.agents.searchers.worlds import pending, worlds_of
from apnap.api.candidates import checked
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.origins import number_within, whole_number
from apnap.core.errors import InvalidInput
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.state import State

_MOST_TURNS = 1_000
_MOST_WORLDS = 10_000


@dataclass(frozen=True)
class Analysis:
    """What a search made of a choice. Win chances are those of the player who must choose.

    `index` is the option to take. `policy` has the share of the search's favour that each option
    won, and `values` its win chance, or None if it was not tried.
    """

    index: int
    policy: list[float]
    values: list[float | None]
    value: float
    nodes: int


class Searcher(Agent):
    """Searches in worlds that are sampled from what the chooser knows."""

    def __init__(
        self,
        turns: int,
        worlds: int,
        seconds: float | None,
        decks: Sequence[Deck] | None,
        weights: Mapping[str, int] | None,
        seed: int,
    ) -> None:
        self._turns = number_within(turns, "turns", 0, _MOST_TURNS)
        self._worlds = number_within(worlds, "worlds", 1, _MOST_WORLDS)
        self._seconds = math.inf if seconds is None else real_within(seconds, "seconds", 0, 1e9)
        self._decks = None if decks is None else checked(decks)
        self._evaluator = evaluator_with(weights)
        self._seeds = random.Random(whole_number(seed, "seed"))

    def start(self, seat: int, seed: int) -> None:
        self._seeds = random.Random(seed)

    def choose(self, game: Game) -> int:
        return self.analyse(game).index

    def analyse(self, game: Game) -> Analysis:
        """Search the pending choice. The game is left as it is."""
        raise NotImplementedError

    def _judge(self, state: State) -> Judge:
        horizon = max(state.turn(), 1) + self._turns - 1 if self._turns else 0
        return Judge(pending(state).player, self._evaluator, horizon)

    def _sampler(self, game: Game, chance: random.Random) -> Callable[[int], Timeline]:
        return worlds_of(game._timeline, chance.getrandbits(48), self._decks)

    def _chance(self) -> random.Random:
        """The random numbers of one search. How many it uses has no bearing on the next."""
        return random.Random(self._seeds.getrandbits(64))

    def _timer(self) -> Callable[[], bool]:
        """Says whether the time for this choice is up."""
        deadline = time.monotonic() + self._seconds
        return lambda: time.monotonic() >= deadline

    def _by_rule_of_thumb(self, state: State) -> Analysis:
        choice = pending(state)
        index = HeuristicPolicy().choose(state, choice)
        policy = [float(at == index) for at in range(len(choice.values))]
        return Analysis(index, policy, [None] * len(policy), self._judge(state).value(state), 0)


def real_within(value: object, name: str, least: float, most: float) -> float:
    if not isinstance(value, numbers.Real) or value < least or not value <= most:
        raise InvalidInput(f"{name} must be a number from {least:g} to {most:g}, not {value!r:.80}")
    return float(value)
