"""One permanent that several cards represent (CR 712.4a, 712.21).

The other cards wait among the rows of the past, where nothing can find them, until it leaves.
"""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.lasting import is_phased_out
from apnap.engine.state.context import COMPONENTS
from apnap.engine.state.event import MOVE, Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, PAST

_PART_OF: Final = "part of"
_BOUND_FOR: Final = "bound for"  # one more than a zone
COMPONENT_MOVE: Final = "component"  # the label of such a card's move


def absorb(state: State, permanent: i64, card: i64) -> None:
    state.relocate(card, PAST, state.owner(card), 0, None)
    state.set_notes(card, state.notes(card).with_refs(_PART_OF, (state.ref(permanent),)))
    parts = (*state.notes(permanent).refs_of(COMPONENTS), state.ref(card))
    state.set_notes(permanent, state.notes(permanent).with_refs(COMPONENTS, parts))


def components(state: State, permanent: i64) -> list[int]:
    """The other cards that represent it."""
    return [state.entity_of(ref) for ref in state.notes(permanent).refs_of(COMPONENTS)]


def is_component(state: State, row: i64) -> bool:
    wholes = state.notes(row).refs_of(_PART_OF)
    return any(state.find(ref) != NOBODY or is_phased_out(state, ref) for ref in wholes)


def send_components(state: State, permanent: i64, zone: i64) -> None:
    """They are to go there, although the permanent is about to go elsewhere (CR 903.9c)."""
    for card in components(state, permanent):
        state.set_notes(card, state.notes(card).with_number(_BOUND_FOR, zone + 1))


def moves_of_components(state: State, leaving: Event) -> list[Event]:
    """They go where the permanent goes, as cards that were not on the battlefield themselves."""
    moves = []
    for card in components(state, state.entity_of(leaving.card)):
        ref = state.ref(card)
        event = Event(MOVE, ref, state.successor(ref), leaving.player, leaving.amount)
        event.label = COMPONENT_MOVE
        event.flags = leaving.flags
        event.counters = leaving.counters  # CR 730.3c
        event.origin = PAST
        bound_for = state.notes(card).number(_BOUND_FOR)
        event.destination = bound_for - 1 if bound_for else leaving.destination
        moves.append(event)
    return moves
