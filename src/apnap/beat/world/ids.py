"""The ids by which views and commands name players and objects."""

from typing import Final

from apnap.engine.rules.faces import is_face_down
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY

_FACE_DOWN: Final = 1 << 30  # above every reference


def id_of(state: State, entity: int) -> int:
    """Its reference, unless that might give away which card it is. A player's is their seat."""
    return (
        _FACE_DOWN + state.timestamp(entity) if is_face_down(state, entity) else state.ref(entity)
    )


def with_id(state: State, wanted: int, among: list[int]) -> int:
    for entity in among:
        if id_of(state, entity) == wanted:
            return entity
    return NOBODY
