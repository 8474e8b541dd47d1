"""Starting a game (CR 103): libraries, who plays first, opening hands and the London mulligan."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.asking import UNANSWERED, ask_listed, offer, pick, recorded_answer
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.rules.turn import begin_turn
from apnap.engine.state.card import Card
from apnap.engine.state.choice import LISTED, Choice
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import KEPT_HAND, MULLIGAN, PLAY_OR_DRAW
from apnap.engine.state.settings import Settings
from apnap.engine.state.state import State, new_state
from apnap.engine.state.terms import HAND, LIBRARY, NOBODY

STARTING_LIFE: Final = 20
HAND_SIZE: Final = 7


def deal(
    settings: Settings, libraries: list[list[Card]], seed: int, first: i64, has_mulligans: bool
) -> State:
    """A game about to begin. With `first` as NOBODY, a random player chooses who starts."""
    state = new_state(settings, sum([len(library) for library in libraries]), seed)
    for player in range(settings.player_count):
        state.set_life(player, STARTING_LIFE)
        state.set_player_flag(player, KEPT_HAND, not has_mulligans)
        state.deal_library(player, libraries[player])
    if first == NOBODY:
        state.set_priority(state.random_below(settings.player_count), 0)
        state.set_stage(PLAY_OR_DRAW)
        refresh(state)
    else:
        _draw_opening_hands(state, first)
    return state


def choose_starting_player(state: State) -> None:
    """CR 103.1."""
    chooser = state.priority()
    seats = [(chooser + offset) % state.player_count for offset in range(state.player_count)]
    names: list[object] = ["Play first", "Draw first"]
    if state.player_count != 2:
        names = [f"Player {seat} starts" for seat in seats]
    _draw_opening_hands(state, seats[ask_listed(state, None, chooser, "play_or_draw", names)])


def _draw_opening_hands(state: State, first: i64) -> None:
    state.set_starting_player(first)
    for player in range(state.player_count):
        _draw_hand(state, player)
    state.set_priority(first, 0)
    state.set_stage(MULLIGAN)
    refresh(state)


def _draw_hand(state: State, player: i64) -> None:
    for card in state.top_cards(player, HAND_SIZE):
        state.relocate(card, HAND, player, 0, None)


def decide_mulligan(state: State) -> None:
    """One player keeps or not. After each round, those who did not draw anew (CR 103.5)."""
    player = state.priority()
    if not state.has_player_flag(player, KEPT_HAND):
        takes_one = recorded_answer(state)
        if takes_one == UNANSWERED:
            choice = Choice(
                player, "mulligan", LISTED, [0, 1] if state.count(player, HAND) else [0]
            )
            choice.items = ["Keep", "Mulligan"]
            takes_one = offer(state, choice, len(choice.values) > 1)
        if takes_one == UNANSWERED:
            return
        state.set_player_flag(player, KEPT_HAND, not takes_one)
        hand_size = state.count(player, HAND)
        announce(
            state, ACTION, NOBODY, NOBODY, player, hand_size, "mulligan" if takes_one else "keep"
        )

    state.set_priority(state.next_player(player), 0)
    if state.priority() == state.starting_player():
        undecided = [each for each in state.players() if not state.has_player_flag(each, KEPT_HAND)]
        for each in undecided:
            _take_mulligan(state, each)
        if not undecided:
            begin_turn(state, state.starting_player(), False)


def _take_mulligan(state: State, player: i64) -> None:
    state.set_mulligans(player, state.mulligans(player) + 1)
    for card in state.cards(player, HAND):
        state.relocate(card, LIBRARY, player, 0, None)
    state.shuffle_library(player)
    _draw_hand(state, player)
    count = state.mulligans(player) - (1 if state.player_count > 2 else 0)  # CR 103.5c
    for _ in range(count):
        refresh(state)
        for card in pick(state, None, player, "bottom", state.cards(player, HAND), 1, 1):
            state.relocate(card, LIBRARY, player, state.count(player, LIBRARY), None)
    refresh(state)
