"""Showing players the hidden cards that an effect lets them look at or play (CR 401.5, 406.3)."""

from apnap.engine.rules.questions import applies
from apnap.engine.state.state import State
from apnap.engine.state.statics import MAY_LOOK_AT, MAY_PLAY
from apnap.engine.state.terms import EXILE, HAND, LIBRARY


def show_what_may_be_seen(state: State) -> None:
    if not state.is_answered(MAY_LOOK_AT) and not state.is_answered(MAY_PLAY):
        return
    for owner in range(state.player_count):
        _show(state, state.cards(owner, EXILE), True)
        if state.is_answered(MAY_LOOK_AT):
            top = state.top(owner, LIBRARY)
            _show(state, state.cards(owner, HAND) + ([top] if top else []), False)


def _show(state: State, cards: list[int], if_playable: bool) -> None:
    for card in cards:
        if state.seen_by(card) != state.every_seat():
            for player in range(state.player_count):
                if applies(state, MAY_LOOK_AT, card, player) or (
                    if_playable and applies(state, MAY_PLAY, card, player)
                ):
                    state.show(card, player)
