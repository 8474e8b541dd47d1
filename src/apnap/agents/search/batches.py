"""Simulations that wait at their leaves, so that a model can judge many positions at once."""

from typing import final

from mypy_extensions import i64

from apnap.agents.search.mcts import Mcts, Walk, take
from apnap.agents.search.tree import heuristic_priors
from apnap.engine.rules.timeline import Timeline


@final
class Leaf:
    """A sampled game at a choice that the tree does not have yet."""

    def __init__(self, search: Mcts, walk: Walk, timeline: Timeline, stand_in: float) -> None:
        self.timeline = timeline
        self._judge = search.judge
        self._walk = walk
        self._stand_in = stand_in
        # It counts as a visit meanwhile, which sends the rest of its batch down other lines.
        walk.count(1, stand_in)

    def settle(self, priors: list[float] | None, value: float | None) -> None:
        """`value` is the chooser's win chance. What is not given comes from the built-in search."""
        state = self.timeline.state
        choice = state.choice
        assert choice is not None
        self._walk.expand(state, choice, priors or heuristic_priors(state, choice))
        if value is None:
            value = self._judge.play_on(state)
        elif state.has_lost(self._judge.seat):
            value = 0.0
        elif choice.player != self._judge.seat:
            value = (1.0 - value) / float(state.players_left() - 1)
        self._walk.count(0, value - self._stand_in)


def gather(search: Mcts, simulations: i64, stand_in: float, is_bounded: bool) -> list[Leaf]:
    """Those of the simulations that reach neither the game's end nor, if bounded, the horizon."""
    leaves = []
    while simulations > 0:
        simulations -= 1
        option = search.next_option()
        walk = search.walk(option)
        timeline = search.world_for(option)
        if is_bounded:
            search.judge.cut_short(timeline.state)
        take(timeline, option)
        choice = timeline.pending()
        while choice is not None:
            options = walk.options(timeline.state, choice)
            if options is None:
                break
            timeline.choose(choice, walk.descend(choice, options))
            choice = timeline.pending()
        if choice is None:
            walk.count(1, search.judge.value(timeline.state))
        else:
            leaves.append(Leaf(search, walk, timeline, stand_in))
    return leaves
