"""Proving that a line which wins a puzzle does so against every reply.

Each other reply at each of the foe's choices must lead to a win too, by the same moves or by what a
short search finds, which is confirmed in its turn. A reply that does not is taught to the foe.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.agents.search.puzzles.breeding import Breeder
from apnap.agents.search.puzzles.challenge import Challenge, Pause, outcome_of
from apnap.agents.search.puzzles.codes import move_code
from apnap.agents.search.puzzles.lines import Line, Plan, Player, Step
from apnap.engine.rules.timeline import Timeline
from apnap.engine.state.choice import Choice
from apnap.engine.state.hashing import mix
from apnap.engine.state.key import position_key
from apnap.engine.state.terms import NOBODY

# Scores above those of all lines that do not win.
SAMPLED: Final = 1e6  # it won in every sample of the chance that it met
PROVED: Final = 2e6

_SAMPLES: Final = 64  # of a first random event, and a quarter as many of each that follows
_FEWEST_SAMPLES: Final = 4
_TRIALS: Final = 30  # lines with which to answer a reply
_EVERY_REPLY: Final = 1_000
_DEEPEST: Final = 100  # replies off a line, one after another
_MOST_KEPT: Final = 2_000_000
_MOST_ANSWERS: Final = 20_000


@final
class _Task:
    """How thoroughly to prove: how many replies off the line, and with how many trials for each."""

    def __init__(self, replies: i64, trials: i64, samples: i64, depth: i64) -> None:
        self.replies = replies
        self.trials = trials
        self.samples = samples
        self.depth = depth

    def after_reply(self, is_counted: bool) -> _Task:
        replies = self.replies - i64(is_counted and self.replies != _EVERY_REPLY)
        return _Task(replies, self.trials, self.samples, self.depth + 1)

    def after_chance(self) -> _Task:
        samples = max(self.samples // 4, i64(_FEWEST_SAMPLES))
        return _Task(self.replies, self.trials, samples, self.depth + 1)

    def in_search(self) -> _Task:
        return _Task(self.replies, self.trials // 3, self.samples, self.depth + 1)


@final
class Prover:
    def __init__(self, challenge: Challenge, player: Player) -> None:
        self._challenge = challenge
        self._player = player
        self._won: dict[int, float] = {}  # the scores of proved positions
        self._answers: dict[int, list[Step]] = {}  # what a search has found to win, by path
        self._stop_at: i64 = 0

    def score(self, root: Timeline, line: Line, nodes: i64) -> float:
        """Of a line that won: SAMPLED or more if it holds, or else how near it comes at worst.

        It raises Pause after about this many nodes. What it proved by then is kept.
        """
        self._stop_at = self._challenge.budget.nodes + nodes
        self._keep_answers(0, line)
        # Most lines that fail do so to one or two replies, which are far quicker to try.
        for replies in (1, 2):
            score = self._confirm(root, 0, line, _Task(replies, _TRIALS, _FEWEST_SAMPLES, 0))
            if score < SAMPLED:
                return score
        return self._confirm(root, 0, line, _Task(_EVERY_REPLY, _TRIALS, _SAMPLES, 0))

    def _keep_answers(self, path: i64, line: Line) -> None:
        if len(self._answers) > _MOST_ANSWERS:
            self._answers.clear()
        script = line.own_steps(0)
        self._answers[path] = script
        for step in line.steps:
            path = mix(path, step.move)
            if step.is_own:
                script = script[1:]
            else:
                self._answers[path] = script

    def _prove(self, timeline: Timeline, path: i64, script: list[Step], task: _Task) -> float:
        """The score of a position, where the moves of `script` are likely to win."""
        challenge = self._challenge
        if challenge.budget.nodes > self._stop_at:
            raise Pause
        state, choice = timeline.state, timeline.pending()
        if choice is None or challenge.is_too_late(state) or task.depth > _DEEPEST:
            return PROVED if challenge.is_won(state) else self._player.style.progress(state)
        known = self._known(timeline)
        if known:
            return known
        if state.is_mid_step and choice.player == challenge.foe and task.replies:
            # The many ways to pay soon meet again, so no line is played from between them.
            return self._try_replies(timeline, path, script, NOBODY, PROVED, task)
        line = self._player.play(state, path, [], Plan(self._answers.get(path, script)))
        if line.is_win:
            line.score = self._confirm(timeline, path, line, task)
        if line.score >= SAMPLED or not line.own_steps(0):
            return line.score
        return self._search(timeline, path, line, task)

    def _search(self, timeline: Timeline, path: i64, line: Line, task: _Task) -> float:
        """A line that won has already been searched for answers to the reply that beat it."""
        best = line.score
        breeder = Breeder(self._player, [timeline.state], path, 0)
        breeder.takes_marks = False
        for _ in range(task.trials // 4 if line.is_win else task.trials):
            breeder.admit(line)
            line = breeder.propose()
            if line.is_win:
                self._keep_answers(path, line)
                line.score = self._confirm(timeline, path, line, task.in_search())
            best = max(best, line.score)
            if best >= SAMPLED:
                break
        return best

    def _known(self, timeline: Timeline) -> float:
        state = timeline.state
        if state.is_mid_step or not self._won:
            return 0.0
        return self._won.get(position_key(state), 0.0)

    def _confirm(self, start: Timeline, path: i64, line: Line, task: _Task) -> float:
        """Play a winning line, and take it back move by move, trying the foe's other replies."""
        if not task.replies:
            return PROVED
        steps = line.steps
        length = len(steps)
        while length and steps[length - 1].is_own and not line.meets_chance:
            length -= 1
        timeline = start.clone()
        paths: list[int] = []
        score = PROVED
        meets_chance = False  # and so the rest of the line is but one outcome
        while len(paths) < length and not meets_chance:
            step = steps[len(paths)]
            known = 0.0 if step.is_own else self._known(timeline)
            if known:
                score = known
                break
            paths.append(path)
            path = mix(path, step.move)
            meets_chance = self._meets_chance(timeline, step.index)

        for place in range(len(paths) - 1, -1, -1):
            timeline.undo()
            step = steps[place]
            if meets_chance:
                score = self._sample(timeline, step.index, path, line.own_steps(place + 1), task)
                meets_chance = False
            if not step.is_own:
                script = line.own_steps(place)
                score = self._try_replies(timeline, paths[place], script, step.index, score, task)
            if not (step.is_own and place) and score >= SAMPLED and task.replies == _EVERY_REPLY:
                self._keep(timeline, score)
        return score

    def _meets_chance(self, timeline: Timeline, index: i64) -> bool:
        """Makes the move, and says whether it drew a random number."""
        draws = timeline.state.random_draws()
        self._challenge.play(timeline, _pending(timeline), index)
        return timeline.state.random_draws() != draws

    def _keep(self, timeline: Timeline, score: float) -> None:
        if not timeline.state.is_mid_step:
            if len(self._won) > _MOST_KEPT:
                self._won.clear()
            self._won[position_key(timeline.state)] = score

    def _try_replies(
        self,
        timeline: Timeline,
        path: i64,
        script: list[Step],
        played: i64,
        score: float,
        task: _Task,
    ) -> float:
        """The worst of `score`, which the reply `played` led to, and those of the others."""
        choice = _pending(timeline)
        worst = played
        inner = task.after_reply(played != NOBODY)
        for index in self._challenge.replies(timeline, choice) if score >= SAMPLED else []:
            if index != played and score >= SAMPLED:
                worst = index
                after = mix(path, move_code(timeline.state, choice, choice.values[index]))
                if self._meets_chance(timeline, index):
                    timeline.undo()
                    score = min(score, self._sample(timeline, index, after, script, inner))
                else:
                    score = min(score, self._prove(timeline, after, script, inner))
                    timeline.undo()
        if score < SAMPLED:
            self._player.defender.learn(timeline.state, choice, path, worst)
        return score

    def _sample(
        self, timeline: Timeline, index: i64, path: i64, script: list[Step], task: _Task
    ) -> float:
        """A move that shuffles or rolls must win however that turns out."""
        for seed in range(task.samples):
            outcome = outcome_of(self._challenge, timeline, index, mix(path, seed))
            if outcome is None:
                return self._player.style.progress(timeline.state)
            score = self._prove(outcome, path, script, task.after_chance())
            if score < SAMPLED:
                return score
        return SAMPLED


def _pending(timeline: Timeline) -> Choice:
    choice = timeline.pending()
    assert choice is not None
    return choice
