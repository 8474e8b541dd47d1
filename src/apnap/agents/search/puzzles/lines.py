"""Playing one trial line of a puzzle: by a script, which may be varied on the way."""

from __future__ import annotations

from contextlib import suppress
from typing import Final, final

from mypy_extensions import i64

from apnap.agents.search.puzzles.challenge import Challenge
from apnap.agents.search.puzzles.codes import moment_code, move_code, topic_code
from apnap.agents.search.puzzles.defending import Defender
from apnap.agents.search.puzzles.marks import marks_of
from apnap.agents.search.puzzles.styles import Style, is_plain_mana
from apnap.core.rng import Random
from apnap.engine.rules import loop
from apnap.engine.state.choice import Choice, Policy
from apnap.engine.state.hashing import mix
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STACK

_MOST_STEPS: Final = 1_000
_RESOLUTION: Final = 1 << 30
_MASK_BITS: Final = 61
_COST_OF_A_STEP: Final = 0.0005  # so that a line sheds what does nothing for it
# Of 100 newly possible actions.
_TRIES_IN_PLACE_OF_NOTHING: Final = 40
_TRIES_OTHERWISE: Final = 10


@final
class Step:
    """One choice of a line, by what it means."""

    def __init__(self, index: i64, move: i64) -> None:
        self.index = index
        self.move = move
        # The rest is only for the player's own choices.
        self.is_own = False
        self.topic: i64 = 0
        self.setting: i64 = 0  # the topic and the moment
        self.offered: i64 = 0  # a bit for each option's move
        self.is_action = False  # taken with priority
        self.is_payment = False
        self.marks: list[int] | None = None


@final
class Line:
    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps
        self.score = 0.0
        self.is_win = False
        self.meets_chance = False
        self.marks: list[int] = []  # of where it ends
        self.root: i64 = 0  # which of a search's starting positions it is from
        self.picks: i64 = 0

    def own_steps(self, start: i64) -> list[Step]:
        return [step for step in self.steps[start:] if step.is_own]


@final
class Plan:
    """Each step of `script` is taken at the first choice where it fits.

    The line departs from the script at its step number `change`, and after that at a chance of
    `noise` in 100. Without `noise` it takes no chances at all.
    """

    def __init__(self, script: list[Step], change: i64 = NOBODY, noise: i64 = NOBODY) -> None:
        self.script = script.copy()
        self.change = change
        self.noise = noise
        self.takes_marks = False
        self.snapshots: list[State | None] | None = None  # for each step that can be begun from


class _Stop(Exception):
    """The line can no longer win, or is too long."""


