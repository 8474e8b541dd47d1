"""The stack in real time: each spell or ability channels, and resolves when its time is up."""

from typing import Final, final

from apnap.beat.world.board import Board
from apnap.beat.world.clock import BLOCKS, DAMAGE, PATIENCE, QUICK_CHANNEL, TRICKS, Clock
from apnap.beat.world.deeds import Deed, Question, Trial
from apnap.beat.world.hexes import NOWHERE
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.looking import show_what_may_be_seen
from apnap.engine.rules.resolution import count_towards_loop, resolve_top
from apnap.engine.rules.stacking import put_trigger_on_stack
from apnap.engine.rules.state_based import perform_state_based_actions
from apnap.engine.rules.triggering import check_state_triggers
from apnap.engine.state.context import Context
from apnap.engine.state.event import STEP
from apnap.engine.state.state import State
from apnap.engine.state.terms import CREATURE, NOBODY, STACK

_MARK: Final = "unit"


@final
class Channel(Deed):
    """An item of the stack, or else a trigger that is still to be put there."""

    def __init__(self, number: int, ref: int, play: Context, began: int, due: int) -> None:
        self.number = number
        self.ref = ref
        self.play = play
        self.began = began
        self.due = due  # when it is next tried, which for a question is when time is up
        self.hex = NOWHERE  # where what it makes is to stand
        self.answers: list[int] = []
        self.question: Question | None = None

    def do(self, state: State) -> bool:
        event = self.play.event
        is_of_step = event is not None and event.kind == STEP
        state.set_active_player(event.player if event and is_of_step else self.play.controller)
        if self.ref != NOBODY:
            state.reposition(state.find(self.ref), 0)
            resolve_top(state)
            return True
        count_towards_loop(state)
        others = [each for each in state.waiting_triggers() if each is not self.play]
        state.clear_waiting_triggers()
        for other in others:
            state.add_waiting_trigger(other)
        put_trigger_on_stack(state, self.play.copy())
        return True

    def question_id(self) -> int:
        return self.number << 8 | len(self.answers) & 0xFF

    def responds_to(self, other: "Channel") -> bool:
        """Whether it triggered on the other, targets it, or has a target in common with it."""
        event = self.play.event
        if event is not None and (event.card == other.ref or event.other == other.ref):
            return True
        theirs = _targets_of(other.play)
        return any(ref == other.ref or ref in theirs for ref in _targets_of(self.play))


def _targets_of(play: Context) -> list[int]:
    return [ref for slot in play.targets for ref in slot]


@final
class Channels:
    """`open` is in the order of the stack, with the waiting triggers on top."""

    def __init__(self, state: State, board: Board, clock: Clock) -> None:
        self._state = state
        self._board = board
        self._clock = clock
        self._count = 0
        self.open: list[Channel] = []
        self.revision = 0  # of the engine's state

    def settle(self, seat: int = NOBODY, near: int = NOWHERE) -> None:
        """After any change to the engine's state: its own checks (CR 117.5), and then the map."""
        state = self._state
        while not state.is_over():
            refresh(state)
            check_state_triggers(state)
            refresh(state)
            if not perform_state_based_actions(state):
                break
        show_what_may_be_seen(state)
        self._tell_units_apart()
        self._board.follow(state, seat, near)
        self._follow_stack()
        state.set_active_player(self._clock.beat % 2)
        state.drop_journal()
        self.revision += 1

    def _tell_units_apart(self) -> None:
        """The engine takes like creatures for interchangeable, but each has its own place."""
        state = self._state
        for card in state.permanents():
            if state.has_type(card, CREATURE) and not state.notes(card).has(_MARK):
                state.set_notes(card, state.notes(card).with_number(_MARK, state.ref(card)))
        refresh(state)

    def _follow_stack(self) -> None:
        state = self._state
        before = self.open
        self.open = []
        known = {channel.ref: channel for channel in before}
        for item in state.cards(0, STACK):
            play = state.play(item)
            assert play is not None
            channel = known.get(state.ref(item)) or self._begin(state.ref(item), play)
            channel.play = play
            self.open.append(channel)
        waiting = [channel for channel in before if channel.ref == NOBODY]
        for trigger in state.waiting_triggers():
            same = [channel for channel in waiting if channel.play is trigger]
            self.open.append(same[0] if same else self._begin(NOBODY, trigger))

    def _begin(self, ref: int, play: Context) -> Channel:
        """A trigger takes time only if it has a target, and none in the rush of damage."""
        tick = self._clock.tick
        is_slow = ref != NOBODY and len(_targets_of(play)) > 0 and self._clock.phase != DAMAGE
        self._count += 1
        channel = Channel(self._count, ref, play, tick, tick + QUICK_CHANNEL if is_slow else tick)
        channel.hex = self._board.hex_of(play.source)
        return channel

    def run(self, is_last_call: bool = False) -> None:
        """Do all that is due. At the last call that is everything, with no more questions."""
        while not self._state.is_over():
            channel = self._next(is_last_call)
            if channel is None:
                return
            self._try(channel, is_last_call or channel.question is not None)

    def _next(self, is_last_call: bool) -> Channel | None:
        tick = self._clock.tick
        for channel in self.open:
            if channel.ref == NOBODY and (is_last_call or channel.due <= tick):
                return channel
        is_stacked = self._clock.phase == BLOCKS or self._clock.phase == TRICKS
        for index in range(len(self.open) - 1, -1, -1):
            channel = self.open[index]
            if is_last_call or (channel.due <= tick and not self._is_answered(index)):
                return channel
            if is_stacked:
                break
        return None

    def _is_answered(self, index: int) -> bool:
        for later in self.open[index + 1 :]:
            if later.responds_to(self.open[index]):
                return True
        return False

    def _try(self, channel: Channel, decides: bool) -> None:
        trial = Trial(self._state, channel, channel.answers, decides).run()
        question = trial.question
        if question is None:
            self.settle(channel.play.controller, channel.hex)
            return
        trial.undo()
        asked = [each for each in self.questions_for(question.choice.player) if each is not channel]
        channel.answers = channel.answers[: trial.answers_used]
        channel.question = question
        channel.due = self._clock.tick + PATIENCE * (2 if asked else 1)
        self.revision += 1

    def questions_for(self, seat: int) -> list[Channel]:
        return [
            channel
            for channel in self.open
            if channel.question is not None and channel.question.choice.player == seat
        ]

    def answer(self, channel: Channel, option: int) -> None:
        channel.answers.append(option)
        channel.question = None
        channel.due = self._clock.tick
        self.revision += 1
