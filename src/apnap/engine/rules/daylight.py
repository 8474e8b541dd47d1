"""Day and night (CR 731), and the count of last turn's spells that they go by."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import SPELLS_CAST
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY

NEITHER: Final = 0
DAY: Final = 1
NIGHT: Final = 2
DAYLIGHT_NAMES: Final[tuple[str, ...]] = ("neither", "day", "night")

# The game has no notes of its own, so the first seat keeps these.
_DAYLIGHT: Final = "daylight"
_COMING: Final = "daylight to come"
SPELLS_LAST_TURN: Final = "spells cast last turn"  # a note on each player


def daylight(state: State) -> i64:
    return state.notes(0).number(_DAYLIGHT)


def set_daylight(state: State, time: i64) -> None:
    """CR 731.1. Daybound and nightbound permanents turn before anything else sees the change."""
    before = daylight(state)
    if time != before:
        state.set_notes(0, state.notes(0).with_number(_DAYLIGHT, time))
        refresh(state)
        announce(state, ACTION, NOBODY, NOBODY, state.active_player(), 0, DAYLIGHT_NAMES[time])
        if before != NEITHER:  # CR 731.1a
            announce(state, ACTION, NOBODY, NOBODY, state.active_player(), 0, "daylight changes")


def note_spells_cast(state: State) -> None:
    """As a turn ends."""
    for player in range(state.player_count):
        count = state.tally(player, SPELLS_CAST)
        if count != state.notes(player).number(SPELLS_LAST_TURN):
            state.set_notes(player, state.notes(player).with_number(SPELLS_LAST_TURN, count))
    time = daylight(state)
    if time != NEITHER:
        count = state.tally(state.active_player(), SPELLS_CAST)
        coming = NIGHT if count == 0 else DAY if count >= 2 else time
        state.set_notes(0, state.notes(0).with_number(_COMING, coming))


def check_daylight(state: State) -> None:
    """CR 502.2, 731.2."""
    coming = state.notes(0).number(_COMING)
    if coming != NEITHER:
        set_daylight(state, coming)
