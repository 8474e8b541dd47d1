"""Information-set Monte Carlo tree search: one tree, walked in many sampled worlds."""

from __future__ import annotations

from collections.abc import Callable
from typing import final

from mypy_extensions import i64

from apnap.agents.search.leaves import Judge
from apnap.agents.search.tree import Namer, Node, heuristic_priors, most_promising
from apnap.engine.rules import loop
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import ACTIONS, LEAVE_PENDING, PASS, Choice, Policy
from apnap.engine.state.state import State


@final
class Walk(Policy):
    """One simulation. It answers from the tree, and once past its edge as the judge would."""

    def __init__(self, namer: Namer, judge: Judge, exploration: float, first: Node) -> None:
        self._namer = namer
        self._judge = judge
        self._exploration = exploration
        self._node = first
        self.path = [first]
        self.is_in_tree = first.visits > 0

    def choose(self, state: State, choice: Choice) -> i64:
        if not self.is_in_tree:
            judge = self._judge
            return judge.policy.choose(state, choice) if judge.horizon else i64(LEAVE_PENDING)
        options = self.options(state, choice)
        if options is None:
            options = self.expand(state, choice, heuristic_priors(state, choice))
        return self.descend(choice, options)

    def is_sure_to_pass(self, state: State, player: i64) -> bool:
        judge = self._judge
        is_playing_on = judge.horizon != 0 and not self.is_in_tree
        return is_playing_on and judge.policy.is_sure_to_pass(state, player)

    def options(self, state: State, choice: Choice) -> list[Node] | None:
        """None if the tree lacks one of them."""
        moment = self._namer.moment(state, choice)
        options = []
        for value in choice.values:
            child = self._node.child(self._namer.key(state, choice, moment, value))
            if child is None:
                return None
            options.append(child)
        return options

    def expand(self, state: State, choice: Choice, priors: list[float]) -> list[Node]:
        moment = self._namer.moment(state, choice)
        options: list[Node] = []
        for value in choice.values:
            key = self._namer.key(state, choice, moment, value)
            child = self._node.child(key)
            options.append(
                self._node.add_child(key, priors[len(options)]) if child is None else child
            )
        return options

    def descend(self, choice: Choice, options: list[Node]) -> i64:
        index = most_promising(options, choice.player == self._judge.seat, self._exploration)
        self.follow(choice, index, options[index])
        return index

    def follow(self, choice: Choice, index: i64, taken: Node) -> None:
        is_mine = choice.player == self._judge.seat
        self.path.append(taken)
        # Whether an opponent was asked at all depends on their hand, so their pass leads nowhere.
        if is_mine or choice.shape != ACTIONS or choice.values[index] != PASS:
            self._node = taken
            self.is_in_tree = taken.visits > 0

    def count(self, visits: i64, value: float) -> None:
        for node in self.path:
            node.visits += visits
            node.total += value


@final
class Mcts:
    """`roots` has a node for each option of the pending choice.

    Each option meets the worlds in the same order, so that they are compared on the same luck.
    """

    def __init__(
        self,
        world: Callable[[int], Timeline],
        world_count: i64,
        priors: list[float],
        judge: Judge,
        exploration: float,
        least_visits: i64,
    ) -> None:
        self.roots = [Node(prior) for prior in priors]
        self.judge = judge
        self.least_visits = least_visits
        self._world = world
        self._world_count = world_count
        self._exploration = exploration
        self._namer = Namer()
        self._starts: list[list[State]] = [[] for _ in priors]

    def run(self, simulations: i64) -> None:
        while simulations > 0:
            simulations -= 1
            self.simulate(self.next_option())

    def simulate(self, option: i64) -> float:
        """The whole line is one inline playout of a clone, which pauses at most once."""
        walk = self.walk(option)
        state = self._start(option).clone()
        if (self.judge.horizon or walk.is_in_tree) and not state.is_over():
            loop.play_out(state, walk)
        value = self.judge.value(state)
        walk.count(1, value)
        return value

    def next_option(self) -> i64:
        roots = self.roots
        rarest: i64 = 0
        for index in range(i64(len(roots))):
            if roots[index].visits < roots[rarest].visits:
                rarest = index
        best = most_promising(roots, True, self._exploration)
        return rarest if roots[rarest].visits < self.least_visits else best

    def walk(self, option: i64) -> Walk:
        return Walk(self._namer, self.judge, self._exploration, self.roots[option])

    def world_for(self, option: i64) -> Timeline:
        """A copy of the world that is next for the option."""
        return self._world(self.roots[option].visits % self._world_count).clone()

    def _start(self, option: i64) -> State:
        """The option's next world, with the option taken."""
        starts = self._starts[option]
        number = self.roots[option].visits % self._world_count
        if number == len(starts):
            timeline = self.world_for(option)
            self.judge.cut_short(timeline.state)
            take(timeline, option)
            starts.append(timeline.state)
        return starts[number]


def take(timeline: Timeline, index: i64) -> None:
    """Choose in a sampled world. One with guessed lists can have a few options more or fewer."""
    choice = timeline.pending()
    if choice is not None:
        timeline.choose(choice, min(index, len(choice.values) - 1))
