"""Setting up a position by hand. Nothing is replaced and nothing triggers."""

from mypy_extensions import i64

from apnap.engine.rules.layers import refresh
from apnap.engine.state.card import Card
from apnap.engine.state.flags import (
    CHECK_PERMANENTS,
    CHECK_PLAYERS,
    KEPT_HAND,
    RELAYER,
    SETTLE,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, PAST


def place(state: State, card: Card, owner: i64, zone: i64, controller: i64, flags: i64 = 0) -> i64:
    """A new object on top of a zone. A permanent has been there since before this turn."""
    if zone != BATTLEFIELD:
        return state.create(card, owner, zone, flags)
    entity = state.create(card, owner, PAST, flags)
    state.relocate(entity, BATTLEFIELD, controller, 0, None)
    state.backdate(entity)
    state.set_flag(entity, flags)
    return entity


def assume_turns_in_order(state: State) -> None:
    """Count each player's turns as if none had been added or skipped."""
    for earlier in range(min(state.turn(), state.player_count)):
        seat = (state.active_player() - earlier) % state.player_count
        state.set_turns_taken(seat, (state.turn() - 1 - earlier) // state.player_count + 1)


def open_at(state: State, turn: i64, player: i64, step: i64) -> None:
    """Have the game go on from the active player's priority in a step. Place the cards first."""
    for seat in range(state.player_count):
        state.set_player_flag(seat, KEPT_HAND, True)
    state.set_starting_player((player - (turn - 1)) % state.player_count)
    state.start_turn(turn, player, False)
    assume_turns_in_order(state)
    state.set_step(step)
    state.set_priority(player, 0)
    state.set_stage(SETTLE)
    state.add_chore(RELAYER | CHECK_PLAYERS | CHECK_PERMANENTS)
    refresh(state)
