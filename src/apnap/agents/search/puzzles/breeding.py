"""Looking for a winning line by varying the best of many kinds (MAP-Elites, on scripts).

The line that deals the most damage is seldom near the one that wins. So a line is kept for as long
as it is the best to make some move, or to reach some mark, and any such line may be varied next.
"""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from apnap.agents.search.puzzles.lines import Line, Plan, Player, Step
from apnap.engine.state.hashing import mix
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY

_MOST_NICHES: Final = 20_000
_COST_OF_A_ROOT: Final = 0.001  # the later ones are slower to play
_CHILDREN: Final = 8  # of a parent, each time that it is picked
_WEARINESS: Final = 0.12
_NOISE: Final = 4  # see `Plan`

# Of 100 children. The rest keep to their parent's script after one change.
_PAID_ANOTHER_WAY: Final = 10
_ENDED_AT_RANDOM: Final = 14
_ENDED_LIKE_ANOTHER: Final = 14
_REPEATING: Final = 5  # a part of the line, as a combo does


@final
class Breeder:
    """Call `propose` and `admit` in turn. `roots` are one position, under different ways to pay."""

    def __init__(self, player: Player, roots: list[State], path: i64, founders: i64) -> None:
        self._player = player
        self._random = player.random
        self._roots = roots
        self._path = path
        self._founders = founders  # random lines that are yet to be played
        self.takes_marks = True
        self._holders: dict[int, Line] = {}
        self._niches: list[int] = []
        self._parent = Line([])
        self._snapshots: list[State | None] = []
        self._places: list[int] = []  # of the parent's own steps
        self._children_due: i64 = 0

    def propose(self) -> Line:
        if self._founders:
            self._founders -= 1
            return self._play(0, self._roots[0], [], Plan([], NOBODY, 0))
        if self._children_due and self._places:
            self._children_due -= 1
            return self._child()
        return self._next_parent()

    def admit(self, line: Line) -> None:
        self._offer(0, line)
        for step in line.steps:
            if step.is_own and (step.is_action or step.topic) and not step.is_payment:
                self._offer(mix(step.setting, step.move), line)
            if step.marks is not None:
                for mark in step.marks:
                    self._offer(mark, line)
        for mark in line.marks:
            self._offer(mark, line)

    def _offer(self, niche: i64, line: Line) -> None:
        holder = self._holders.get(niche)
        if holder is None:
            if len(self._niches) < _MOST_NICHES:
                self._niches.append(niche)
                self._holders[niche] = line
        elif line.score >= holder.score:
            if line.score == holder.score:
                line.picks = max(line.picks, holder.picks)
            self._holders[niche] = line

    def _pick(self) -> Line:
        """The better of a few, where a line that has often been varied counts for less."""
        best = self._holders[0]
        best_merit = -math.inf
        for _ in range(self._player.style.choosiness):
            line = self._holders[self._niches[self._random.below(len(self._niches))]]
            merit = line.score - _WEARINESS * math.log(1.0 + float(line.picks))
            if merit > best_merit:
                best = line
                best_merit = merit
        return best

    def _next_parent(self) -> Line:
        """It is played again, to be begun from at each step, and as the foe may have learnt."""
        picked = self._pick()
        picked.picks += 1
        plan = Plan(picked.own_steps(0))
        self._snapshots = []
        plan.snapshots = self._snapshots
        parent = self._parent = self._play(picked.root, self._roots[picked.root], [], plan)
        parent.picks = picked.picks
        picked.score = min(picked.score, parent.score)
        self._places = [place for place in range(len(parent.steps)) if parent.steps[place].is_own]
        self._children_due = _CHILDREN
        return parent

    def _child(self) -> Line:
        parent, random = self._parent, self._random
        if len(self._roots) > 1 and random.below(100) < _PAID_ANOTHER_WAY:
            root = random.below(len(self._roots))
            script = [step for step in parent.own_steps(0) if not step.is_payment]
            return self._play(root, self._roots[root], [], Plan(script, NOBODY, _NOISE // 2))
        place = self._place()
        start = place
        while start and self._snapshots[start] is None:
            start -= 1
        state = self._snapshots[start] or self._roots[parent.root]
        return self._play(parent.root, state, parent.steps[:start], self._plan(start, place))

    def _plan(self, start: i64, place: i64) -> Plan:
        parent, random = self._parent, self._random
        script = parent.own_steps(start)
        kind = random.below(100)
        if kind < _ENDED_AT_RANDOM + _ENDED_LIKE_ANOTHER:
            script = [step for step in parent.steps[start : place + 1] if step.is_own]
            if kind >= _ENDED_AT_RANDOM:
                script += self._pick().own_steps(0)
        elif kind < _ENDED_AT_RANDOM + _ENDED_LIKE_ANOTHER + _REPEATING and start:
            again = [step for step in parent.steps[random.below(start) : start] if step.is_own]
            return Plan(again * (1 << random.below(4)) + script, NOBODY, 0)
        return Plan(script, place, _NOISE * random.below(3))

    def _place(self) -> i64:
        """A step to change. Payments and passes are the most, and matter the least."""
        place: i64 = 0
        for _ in range(2):
            place = self._places[self._random.below(len(self._places))]
            step = self._parent.steps[place]
            if step.is_action or step.marks is not None or (step.topic and not step.is_payment):
                break
        return place

    def _play(self, root: i64, start: State, before: list[Step], plan: Plan) -> Line:
        plan.takes_marks = self.takes_marks
        line = self._player.play(start, self._path, before, plan)
        line.root = root
        line.score -= float(root) * _COST_OF_A_ROOT
        if start.random_draws() != self._roots[root].random_draws():
            line.meets_chance = True
        return line
