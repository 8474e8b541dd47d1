"""A game together with the moves that led to it, so that any of them can be taken back."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from apnap.core.errors import InvalidInput
from apnap.engine.rules import loop
from apnap.engine.state.choice import Choice, Guess, Observer, Policy, Redraw, UniformPolicy
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY

_NO_INDEXES: Final = vec[i32]()


@mypyc_attr(allow_interpreted_subclasses=True)
class Origin:
    """Where a game begins: decks and a seed, or a position."""

    def build(self) -> State:
        """A new state that has not been run yet."""
        raise NotImplementedError


@final
@mypyc_attr(free_list_len=1)
class Move:
    """The last of a chain of moves, which clones share: option `index`, a redraw or conceding."""

    def __init__(self, earlier: Move | None, index: i64) -> None:
        self.earlier = earlier
        self.number: i64 = i64(1) if earlier is None else earlier.number + 1
        self.index = index
        self.redraw: Redraw | None = None
        self.conceder: i64 = NOBODY
        # How to come back to the choice that it answered, in the journal of the game that made it.
        self.checkpoint: i64 = 0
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
        self._state = state
        self._is_behind = False  # the step of the pending choice has yet to be run up to it
        self._last = last
        self._played_out = _NO_INDEXES  # the moves after `_last`, until someone asks for them
        self.journaled_from: i64 = i64(0) if last is None else last.number

    @property
    def state(self) -> State:
        state = self._state
        if self._is_behind:
            self._is_behind = False
            choice = state.choice
            loop.return_to(state, state.checkpoint, state.answers, ())
            state.choice = choice
        return state

    @property
    def last(self) -> Move | None:
        if len(self._played_out):
            for index in self._played_out:
                self._last = Move(self._last, i64(index))
            self._played_out = _NO_INDEXES
        return self._last

    def pending(self) -> Choice | None:
        return self._state.choice

    def is_over(self) -> bool:
        return self._state.is_over()

    def move_count(self) -> i64:
        return len(self._played_out) + (i64(0) if self._last is None else self._last.number)

    def clone(self) -> Timeline:
        twin = Timeline(self.origin, self._state.clone(), self.last)
        twin._is_behind = self._is_behind
        return twin

    def choose(self, choice: Choice, index: i64) -> None:
        self._record(choice, index)
        self._is_behind = False
        loop.answer(self._state, choice.values[index])

    def concede(self, choice: Choice, player: i64) -> None:
        state = self.state
        self._record(choice, NOBODY).conceder = player
        loop.concede(state, player)

    def repeat(self, move: Move) -> None:
        """Make a move of another timeline's."""
        choice = self.state.choice
        if move.redraw is not None:
            self.resample(move.redraw.seat, move.redraw.seed, move.redraw.guess)
        elif choice is not None and move.conceder != NOBODY:
            self.concede(choice, move.conceder)
        elif choice is not None:
            if move.index >= len(choice.values):
                raise InvalidInput(f"move {move.number} is no option: the game's save was edited")
            self.choose(choice, move.index)

    def _record(self, choice: Choice, index: i64) -> Move:
        state = self._state
        move = Move(self.last, index)
        move.choice = choice
        move.checkpoint = state.checkpoint
        if state.is_mid_step:
            move.answers = state.answers
            move.redraws = state.redraws
        self._last = move
        return move

    def can_undo(self) -> bool:
        return self.last is not None and self.last.redraw is None

    def undo(self) -> None:
        move = self.last
        assert move is not None
        self._is_behind = False
        if move.number <= self.journaled_from:
            earlier = replay(self.origin, move.earlier, None)
            self._state = earlier.state
            self._last = earlier.last
            self.journaled_from = earlier.journaled_from
            return
        self._last = move.earlier
        state = self._state
        if move.answers is None:
            loop.return_to_boundary(state, move.checkpoint, move.choice)
        elif move.redraws or state.observer is not None or state.policies is not None:
            loop.return_to(state, move.checkpoint, move.answers, move.redraws)
        else:  # a search goes straight on to another option, and need not see the position again
            loop.return_to_start_of(state, move.checkpoint, move.answers, move.choice)
            self._is_behind = True

    def resample(self, seat: i64, seed: int, guess: Guess | None = None) -> None:
        move = Move(self.last, NOBODY)
        move.redraw = Redraw(0, seat, seed, guess)
        self._last = move
        self.journaled_from = move.number
        loop.resample(self.state, seat, seed, guess)

    def play_out(self, policy: Policy) -> None:
        """Finish the game with the journal off. The moves are still recorded.

        A uniform policy must be a new one.
        """
        self._last = self.last
        self._is_behind = False
        recorder = policy if isinstance(policy, UniformPolicy) else _Recorder(policy)
        try:
            loop.play_out(self._state, recorder)
        finally:
            self._played_out = recorder.indexes
            self.journaled_from = self.move_count()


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
    """It is never sure to pass, since a replay is asked at every priority that has an option."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.indexes = vec[i32]()

    def choose(self, state: State, choice: Choice) -> i64:
        index = self._policy.choose(state, choice)
        self.indexes = append(self.indexes, i32(index))
        return index
