"""Winning, losing and leaving the game (CR 104, 800.4)."""

from mypy_extensions import i64

from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import move_cards, planned_move
from apnap.engine.rules.phasing import phased_out
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce, find_matches, fire
from apnap.engine.state.event import LOSE_GAME, Event
from apnap.engine.state.flags import (
    BY_CONCESSION,
    BY_EFFECT,
    CONCEDED,
    CONCESSION,
    ENDING_NAMES,
    PHASED_OUT,
    RELAYER,
)
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_LOSE, CANT_WIN
from apnap.engine.state.terms import BATTLEFIELD, EXILE, NOBODY, SIDEBOARD, STACK


def would_lose(state: State, player: i64) -> bool:
    """Whether nothing prevents or replaces the player's loss."""
    if applies(state, CANT_LOSE, player):
        return False
    return survives(state, Event(LOSE_GAME, NOBODY, NOBODY, player, 0))


def win(state: State, player: i64) -> None:
    """CR 104.2b."""
    if not applies(state, CANT_WIN, player):
        state.end_game(player, BY_EFFECT)


def eliminate(state: State, losers: list[int], ending: i64) -> None:
    """The players lose at the same time. If that is everyone, it is a draw (CR 104.4a)."""
    left = [player for player in state.players() if player not in losers]
    for player in losers:
        state.remove_player(player)
    for player in losers:
        announce(state, LOSE_GAME, NOBODY, NOBODY, player, 0, ENDING_NAMES[ending])
    if len(left) <= 1:
        state.end_game(left[0] if left else NOBODY, ending)
        return
    for player in losers:
        _leave(state, player)


def has_conceded(state: State, player: i64) -> bool:
    return state.has_player_flag(player, CONCEDED)


def remove_conceders(state: State) -> bool:
    """Says whether anyone left."""
    state.set_step_flag(CONCESSION, False)
    leaving = [player for player in state.players() if has_conceded(state, player)]
    if leaving:
        state.set_priority(state.priority(), 0)
        eliminate(state, leaving, BY_CONCESSION)
    return len(leaving) > 0


def _leave(state: State, player: i64) -> None:
    """CR 800.4a."""
    departures = [
        planned_move(state, card, SIDEBOARD)  # out of the game
        for card in state.permanents()
        if state.owner(card) == player
    ]
    looking_back = find_matches(state, departures, True)  # CR 603.6c
    for holder in range(state.player_count):
        for zone in range(STACK):
            for card in state.cards(holder, zone):
                if state.owner(card) == player:
                    state.cease(card)
    for item in state.cards(0, STACK):
        if state.owner(item) == player:
            state.cease(item)
    for card in phased_out(state):
        if state.owner(card) == player:
            state.clear_flag(card, PHASED_OUT)  # CR 702.26k
    state.add_chore(RELAYER)
    refresh(state)
    fire(state, looking_back)
    spells = [item for item in state.cards(0, STACK) if state.controller(item) == player]
    move_cards(state, state.cards(player, BATTLEFIELD) + spells, EXILE)


def exile_abandoned(state: State) -> bool:
    """Exile what has gone back to a player who has left (CR 800.4c). Says if anything had."""
    abandoned: list[int] = []
    for player in range(state.player_count):
        if state.has_lost(player):
            abandoned += state.cards(player, BATTLEFIELD)
    return len(abandoned) > 0 and len(move_cards(state, abandoned, EXILE)) > 0
