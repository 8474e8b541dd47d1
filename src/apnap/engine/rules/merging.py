"""One permanent that several cards represent (CR 712.4a, 712.21).

The other cards wait among the rows of the past, where nothing can find them, until it leaves.
"""

from typing import Final

from apnap.engine.state.context import COMPONENTS
from apnap.engine.state.event import MOVE, Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, PAST

_PART_OF: Final = "part of"
COMPONENT_MOVE: Final = "component"  # the label of such a card's move


def absorb(state: State, permanent: int, card: int) -> None:
    state.relocate(card, PAST, state.owner(card), 0, None)
    state.set_notes(card, state.notes(card).with_refs(_PART_OF, (state.ref(permanent),)))
    parts = (*state.notes(permanent).refs_of(COMPONENTS), state.ref(card))
    state.set_notes(permanent, state.notes(permanent).with_refs(COMPONENTS, parts))


def components(state: State, permanent: int) -> list[int]:
    """The other cards that represent it."""
    return [state.entity_of(ref) for ref in state.notes(permanent).refs_of(COMPONENTS)]


def is_component(state: State, row: int) -> bool:
    return any(state.find(ref) != NOBODY for ref in state.notes(row).refs_of(_PART_OF))


def moves_of_components(state: State, leaving: Event) -> list[Event]:
    """They go where the permanent goes, as cards that were not on the battlefield themselves."""
    moves = []
    for card in components(state, state.entity_of(leaving.card)):
        ref = state.ref(card)
        event = Event(MOVE, ref, state.successor(ref), leaving.player, leaving.amount)
        event.label = COMPONENT_MOVE
        event.flags = leaving.flags
        event.origin = PAST
        event.destination = leaving.destination
        moves.append(event)
    return moves
