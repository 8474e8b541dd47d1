"""Obeying commands. An illegal one raises `Illegal` with the reason, and changes nothing."""

from typing import Final, final

from apnap.beat.commands import NONE, VERBS, Command
from apnap.beat.world.attacks import why_not_a_target
from apnap.beat.world.blocks import blockers_of, has_room, why_not_block
from apnap.beat.world.board import Board, Piece
from apnap.beat.world.channels import Channels
from apnap.beat.world.clock import (
    BLOCKS,
    DAMAGE,
    OPEN,
    QUICK_CHANNEL,
    SLOW_CHANNEL,
    TRICKS,
    Clock,
)
from apnap.beat.world.deeds import Question, Trial
from apnap.beat.world.hexes import HEXES, NOWHERE, is_nexus
from apnap.beat.world.ids import id_of, with_id
from apnap.beat.world.plays import Play, list_plays, try_play
from apnap.core.errors import Illegal
from apnap.engine.rules.casting import has_land_drop
from apnap.engine.rules.faces import traits_of_face
from apnap.engine.rules.losing import eliminate
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import EndlessLoop
from apnap.engine.state.choice import CAST_SPELL, PLAY, card_of, face_in, index_in, verb_of
from apnap.engine.state.flags import BY_CONCESSION
from apnap.engine.state.keywords import DEFENDER
from apnap.engine.state.state import State
from apnap.engine.state.statics import IGNORES_DEFENDER
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, HAND, LAND, NOBODY, STACK
from apnap.engine.state.zones import TooManyObjects

MOST_CHANNELS: Final = 12  # of one seat's at a time


@final
class Draft:
    """A play as far as it has been put together: its next question, or else its targets."""

    def __init__(self, answers: list[int], question: Question | None, targets: list[int]) -> None:
        self.answers = answers
        self.question = question
        self.targets = targets


