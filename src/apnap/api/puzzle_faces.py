"""The attributes of a position's objects that say which face is up."""

from apnap.engine.mechanics.rare.mutating import merge
from apnap.engine.rules import faces
from apnap.engine.rules.merging import absorb
from apnap.engine.state import frames
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, PERMANENT_TYPES
from apnap.formats.pzl.position import CardSpec

_DOORS = {"leftsplit": frames.LEFT, "rightsplit": frames.RIGHT}


def show_face(state: State, card: int, spec: CardSpec) -> None:
    """Raises ValueError, with the cause, if the card has no such face."""
    zone, sides = state.zone(card), state.traits(card).sides
    layout = frames.SINGLE if sides is None else sides.layout
    if spec.transformed or spec.modal or spec.flipped:
        fitting = (frames.FLIP,) if spec.flipped else (frames.TRANSFORMING, frames.MODAL)
        if sides is None or layout not in fitting or not sides.second.types & PERMANENT_TYPES:
            raise ValueError("has no such face to be a permanent with")
        state.set_base(card, sides.shown(frames.SECOND))
    if sides is not None and layout == frames.ROOM and zone == BATTLEFIELD:
        doors = _doors(spec.unlocked or "")
        state.set_notes(card, state.notes(card).with_number(faces.DOORS, doors))
        state.set_base(card, sides.shown(doors or frames.NEITHER))
    elif spec.unlocked is not None:
        raise ValueError("is no Room, and so has no door to unlock")
    if spec.on_adventure:
        if zone != EXILE or layout != frames.ADVENTURE:
            raise ValueError("is not an adventurer card in exile")
        owner = (state.owner(card),)
        state.set_notes(card, state.notes(card).with_refs(faces.ADVENTURER_OF, owner))
    if spec.foretold:
        if zone != EXILE or "foretell" not in state.kit(card).keyword_names:
            raise ValueError("is not a card with foretell in exile")
        state.set_notes(card, state.notes(card).with_refs("foretold", (state.ref(card),)))
    if spec.face_down or spec.foretold:
        if zone not in (BATTLEFIELD, EXILE):
            raise ValueError("can be face down only on the battlefield or in exile")
        if zone == BATTLEFIELD:
            state.set_base(card, faces.face_down_values())
        state.set_seen_by(card, 1 << state.controller(card))


def merge_parts(state: State, card: int, spec: CardSpec, parts: list[int]) -> None:
    """`parts` are the other cards of a melded or mutated permanent, from the top down."""
    if spec.melded_with is None:
        for part in parts:
            merge(state, part, card, is_on_top=False)
        return
    pair = [state.card(each).traits.sides for each in (card, *parts)]
    backs = [sides for sides in pair if sides is not None and sides.layout == frames.MELD]
    if len(pair) != 2 or not backs:
        raise ValueError("cannot meld with that card")
    absorb(state, card, parts[0])
    state.set_base(card, backs[0].shown(frames.SECOND))


def _doors(text: str) -> int:
    names = {name.strip().lower() for name in text.split(",") if name.strip()}
    if not names <= _DOORS.keys():
        raise ValueError("has a door other than LeftSplit and RightSplit")
    return sum(_DOORS[name] for name in names)
