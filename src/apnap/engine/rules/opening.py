"""Starting a game (CR 103): libraries, who plays first, opening hands and the London mulligan."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.asking import (
    UNANSWERED,
    ask_entity,
    ask_listed,
    catch_up,
    offer,
    pick,
    recorded_answer,
)
from apnap.engine.rules.commanders import make_commander
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.rules.turn import begin_turn
from apnap.engine.rules.twins import distinct
from apnap.engine.state.card import Card
from apnap.engine.state.choice import LISTED, Choice
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import COMPANIONS, FROM_OUTSIDE, KEPT_HAND, MULLIGAN, PLAY_OR_DRAW
from apnap.engine.state.pregame import pregame_action
from apnap.engine.state.settings import Settings
from apnap.engine.state.state import State, new_state
from apnap.engine.state.terms import COMMAND, HAND, LIBRARY, NOBODY, SIDEBOARD

HAND_SIZE: Final = 7
_NONE: Final[list[list[Card]]] = []


def deal(
    settings: Settings,
    libraries: list[list[Card]],
    seed: int,
    first: i64,
    has_mulligans: bool,
    commanders: list[list[Card]] = _NONE,
    sideboards: list[list[Card]] = _NONE,
) -> State:
    """A game about to begin. With `first` as NOBODY, a random player chooses who starts."""
    card_count: i64 = 0
    for library in libraries:
        card_count += len(library)
    state = new_state(settings, card_count, seed)
    for player in range(settings.player_count):
        state.set_life(player, settings.starting_life())
        state.set_player_flag(player, KEPT_HAND, not has_mulligans)
        state.deal_library(player, libraries[player])
    for player in range(i64(len(commanders))):
        for card in commanders[player]:
            make_commander(state, state.create(card, player, COMMAND, 0))  # CR 903.6
    for player in range(i64(len(sideboards))):
        if sideboards[player]:
            _set_aside(state, player, sideboards[player])
    if first == NOBODY:
        state.set_priority(state.random_below(settings.player_count), 0)
        state.set_stage(PLAY_OR_DRAW)
        refresh(state)
    else:
        _start_with(state, first)
    return state


def _set_aside(state: State, player: i64, cards: list[Card]) -> None:
    order = list(range(len(cards)))
    state.shuffle_list(order)  # so that a card's number says nothing of it
    for index in order:
        state.create(cards[index], player, SIDEBOARD, FROM_OUTSIDE)


def choose_starting_player(state: State) -> None:
    """CR 103.1."""
    chooser = state.priority()
    seats = [(chooser + offset) % state.player_count for offset in range(state.player_count)]
    names: list[object] = ["Play first", "Draw first"]
    if state.player_count != 2:
        names = [f"Player {seat} starts" for seat in seats]
    _start_with(state, seats[ask_listed(state, None, chooser, "play_or_draw", names)])


def _start_with(state: State, first: i64) -> None:
    state.set_starting_player(first)
    if any(state.count(player, SIDEBOARD) for player in range(state.player_count)):
        state.set_stage(COMPANIONS)
        refresh(state)
    else:
        _draw_opening_hands(state)


def reveal_companions(state: State) -> None:
    """CR 103.2b."""
    for player in state.players():
        _offer_action(state, player, SIDEBOARD, "companion", [])
    _draw_opening_hands(state)


def _able(state: State, player: i64, zone: i64, moment: str) -> list[int]:
    """The cards that have something to do at this moment."""
    able = []
    card = state.first(player, zone)
    while card:
        action = pregame_action(state.traits(card), moment)
        if action is not None and action.holds(state, Context(state.ref(card), player, action)):
            able.append(card)
        card = state.after(card)
    return able


def _offer_action(state: State, player: i64, zone: i64, moment: str, used: list[int]) -> i64:
    """Returns the card whose action the player takes, or NOBODY."""
    if not _able(state, player, zone, moment):
        return NOBODY
    catch_up(state)  # which may deal other cards
    cards = [card for card in _able(state, player, zone, moment) if card not in used]
    chosen = ask_entity(state, None, player, moment, cards, True)
    if chosen != NOBODY:
        _take_action(state, chosen, moment)
    return chosen


def _take_action(state: State, card: i64, moment: str) -> None:
    action = pregame_action(state.traits(card), moment)
    if action is not None:
        state.set_seen_by(card, state.every_seat())
        action.effect.resolve(state, Context(state.ref(card), state.owner(card), action))


def _take_opening_actions(state: State) -> None:
    """CR 103.6."""
    for player in state.players():
        used: list[int] = []
        while NOBODY not in used:
            used.append(_offer_action(state, player, HAND, "opening_hand", used))


def _draw_opening_hands(state: State) -> None:
    for player in range(state.player_count):
        state.deal_hand(player, HAND_SIZE)
    state.set_priority(state.starting_player(), 0)
    state.set_stage(MULLIGAN)
    refresh(state)


def _draw_hand(state: State, player: i64) -> None:
    while state.count(player, HAND) < HAND_SIZE and state.count(player, LIBRARY):
        state.relocate(state.top(player, LIBRARY), HAND, player, 0, None)


def decide_mulligan(state: State) -> None:
    """One player keeps or not. After each round, those who did not draw anew (CR 103.5)."""
    player = state.priority()
    if not state.has_player_flag(player, KEPT_HAND):
        takes_one = recorded_answer(state)
        helpers = distinct(state, None, _able(state, player, HAND, "mulligan"))
        if takes_one == UNANSWERED:
            choice = Choice(
                player, "mulligan", LISTED, [0, 1] if state.count(player, HAND) else [0]
            )
            choice.items = ["Keep", "Mulligan"]
            for card in helpers:  # CR 103.5b
                choice.values.append(len(choice.items))
                choice.items.append(f"Use {state.traits(card).name}")
            takes_one = offer(state, choice, len(choice.values) > 1)
        if takes_one == UNANSWERED:
            return
        if takes_one >= 2:
            _take_action(state, helpers[takes_one - 2], "mulligan")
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
            _take_opening_actions(state)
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
