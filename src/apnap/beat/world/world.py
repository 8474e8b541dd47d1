"""A match's whole state, and the tick that advances it."""

from typing import Final, final

from mypy_extensions import i64

from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.beat.commands import Command
from apnap.beat.world.attacks import declare_attacks
from apnap.beat.world.blocks import lock_blocks, propose_blocks
from apnap.beat.world.board import Board
from apnap.beat.world.channels import Channels
from apnap.beat.world.clock import (
    BLOCKS,
    DAMAGE,
    FIRST_STRIKE_LEAD,
    MOST_BEATS,
    OPEN,
    TRICKS,
    Clock,
)
from apnap.beat.world.news import News
from apnap.beat.world.orders import Orders
from apnap.beat.world.steps import begin_step, begin_turn, seats_in_order
from apnap.beat.world.strikes import strike
from apnap.beat.world.walking import walk
from apnap.core.errors import Illegal
from apnap.engine.rules.opening import HAND_SIZE, deal
from apnap.engine.rules.triggering import EndlessLoop
from apnap.engine.rules.turn import end_combat
from apnap.engine.state import terms as steps
from apnap.engine.state.card import Card
from apnap.engine.state.choice import Policy
from apnap.engine.state.flags import BY_LOOP, BY_OBJECT_LIMIT, BY_TURN_LIMIT, SETTLE
from apnap.engine.state.hashing import mix
from apnap.engine.state.key import position_key
from apnap.engine.state.settings import AUTO_MANA, Settings
from apnap.engine.state.state import State
from apnap.engine.state.terms import LAND, NOBODY
from apnap.engine.state.zones import TooManyObjects

_MOST_SHUFFLES: Final = 20


def opening(libraries: list[list[Card]], commanders: list[list[Card]], seed: int) -> State:
    """There are no mulligans. A library is shuffled until it deals three or four lands."""
    remembered: i64 = 0
    for cards in libraries + commanders:
        for card in cards:
            remembered |= card.remembered_events
    settings = Settings(2, False, AUTO_MANA, MOST_BEATS, remembered, True)
    settings.shares_turn = True
    state = deal(settings, libraries, seed, NOBODY, False, commanders)
    for seat in range(2):
        for _ in range(_MOST_SHUFFLES):
            lands = [
                each for each in state.top_cards(seat, HAND_SIZE) if state.has_type(each, LAND)
            ]
            if 3 <= len(lands) <= 4:
                break
            state.shuffle_library(seat)
        state.deal_hand(seat, HAND_SIZE)
    return state


