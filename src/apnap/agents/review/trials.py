"""Some options of one choice, searched equally hard in the same sampled worlds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from apnap.agents.search.evaluating import STANDARD
from apnap.agents.search.leaves import Judge
from apnap.agents.search.mcts import Mcts, take
from apnap.agents.search.tree import heuristic_priors
from apnap.agents.searchers.worlds import pending
from apnap.api.labels import describe_choice, describe_move
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import ACTIONS, PASS
from apnap.engine.state.state import State
from apnap.engine.state.terms import PAST

_EXPLORATION = 0.3
_LONGEST_LINE = 40


@dataclass(frozen=True)
class Showing:
    """An option's win chance in each world, and how often the game ended within the search."""

    by_world: list[float]
    wins: float
    losses: float

    @property
    def value(self) -> float:
        return fmean(self.by_world)

    def lead_over(self, other: "Showing") -> tuple[float, float]:
        """The mean, and its standard error."""
        leads = [mine - theirs for mine, theirs in zip(self.by_world, other.by_world, strict=True)]
        return fmean(leads), stdev(leads) / sqrt(len(leads))


class Trial:
    """A round is one simulation in each world. The first half only teach the tree what follows."""

    def __init__(
        self,
        world: Callable[[int], Timeline],
        options: Sequence[int],
        horizon: int,
        worlds: int,
        rounds: int,
    ) -> None:
        state = world(0).state
        self._seat = pending(state).player
        self._world = world
        judge = Judge(self._seat, STANDARD, horizon)
        priors = heuristic_priors(state, pending(state))
        self._search = Mcts(world, worlds, priors, judge, _EXPLORATION, 0)
        self.showings = {option: self._try(option, worlds, rounds) for option in options}

    def _try(self, option: int, worlds: int, rounds: int) -> Showing:
        values = [self._search.simulate(option) for _ in range(worlds * rounds)]
        counted = values[rounds // 2 * worlds :]
        by_world = [fmean(counted[number::worlds]) for number in range(worlds)]
        return Showing(by_world, counted.count(1) / len(counted), counted.count(0) / len(counted))

    def line(self, option: int) -> list[str]:
        """The option and the player's next moves, for as long as they need nothing unknown."""
        timeline, walk = self._world(0).clone(), self._search.walk(option)
        state, seat = timeline.state, self._seat
        line, turn = [in_words(state, option)], state.turn()
        sampled = [
            card
            for card in range(state.entity_count())
            if state.zone(card) < PAST and not state.is_seen_by(card, seat)
        ]
        take(timeline, option)
        for _ in range(_LONGEST_LINE):
            state, choice = timeline.state, timeline.pending()
            has_seen_more = any(state.is_seen_by(card, seat) for card in sampled)
            if choice is None or state.turn() != turn or has_seen_more:
                break
            options = walk.options(state, choice)
            if options is None or (choice.player != self._seat and choice.shape != ACTIONS):
                break
            visits = [node.visits for node in options]
            index = visits.index(max(visits)) if choice.player == self._seat else 0
            if choice.shape != ACTIONS or choice.values[index] != PASS:
                line.append(in_words(state, index))
            walk.follow(choice, index, options[index])
            timeline.choose(choice, index)
        return line


def in_words(state: State, index: int) -> str:
    choice = describe_choice(state)
    return describe_move(choice, min(index, len(choice["options"]) - 1))
