"""How good a position is for one player, from what is public in it."""

from typing import Final

from mypy_extensions import i64

from apnap.agents.heuristic.appraising import worth
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, NOBODY

WON: Final = 1_000_000
_FOR_A_LIFE_POINT: Final = 1
_FOR_A_CARD_IN_HAND: Final = 3
_MOST_LIFE_COUNTED: Final = 1_000


def evaluate(state: State, seat: i64) -> i64:
    """What the player has, less what their opponents have. A vanilla 2/2 for two mana is 6."""
    if state.is_over():
        return 0 if state.winner() == NOBODY else WON if state.winner() == seat else -WON
    lead: i64 = 0
    for player in range(state.player_count):
        if not state.has_lost(player):
            lead += _assets(state, player) * (1 if player == seat else -1)
    return lead


def _assets(state: State, player: i64) -> i64:
    assets = min(state.life(player), _MOST_LIFE_COUNTED) * _FOR_A_LIFE_POINT
    assets += state.count(player, HAND) * _FOR_A_CARD_IN_HAND
    card = state.first(player, BATTLEFIELD)
    while card:
        assets += worth(state, card)
        card = state.after(card)
    return assets
