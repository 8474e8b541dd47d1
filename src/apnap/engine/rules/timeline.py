"""A game together with the moves that led to it, so that any of them can be taken back."""

from __future__ import annotations

from typing import final

from mypy_extensions import mypyc_attr

from apnap.core.rng import Random
from apnap.engine.rules import loop
from apnap.engine.state.choice import Choice, Observer, Policy, Redraw
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


@mypyc_attr(allow_interpreted_subclasses=True)
class Origin:
    """Where a game begins: decks and a seed, or a position."""

    def build(self) -> State:
        """A new state that has not been run yet."""
        raise NotImplementedError


@final
class Move:
    """The last of a chain of moves, which clones share: option `index`, a redraw or conceding."""

    def __init__(self, earlier: Move | None, index: int) -> None:
        self.earlier = earlier
        self.number: int = 1 if earlier is None else earlier.number + 1
        self.index = index
        self.redraw: Redraw | None = None
        self.conceder = NOBODY
        # How to come back to the choice that it answered, in the journal of the game that made it.
        self.checkpoint = 0
        self.answers: list[int] | None = None
        self.redraws: tuple[Redraw, ...] = ()
        self.choice: Choice | None = None


def moves_up_to(last: Move | None) -> list[Move]:
    moves = []
    while last is not None:
        moves.append(last)
        last = last.earlier
    moves.reverse()
    return moves


@final
class Timeline:
    """Moves after `journaled_from` are undone by the journal, and earlier ones by replay."""

    def __init__(self, origin: Origin, state: State, last: Move | None) -> None:
        self.origin = origin
        self.state = state
        self.last = last
        self.journaled_from = 0 if last is None else last.number

    def clone(self) -> Timeline:
        return Timeline(self.origin, self.state.clone(), self.last)

    def choose(self, choice: Choice, index: int) -> None:
        self._record(choice, index)
        loop.answer(self.state, choice.values[index])

    def concede(self, choice: Choice, player: int) -> None:
        self._record(choice, NOBODY).conceder = player
        loop.concede(self.state, player)

    def repeat(self, move: Move) -> None:
        """Make a move of another timeline's."""
        choice = self.state.choice
        if move.redraw is not None:
            self.resample(move.redraw.seat, move.redraw.seed)
        elif choice is not None and move.conceder != NOBODY:
            self.concede(choice, move.conceder)
        elif choice is not None:
            self.choose(choice, move.index)

    def _record(self, choice: Choice, index: int) -> Move:
        state = self.state
        move = Move(self.last, index)
        move.checkpoint = state.checkpoint
        if state.is_mid_step:
            move.answers = state.answers
            move.redraws = state.redraws
        else:
            move.choice = choice
        self.last = move
        return move

    def can_undo(self) -> bool:
        return self.last is not None and self.last.redraw is None

    def undo(self) -> None:
        move = self.last
        assert move is not None
        if move.number <= self.journaled_from:
            earlier = replay(self.origin, move.earlier, None)
            self.state = earlier.state
            self.last = earlier.last
            self.journaled_from = earlier.journaled_from
            return
        self.last = move.earlier
        if move.answers is not None:
            loop.return_to(self.state, move.checkpoint, move.answers, move.redraws)
        else:
            loop.return_to_boundary(self.state, move.checkpoint, move.choice)

    def resample(self, seat: int, seed: int) -> None:
        move = Move(self.last, NOBODY)
        move.redraw = Redraw(0, seat, seed)
        self.last = move
        self.journaled_from = move.number
        loop.resample(self.state, seat, seed)

    def play_out(self, policy: Policy) -> None:
        """Finish the game with the journal off. The moves are still recorded."""
        recorder = _Recorder(self, policy)
        loop.play_out(self.state, [recorder] * self.state.player_count)
        self.journaled_from = 0 if self.last is None else self.last.number


def begin(origin: Origin, observer: Observer | None = None) -> Timeline:
    state = origin.build()
    state.is_journaling = True
    state.observer = observer
    loop.run(state)
    return Timeline(origin, state, None)


def replay(origin: Origin, last: Move | None, observer: Observer | None) -> Timeline:
    """The game as it was after `last`, played again from its origin."""
    timeline = begin(origin, observer)
    for move in moves_up_to(last):
        timeline.repeat(move)
    return timeline


@final
class _Recorder(Policy):
    def __init__(self, timeline: Timeline, policy: Policy) -> None:
        self._timeline = timeline
        self._policy = policy

    def choose(self, state: State, choice: Choice) -> int:
        index = self._policy.choose(state, choice)
        self._timeline.last = Move(self._timeline.last, index)
        return index


@final
class UniformPolicy(Policy):
    """Takes each option with the same chance."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, state: State, choice: Choice) -> int:
        return self._random.below(len(choice.values))
