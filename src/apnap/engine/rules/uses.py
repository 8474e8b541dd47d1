"""Counting how often an object's abilities have been used, for those with a limit (CR 602.5b)."""

from mypy_extensions import i64

from apnap.engine.state.context import NO_NOTES
from apnap.engine.state.state import State


def uses_this_turn(state: State, card: i64, ability: str) -> i64:
    notes = state.notes(card)
    if notes is NO_NOTES:
        return 0
    return notes.number(ability) if notes.number(ability + " turn") == state.turn() else i64(0)


def uses_ever(state: State, card: i64, ability: str) -> i64:
    return state.notes(card).number(ability + " ever")


def count_use(state: State, card: i64, ability: str) -> None:
    notes = state.notes(card).with_number(ability, uses_this_turn(state, card, ability) + 1)
    notes = notes.with_number(ability + " ever", uses_ever(state, card, ability) + 1)
    state.set_notes(card, notes.with_number(ability + " turn", state.turn()))
