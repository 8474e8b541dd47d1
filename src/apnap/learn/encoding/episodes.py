"""Games that are stepped by actions, alone or many at a time."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from apnap.engine.rules import loop
from apnap.engine.rules.timeline import Origin, Timeline, begin
from apnap.engine.state.choice import Choice, Policy
from apnap.engine.state.flags import BY_A_LIMIT, ENDING_NAMES
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.learn.encoding.encoder import Encoder
from apnap.learn.encoding.options import page_end, page_start
from apnap.learn.encoding.sheets import Sheet


@final
class _Log(Policy):
    """Every move so far. It also answers for the opponent, if the engine can ask that inline."""

    def __init__(self, opponent: Policy | None) -> None:
        self._opponent = opponent
        self.moves = vec[i32]()

    def choose(self, state: State, choice: Choice) -> i64:
        assert self._opponent is not None
        return self.note(self._opponent.choose(state, choice))

    def note(self, index: i64) -> i64:
        self.moves = append(self.moves, i32(index))
        return index


@final
class Episode:
    """One game. Actions are the rows of a page of options, for `learner` or else for every seat.

    It keeps only the moves, and makes a game that can be undone or saved when one is asked for.
    """

    def __init__(
        self, origin: Origin, learner: i64, inline: Policy | None, rows: i64, most_steps: i64
    ) -> None:
        self.learner = learner
        self.page: i64 = 0
        self.steps: i64 = 0
        self.actor = learner  # of the last action
        self._origin = origin
        self._rows = rows
        self._most_steps = most_steps
        self._log = _Log(inline)
        self._timeline: Timeline | None = None
        state = self.state = origin.build()
        if inline is not None:
            log: Policy | None = self._log
            policies = [log] * state.player_count
            policies[learner] = None
            state.policies = policies
        state.is_journaling = True
        loop.run(state)

    def chooser(self) -> i64:
        choice = self.state.choice
        return i64(NOBODY) if choice is None else choice.player

    def action_count(self) -> i64:
        choice = self.state.choice
        if choice is None:
            return 0
        left = len(choice.values) - page_start(self.page, self._rows)
        return left if left < self._rows else self._rows

    def act(self, action: i64) -> None:
        """`action` is below `action_count`."""
        choice = self.state.choice
        assert choice is not None
        self.steps += 1
        self.actor = choice.player
        index = page_start(self.page, self._rows) + action
        if index == page_end(len(choice.values), self.page, self._rows):
            self.page += 1
        else:
            self.choose(index)

    def choose(self, index: i64) -> None:
        state = self.state
        choice = state.choice
        assert choice is not None
        self.page = 0
        if not state.is_mid_step:
            state.drop_journal()
        loop.answer(state, choice.values[self._log.note(index)])

    def cut_short(self) -> None:
        self._most_steps = 0

    def is_done(self) -> bool:
        if self.state.choice is None or self.steps >= self._most_steps:
            return True
        return self.learner != NOBODY and self.state.has_lost(self.learner)

    def is_decided_for(self, seat: i64) -> bool:
        """Whether the rules have ended the game for a seat."""
        state = self.state
        return state.has_lost(seat) or (state.is_over() and not BY_A_LIMIT >> state.ending() & 1)

    def reward(self, seat: i64) -> i64:
        state = self.state
        if not self.is_decided_for(seat):
            return 0
        if state.is_over() and state.winner() == NOBODY and not BY_A_LIMIT >> state.ending() & 1:
            return 0
        return 1 if state.winner() == seat else -1

    def reason(self, seat: i64) -> str:
        """Why it is over for a seat."""
        state = self.state
        if state.is_over() and not (BY_A_LIMIT >> state.ending() & 1 and state.has_lost(seat)):
            return ENDING_NAMES[state.ending()]
        return "eliminated" if state.has_lost(seat) else "step_limit"

    def timeline(self) -> Timeline:
        """A copy of the game, with all its moves."""
        timeline = self._timeline
        if timeline is None:
            timeline = self._timeline = begin(self._origin)
        for index in self._log.moves[timeline.move_count() :]:
            choice = timeline.pending()
            assert choice is not None
            timeline.choose(choice, i64(index))
        return timeline.clone()

    def encode(self, encoder: Encoder, seat: i64) -> None:
        encoder.encode(self.state, seat, self.page if self.chooser() == seat else i64(0))


@final
class _Slot:
    """One episode's share of a buffer."""

    def __init__(self, buffer: memoryview, slot: i64, count: i64) -> None:
        size = len(buffer) // count
        self._view = buffer[slot * size : (slot + 1) * size]
        self._used: i64 = 0

    def fill(self, sheet: Sheet) -> None:
        size = sheet.size()
        if size or self._used:
            while sheet.size() < self._used:
                sheet.begin_blank()
            self._used = size
            self._view[sheet.span()] = sheet.content()


@final
class Batch:
    """Episodes whose observations are written to buffers, which have a slot for each episode.

    There is a buffer of bytes for each of the encoder's sheets, and it starts as padding. Only the
    rows that are in use, or just were, are written.
    """

    def __init__(self, encoder: Encoder, buffers: list[memoryview], count: i64) -> None:
        self.episodes: list[Episode] = []
        self._encoder = encoder
        self._slots = [[_Slot(buffer, slot, count) for buffer in buffers] for slot in range(count)]

    def first_illegal(self, actions: list[int]) -> i64:
        for slot in range(i64(len(actions))):
            count: int = self.episodes[slot].action_count()
            if not 0 <= actions[slot] < count:
                return slot
        return NOBODY

    def step(self, actions: list[int]) -> list[int]:
        """Returns the slots left unwritten: their episode is done, or waits for an opponent."""
        unwritten: list[int] = []
        for slot in range(i64(len(actions))):
            episode = self.episodes[slot]
            episode.act(actions[slot])
            is_waiting = episode.learner != NOBODY and episode.learner != episode.chooser()
            if is_waiting or episode.is_done():
                unwritten.append(slot)
            else:
                self.write(slot)
        return unwritten

    def write(self, slot: i64) -> None:
        episode = self.episodes[slot]
        episode.encode(self._encoder, episode.chooser())
        sheets = self._encoder.sheets
        places = self._slots[slot]
        for table in range(i64(len(sheets))):
            places[table].fill(sheets[table])

    def choosers(self) -> list[int]:
        return [episode.chooser() for episode in self.episodes]