@final
class World:
    def __init__(self, state: State) -> None:
        self.state = state
        self.clock = Clock()
        self.board = Board()
        self.channels = Channels(state, self.board, self.clock)
        self.orders = Orders(state, self.board, self.clock, self.channels)
        self.news = News(self.board, self.clock)
        self.hash = 0
        self._engine_key: i64 = 0
        self._keyed_at = -1

        # Outside a play or a resolution there is no time to ask: see `deeds`.
        stand_in: Policy | None = HeuristicPolicy()
        state.policies = [stand_in, stand_in]
        state.can_pause = False
        state.is_journaling = True
        state.observer = self.news
        state.set_stage(SETTLE)

    def step(self, commands: list[tuple[int, Command]]) -> list[str]:
        """Run a tick with its seats' commands. Returns why each was refused, if it was."""
        reasons = ["the match is over"] * len(commands)
        if self.state.is_over():
            return reasons
        self._forget_who_looked()
        try:
            self._keep_time()
            for seat in seats_in_order(self.clock.beat):
                for index in range(len(commands)):
                    if commands[index][0] == seat and not self.state.is_over():
                        reasons[index] = ""
                        reasons[index] = self._refusal_of(seat, commands[index][1])
            self.channels.run()
            if self.clock.phase == OPEN:
                for seat in seats_in_order(self.clock.beat):
                    walk(self.state, self.board, self.clock, seat)
        except EndlessLoop:
            self._call_off(BY_LOOP)
        except TooManyObjects:
            self._call_off(BY_OBJECT_LIMIT)
        self.state.drop_journal()
        self.news.keep()
        self.hash = self._hash()
        self.clock.tick += 1
        return reasons

    def _forget_who_looked(self) -> None:
        """A look at a seat's options, between ticks too, makes it the active player."""
        self.state.set_active_player(self.clock.beat % 2)

    def _refusal_of(self, seat: int, command: Command) -> str:
        try:
            self.orders.obey(seat, command)
        except Illegal as error:
            return str(error)
        return ""

    def _call_off(self, ending: int) -> None:
        self.state.end_game(NOBODY, ending)
        self.channels.open = []
        self.board.follow(self.state, NOBODY, NOBODY)
        self.channels.revision += 1

    def _keep_time(self) -> None:
        state, board, clock = self.state, self.board, self.clock
        if clock.tick == clock.end:
            self._begin_beat()
        elif clock.tick == clock.reveal:
            self._pass_through(steps.BEGIN_COMBAT)
            clock.phase = BLOCKS
            begin_step(state, steps.DECLARE_ATTACKERS)
            self.channels.settle()
            clock.make_room_for(declare_attacks(state, board))
            self._resolve()
            propose_blocks(state, board)
        elif clock.tick == clock.tricks:
            clock.phase = TRICKS
            begin_step(state, steps.DECLARE_BLOCKERS)
            self.channels.settle()
            lock_blocks(state, board)
            self._resolve()
        elif clock.tick == clock.damage:
            self.channels.run(True)
            clock.phase = DAMAGE
            self._strike(steps.FIRST_STRIKE_DAMAGE)
        elif clock.tick == clock.damage + FIRST_STRIKE_LEAD:
            self._strike(steps.COMBAT_DAMAGE)
        elif clock.tick == clock.end - 1:
            self._end_beat()

    def _begin_beat(self) -> None:
        self.clock.begin_beat()
        begin_turn(self.state, self.clock.beat)
        for unit in self.board.units:
            unit.walked = 0
        for step in (steps.UNTAP, steps.UPKEEP, steps.DRAW, steps.MAIN1):
            self._pass_through(step)

    def _strike(self, step: int) -> None:
        self._pass_through(step)
        if not self.state.is_over():
            strike(self.state, self.board, step == steps.FIRST_STRIKE_DAMAGE)
            self._resolve()

    def _end_beat(self) -> None:
        self._pass_through(steps.END_COMBAT)
        end_combat(self.state)
        for piece in self.board.pieces.values():
            piece.blocked = NOBODY
        for step in (steps.MAIN2, steps.END, steps.CLEANUP):
            self._pass_through(step)
        if self.clock.beat >= self.state.settings.turn_limit:
            self.state.end_game(NOBODY, BY_TURN_LIMIT)

    def _pass_through(self, step: int) -> None:
        if not self.state.is_over():
            begin_step(self.state, step)
            self._resolve()

    def _resolve(self) -> None:
        self.channels.settle()
        self.channels.run()

    def _hash(self) -> int:
        clock = self.clock
        self._forget_who_looked()
        if self._keyed_at != self.channels.revision:
            self._keyed_at = self.channels.revision
            self._engine_key = position_key(self.state)
        key = mix(mix(self._engine_key, clock.tick), clock.tricks << 24 | clock.damage)
        for piece in self.board.pieces.values():
            key = mix(
                key, piece.ref << 24 | piece.hex + 1 << 16 | piece.goal + 1 << 8 | piece.walked
            )
            if piece.is_unit:
                key = mix(mix(key, piece.target + 1 << 24 | piece.arrives), piece.blocked + 1)
        for channel in self.channels.open:
            key = mix(mix(key, channel.ref + 1), channel.due << 8 | channel.hex + 1)
            for answer in channel.answers:
                key = mix(key, answer)
        return int(key)
