"""Searching every line of a puzzle, which alone can show that there is no win."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.agents.search.puzzles.challenge import Challenge, Pause, outcome_of
from apnap.agents.search.puzzles.defending import Defender
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import Choice
from apnap.engine.state.flags import BY_LOOP, BY_OBJECT_LIMIT
from apnap.engine.state.key import position_key

LOST: Final = 0
OPEN: Final = 1
WON: Final = 2

_DEEPEST: Final = 200  # choices
_SAMPLES: Final = 16
_MOST_KEPT: Final = 2_000_000


@final
class Exhauster:
    """Depth-first, with a table. Whatever is cut short is OPEN, and so is a win through chance."""

    def __init__(self, challenge: Challenge, root: Timeline) -> None:
        self._challenge = challenge
        self._root = root
        self._defender = Defender()
        self._settled: dict[int, int] = {}
        self._wins: dict[int, int] = {}  # numbered as they were found
        self._wins_usable: i64 = -1  # while a line is read off them: those numbered lower
        self._above: dict[int, int] = {}  # the positions that lead here, and their depths
        self._highest_repeated: i64 = _DEEPEST  # the depth of one that the search has come back to
        self._latest_reply: i64 = -1  # the depth of the foe's last move that was no pass
        self._stop_at: i64 = 0
        self.is_finished = False

    def search(self, nodes: i64) -> i64:
        """Go on for about this many nodes."""
        self._stop_at = self._challenge.budget.nodes + nodes
        self._above.clear()
        self._latest_reply = -1
        try:
            result = self._value(self._root.clone(), 0)
        except Pause:
            return OPEN
        self.is_finished = True
        return result

    def winning_line(self) -> list[int]:
        """The options to take, once the search has returned WON."""
        timeline = self._root.clone()
        self._stop_at = self._challenge.budget.most_nodes
        self._wins_usable = len(self._wins)
        indexes: list[int] = []
        choice = timeline.pending()
        while choice is not None:
            if not timeline.state.is_mid_step:
                self._wins_usable = self._wins[position_key(timeline.state)]
            for index in self._options(timeline, choice):
                if self._after(timeline, choice, index, 0) == WON:
                    break
            indexes.append(index)
            self._challenge.play(timeline, choice, index)
            choice = timeline.pending()
        return indexes

    def _value(self, timeline: Timeline, depth: i64) -> i64:
        state, choice = timeline.state, timeline.pending()
        if choice is None or self._challenge.is_too_late(state):
            if state.ending() == BY_LOOP or state.ending() == BY_OBJECT_LIMIT:
                return OPEN  # the engine's bound, and not the rules'
            return i64(WON) if self._challenge.is_won(state) else i64(LOST)
        if depth >= _DEEPEST:
            return OPEN
        if self._challenge.budget.nodes > self._stop_at:
            raise Pause
        if state.is_mid_step:
            return self._best(timeline, choice, depth)

        key = position_key(state)
        if self._wins_usable >= 0:
            is_usable = self._wins.get(key, self._wins_usable) < self._wins_usable
            return i64(WON) if is_usable else i64(OPEN)
        if key in self._wins:
            return WON
        if key in self._above:
            # Going round gains the player nothing, but the foe may have to stop (CR 732.3).
            self._highest_repeated = min(self._highest_repeated, i64(self._above[key]))
            return i64(OPEN) if self._latest_reply >= self._above[key] else i64(LOST)
        if key in self._settled:
            return self._settled[key]
        outer = self._highest_repeated
        self._highest_repeated = _DEEPEST
        self._above[key] = depth
        result = self._best(timeline, choice, depth)
        del self._above[key]
        if result == WON:
            self._wins[key] = len(self._wins)
        elif result == OPEN or self._highest_repeated >= depth:  # else it hangs on what is above
            if len(self._settled) > _MOST_KEPT:
                self._settled.clear()
            self._settled[key] = result
        self._highest_repeated = min(outer, self._highest_repeated)
        return result

    def _options(self, timeline: Timeline, choice: Choice) -> list[int]:
        if choice.player == self._challenge.seat:
            return list(range(len(choice.values)))
        likeliest = self._defender.choose(timeline.state, choice, 0)
        others = self._challenge.replies(timeline, choice)
        return [likeliest, *[index for index in others if index != likeliest]]

    def _best(self, timeline: Timeline, choice: Choice, depth: i64) -> i64:
        is_own = choice.player == self._challenge.seat
        decisive = i64(WON) if is_own else i64(LOST)
        result = WON - decisive
        latest_reply = self._latest_reply
        for index in self._options(timeline, choice):
            if not is_own and (index or choice.kind != "priority"):
                self._latest_reply = depth
            value = self._after(timeline, choice, index, depth)
            self._latest_reply = latest_reply
            if value == decisive:
                return value
            if value == OPEN:
                result = OPEN
        return result

    def _after(self, timeline: Timeline, choice: Choice, index: i64, depth: i64) -> i64:
        draws = timeline.state.random_draws()
        self._challenge.play(timeline, choice, index)
        meets_chance = timeline.state.random_draws() != draws
        value = self._value(timeline, depth + 1)
        timeline.undo()
        if not meets_chance or value == LOST:
            return value
        for seed in range(i64(_SAMPLES) if value == WON else i64(0)):
            outcome = outcome_of(self._challenge, timeline, index, seed)
            if outcome is not None and self._value(outcome, depth + 1) == LOST:
                return LOST
        return OPEN
