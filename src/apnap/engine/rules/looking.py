"""Showing players the hidden cards that an effect lets them look at or play (CR 401.5, 406.3)."""

from mypy_extensions import i64

from apnap.engine.rules.questions import applies
from apnap.engine.state.state import State
from apnap.engine.state.statics import MAY_LOOK_AT, MAY_PLAY
from apnap.engine.state.terms import BATTLEFIELD, EXILE, HAND, LIBRARY


def show_what_may_be_seen(state: State) -> None:
    if state.is_answered(MAY_LOOK_AT) or state.is_answered(MAY_PLAY):
        _show_all(state)


def _show_all(state: State) -> None:
    for owner in range(state.player_count):
        card = state.first(owner, EXILE)
        while card:
            _show(state, card, True)
            card = state.after(card)
        if state.is_answered(MAY_LOOK_AT):
            top = state.top(owner, LIBRARY)
            hidden = state.cards(owner, HAND) + state.cards(owner, BATTLEFIELD)
            for card in hidden + ([top] if top else []):
                _show(state, card, False)


def _show(state: State, card: i64, if_playable: bool) -> None:
    if state.seen_by(card) != state.every_seat():
        for player in range(state.player_count):
            if applies(state, MAY_LOOK_AT, card, player) or (
                if_playable and applies(state, MAY_PLAY, card, player)
            ):
                state.show(card, player)
