"""Alpha-beta to a fixed number of choices, in one world, by choose and undo."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from apnap.agents.search.leaves import Judge
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import Choice
from apnap.engine.state.key import position_key

_NODES_BETWEEN_CHECKS: Final = 64


class OutOfBudget(Exception):
    """The search was cut off, and its game is left at no particular position."""


@final
class _Entry:
    """What is known of a position at one depth: its value lies from `least` to `most`."""

    def __init__(self, depth: i64, least: float, most: float, best: i64) -> None:
        self.depth = depth
        self.least = least
        self.most = most
        self.best = best


@final
class AlphaBeta:
    """Values are the judge's, for its seat. All other seats play against that one."""

    def __init__(self, timeline: Timeline, judge: Judge, is_late: Callable[[], bool]) -> None:
        self._timeline = timeline
        self._judge = judge
        self._is_late = is_late
        self._table: dict[int, _Entry] = {}
        self._budget: i64 = 0
        self.nodes: i64 = 0
        self.table_hits: i64 = 0
        self.is_exhausted = False  # the last search met no line that is deeper than it went
        judge.cut_short(timeline.state)

    def option_values(self, depth: i64, budget: i64) -> list[float]:
        """The exact value of each option, unless that takes over `budget` more nodes."""
        self._budget = self.nodes + budget
        self.is_exhausted = True
        choice = self._timeline.pending()
        assert choice is not None
        return [self._after(choice, at, depth - 1, 0.0, 1.0) for at in range(len(choice.values))]

    def _after(self, choice: Choice, index: i64, depth: i64, alpha: float, beta: float) -> float:
        if self.nodes >= self._budget or (
            self.nodes % _NODES_BETWEEN_CHECKS == 0 and self._is_late()
        ):
            raise OutOfBudget
        self.nodes += 1
        self._timeline.choose(choice, index)
        value = self._value(depth, alpha, beta)
        self._timeline.undo()
        return value

    def _value(self, depth: i64, alpha: float, beta: float) -> float:
        state = self._timeline.state
        choice = state.choice
        if choice is None or depth == 0:
            self.is_exhausted = self.is_exhausted and choice is None
            return self._judge.play_on(state)

        # 1. Look the position up. Deeper results would make the value depend on the order of moves.
        is_keyed = not state.is_mid_step
        key = position_key(state) if is_keyed else i64(0)
        entry = self._table.get(key) if is_keyed else None
        if entry is not None and entry.depth == depth:
            if entry.least >= beta or entry.most <= alpha or entry.least == entry.most:
                self.table_hits += 1
                self.is_exhausted = False
                return entry.least if entry.least >= beta else entry.most

        # 2. Try the options, first the one that was best before, or else the heuristic's.
        count = i64(len(choice.values))
        first = self._judge.policy.choose(state, choice) if entry is None else entry.best % count
        is_mine = choice.player == self._judge.seat
        best = first
        best_value = -1.0 if is_mine else 2.0
        low, high = alpha, beta
        for offset in range(count):
            index = (first + offset) % count
            value = self._after(choice, index, depth - 1, low, high)
            if value > best_value if is_mine else value < best_value:
                best, best_value = index, value
            low, high = (max(low, value), high) if is_mine else (low, min(high, value))
            if low >= high:
                break

        # 3. A value outside the window is only a bound.
        if is_keyed:
            least = best_value if best_value > alpha else 0.0
            most = best_value if best_value < beta else 1.0
            self._table[key] = _Entry(depth, least, most, best)
        return best_value