@final
class Player(Policy):
    """Plays both seats inline."""

    def __init__(self, challenge: Challenge, seed: int) -> None:
        self._challenge = challenge
        self.random = Random(seed)
        self.defender = Defender()
        self.style = Style(challenge, self.random)
        self._plan = Plan([])
        self._steps: list[Step] = []
        self._path: i64 = 0  # a hash of all moves so far

    def restyle(self) -> None:
        self.style = Style(self._challenge, self.random)

    def play(self, start: State, path: i64, before: list[Step], plan: Plan) -> Line:
        """The steps `before`, which follow `path`, led to `start`. The line adds to that list."""
        self._plan = plan
        self._steps = before
        self._path = path
        for step in before:
            self._path = mix(self._path, step.move)
        line = Line(before)
        state = start.clone()
        self._challenge.budget.spend()
        with suppress(_Stop):
            loop.play_out(state, self)
        line.is_win = self._challenge.is_won(state)
        line.meets_chance = state.random_draws() != start.random_draws()
        line.score = self.style.progress(state)
        for step in before:
            if step.is_action or step.is_payment:
                line.score -= _COST_OF_A_STEP
        if plan.takes_marks:
            line.marks = marks_of(state, self._challenge.seat)
        return line

    def choose(self, state: State, choice: Choice) -> i64:
        challenge, plan = self._challenge, self._plan
        if len(self._steps) >= _MOST_STEPS or challenge.is_too_late(state):
            raise _Stop
        challenge.budget.spend()
        is_own = choice.player == challenge.seat
        if is_own:
            step = self._own_step(state, choice)
        else:
            index = self.defender.choose(state, choice, self._path)
            step = Step(index, move_code(state, choice, choice.values[index]))
        begins_step = is_own and (step.topic == 0 or choice.kind == "attack")
        if plan.takes_marks and is_own and step.topic == 0 and not state.count(0, STACK):
            step.marks = marks_of(state, challenge.seat)
        if plan.snapshots is not None:
            plan.snapshots.append(state.clone() if begins_step else None)
        self._steps.append(step)
        self._path = mix(self._path, step.move)
        return step.index

    def _own_step(self, state: State, choice: Choice) -> Step:
        step = Step(0, 0)
        step.is_own = True
        step.topic = topic_code(state, choice)
        step.setting = mix(step.topic, moment_code(state, choice))
        moves: list[int] = [move_code(state, choice, value) for value in choice.values]
        for move in moves:
            step.offered |= _bit(move)
        step.index = self._pick(state, choice, step, moves)
        step.move = moves[step.index]
        if step.topic:
            step.is_payment = choice.kind == "pay_with" or choice.kind == "spend_mana"
        elif step.move:
            step.is_payment = is_plain_mana(state, choice.values[step.index])
            step.is_action = not step.is_payment
        return step

    def _pick(self, state: State, choice: Choice, step: Step, moves: list[int]) -> i64:
        plan = self._plan
        place = _place_in(plan.script, step, moves)
        if place == NOBODY:
            if plan.noise != NOBODY:
                return self._drawn(state, choice, NOBODY)
            return self._likeliest(state, choice) if step.topic else i64(0)
        planned: i64 = moves.index(plan.script[place].move)
        index = planned
        if len(self._steps) == plan.change:
            index = self._drawn(state, choice, planned)
        elif len(self._steps) > plan.change and plan.noise != NOBODY:
            if self.random.below(100) < plan.noise:
                index = self._drawn(state, choice, NOBODY)
            elif step.topic == 0 and step.offered & ~plan.script[place].offered:
                index = self._newly_offered(state, choice, moves, plan.script[place], planned)
        # An action that another has come before is as often still taken as dropped.
        if step.topic or index == planned or (planned and self.random.below(2)):
            plan.script.pop(place)
        return index

    def _newly_offered(
        self, state: State, choice: Choice, moves: list[int], scripted: Step, planned: i64
    ) -> i64:
        """What a change has made possible is worth a try, most of all in place of a pass."""
        index = 1 + self.random.below(len(moves) - 1)
        for _ in range(1, len(moves)):
            if not scripted.offered & _bit(moves[index]):
                if not is_plain_mana(state, choice.values[index]):
                    is_free = planned == 0 and not state.count(0, STACK)
                    chance = i64(_TRIES_IN_PLACE_OF_NOTHING) if is_free else i64(_TRIES_OTHERWISE)
                    return index if self.random.below(100) < chance else planned
            index = index % (len(moves) - 1) + 1
        return planned

    def _drawn(self, state: State, choice: Choice, unwanted: i64) -> i64:
        """By the style's odds, in one pass."""
        picked: i64 = 0
        total = 0.0
        for index in range(len(choice.values)):
            if index != unwanted:
                odds = self.style.odds(state, choice, choice.values[index])
                total += odds
                if float(self.random.below(_RESOLUTION)) * total < odds * _RESOLUTION:
                    picked = index
        return picked

    def _likeliest(self, state: State, choice: Choice) -> i64:
        odds = [self.style.odds(state, choice, value) for value in choice.values]
        return odds.index(max(odds))


def _bit(move: i64) -> i64:
    return 1 << move % _MASK_BITS


def _place_in(script: list[Step], step: Step, moves: list[int]) -> i64:
    """What was chosen for an action still fits if the action has moved to another moment."""
    elsewhere: i64 = NOBODY
    for place in range(len(script)):
        planned = script[place]
        if planned.setting == step.setting:
            if planned.move in moves:
                return place
        elif elsewhere == NOBODY and step.topic and planned.topic == step.topic:
            elsewhere = place if planned.move in moves else elsewhere
    return elsewhere