@final
class Orders:
    def __init__(self, state: State, board: Board, clock: Clock, channels: Channels) -> None:
        self._state = state
        self._board = board
        self._clock = clock
        self._channels = channels
        self._listed: list[list[int]] = [[], []]
        self._listed_at = [-1, -1]
        self.obeyed = 0

    def obey(self, seat: int, command: Command) -> None:
        kind = command.kind
        if kind == "move":
            self._move(self._own_unit(seat, command.unit), command.hex)
        elif kind == "attack":
            self._attack(self._own_unit(seat, command.unit), command.target)
        elif kind == "hold":
            self._own_unit(seat, command.unit).order(NOWHERE, NOBODY)
        elif kind == "block":
            self._block(self._own_unit(seat, command.unit), command.target)
        elif kind == "play":
            self._play(seat, command)
        elif kind == "answer":
            self._answer(seat, command.question, command.option)
        elif kind == "concede":
            eliminate(self._state, [seat], BY_CONCESSION)
            self._channels.revision += 1
        else:
            raise Illegal("there is no such command")
        self.obeyed += 1

    # Units

    def _piece(self, wanted: int) -> Piece | None:
        entity = with_id(self._state, wanted, self._state.permanents())
        return None if entity == NOBODY else self._board.pieces.get(self._state.ref(entity))

    def _own_unit(self, seat: int, wanted: int) -> Piece:
        piece = self._piece(wanted)
        if piece is None or not piece.is_unit or piece.seat != seat:
            raise Illegal("that is no unit of yours")
        return piece

    def _move(self, unit: Piece, goal: int) -> None:
        if not 0 <= goal < HEXES or is_nexus(goal):
            raise Illegal("a unit cannot stand there")
        unit.order(NOWHERE if goal == unit.hex else goal, NOBODY)

    def _attack(self, unit: Piece, wanted: int) -> None:
        state = self._state
        target = with_id(state, wanted, [0, 1, *state.permanents()])
        if target == NOBODY:
            raise Illegal("that target is not on the map")
        if state.has_keyword(unit.entity, DEFENDER):
            if not applies(state, IGNORES_DEFENDER, unit.entity):
                raise Illegal("a unit with defender cannot attack")
        if reason := why_not_a_target(state, unit.entity, target):
            raise Illegal(reason)
        unit.order(NOWHERE, state.ref(target))

    def _block(self, unit: Piece, wanted: int) -> None:
        if self._clock.phase != BLOCKS:
            raise Illegal("blocks can be changed only between the reveal and the tricks")
        if wanted == NONE:
            unit.blocked = NOBODY
            return
        attacker = self._piece(wanted)
        if attacker is None:
            raise Illegal("that attacker is not on the map")
        if reason := why_not_block(self._state, self._board, unit, attacker):
            raise Illegal(reason)
        others = [each for each in blockers_of(self._board, attacker) if each is not unit]
        if not has_room(self._state, attacker, len(others) + 1):
            raise Illegal("no more units can block that attacker")
        unit.blocked = attacker.ref

    # Cards

    def plays(self, seat: int) -> list[int]:
        """The engine's actions that the seat can take now."""
        if self._clock.phase == DAMAGE or self._clock.beat == 0 or self._state.is_over():
            return []
        if self._listed_at[seat] != self._channels.revision:
            self._listed_at[seat] = self._channels.revision
            self._listed[seat] = list_plays(self._state, seat)
        return self._listed[seat]

    def channel_ticks(self, chosen: int) -> int:
        if verb_of(chosen) == PLAY:
            return 0
        if verb_of(chosen) == CAST_SPELL and self._clock.phase == OPEN:
            if not traits_of_face(self._state, card_of(chosen), face_in(chosen)).is_quick():
                return SLOW_CHANNEL
        return QUICK_CHANNEL

    def draft(self, seat: int, command: Command) -> Draft:
        """Try a play out. It changes nothing, and tells the seat nothing that is hidden from it."""
        state = self._state
        answers = list(command.answers)
        top = state.top(0, STACK)
        mark = state.mark()
        try:
            trial = self._try(seat, command, self._action_of(seat, command), answers)
        except (EndlessLoop, TooManyObjects):
            state.rewind(mark)
            state.depth = 0
            raise Illegal("that play would never end") from None
        item = state.top(0, STACK)
        play = state.play(item) if item != top and trial.is_done else None
        refs = [] if play is None else [ref for slot in play.targets for ref in slot]
        targets = [id_of(state, state.recall(ref)) for ref in refs]
        trial.undo()
        return Draft(answers, trial.question, targets)

    def _play(self, seat: int, command: Command) -> None:
        state, clock = self._state, self._clock
        chosen = self._action_of(seat, command)
        ticks = self.channel_ticks(chosen)
        if ticks == SLOW_CHANNEL and clock.tick + ticks >= clock.reveal:
            raise Illegal("it is too late in the beat to channel that before the reveal")
        if command.hex != NONE and command.hex not in self._board.territory(seat):
            raise Illegal("that hex is outside your territory")
        mine = [each for each in self._channels.open if each.play.controller == seat]
        if ticks and len(mine) >= MOST_CHANNELS:
            raise Illegal(f"you are channelling {MOST_CHANNELS} things already")
        top = state.top(0, STACK)
        trial = self._try(seat, command, chosen, list(command.answers))
        if trial.question is not None:
            trial.undo()
            raise Illegal("that play needs a choice that the command does not make")
        item = state.top(0, STACK)
        ref = NOBODY if item == top else state.ref(item)
        self._channels.settle(seat, command.hex)
        for channel in self._channels.open:
            if channel.ref == ref and ref != NOBODY:
                channel.due = clock.tick + ticks
                channel.hex = channel.hex if command.hex == NONE else command.hex
                if clock.phase == TRICKS:
                    clock.leave_time_to_answer()

    def _try(self, seat: int, command: Command, chosen: int, answers: list[int]) -> Trial:
        trial = try_play(self._state, Play(self._state, seat, chosen, command.auto_pay), answers)
        if trial.answers_used < len(answers):
            trial.undo()
            raise Illegal("one of its choices is not possible now")
        if trial.question is None and not trial.is_done:
            trial.undo()
            raise Illegal("it cannot be carried through with those choices")
        return trial

    def _action_of(self, seat: int, command: Command) -> int:
        state = self._state
        for chosen in self.plays(seat):
            if VERBS[verb_of(chosen)] == command.verb and index_in(chosen) == command.way:
                if id_of(state, card_of(chosen)) == command.card:
                    return chosen
        held = state.cards(seat, HAND) + state.cards(seat, COMMAND)
        card = with_id(state, command.card, held + state.cards(seat, BATTLEFIELD))
        if card == NOBODY:
            raise Illegal("that is no card that you can use")
        if self._clock.phase == DAMAGE:
            raise Illegal("nothing can be played while damage is dealt")
        if card in held and self._clock.phase != OPEN and not state.traits(card).is_quick():
            raise Illegal("that can be played only in open play")
        if card in held and state.has_type(card, LAND) and not has_land_drop(state, seat):
            raise Illegal("you have played your land for this beat")
        raise Illegal("you cannot pay for that now, or it has no target")

    def _answer(self, seat: int, wanted: int, option: int) -> None:
        for channel in self._channels.questions_for(seat):
            if channel.question is not None and channel.question_id() == wanted:
                if option not in channel.question.options:
                    raise Illegal("that is not one of the options")
                self._channels.answer(channel, option)
                return
        raise Illegal("that question is no longer open")
