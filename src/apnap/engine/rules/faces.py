"""Which face of a card is cast or played, and what becomes of it (CR 601.3e, 708-722).

A face is judged by turning the card to it for a moment, so that every filter sees that face alone.
"""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.merging import components
from apnap.engine.state import frames
from apnap.engine.state.abilities import CastOption, Cost, Morph
from apnap.engine.state.context import NO_NOTES
from apnap.engine.state.flags import COPY, TOKEN
from apnap.engine.state.frames import BOTH, DOWN, LEFT, RIGHT, SECOND, USUAL
from apnap.engine.state.kit import NO_ABILITIES, Kit
from apnap.engine.state.records import NO_COUNTERS, Details
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CREATURE,
    EXILE,
    GRAVEYARD,
    HAND,
    NOBODY,
    with_last,
)
from apnap.engine.state.traits import Traits

# Notes on a card in exile.
ADVENTURER_OF: Final = "adventurer of"  # the player who may play it (CR 715.3d)
PREPARED_BY: Final = "prepared by"  # the permanent whose prepare spell it is (CR 722.3c)
# A note on that permanent.
PREPARED: Final = "prepared"

DOORS: Final = "unlocked doors"  # a note on a permanent, as bits (CR 709.5c)

_ONE_FACE: Final[tuple[int, ...]] = (USUAL,)
_EITHER_FACE: Final[tuple[int, ...]] = (USUAL, SECOND)
_HALVES: Final[tuple[int, ...]] = (LEFT, RIGHT)
_FACE_DOWN_COST: Final = Cost("{3}")  # CR 702.37a, 702.168a


def face_down_values(kit: Kit = NO_ABILITIES) -> Traits:
    """CR 708.2a."""
    values = Traits("", None, 0, CREATURE, (), 0, kit, 2, 2, 0)
    values.face = DOWN
    return values


def faces_to_play(state: State, card: i64) -> tuple[int, ...]:
    """The faces that a permission to play the card lets a player choose among."""
    traits = state.traits(card)
    layout = traits.layout()
    if layout == frames.SPLIT:
        may_fuse = state.zone(card) == HAND and "fuse" in traits.kit.keyword_names  # CR 702.102a
        return (LEFT, RIGHT, BOTH) if may_fuse else _HALVES
    if layout == frames.ROOM:
        return _HALVES
    if layout in (frames.MODAL, frames.ADVENTURE, frames.OMEN, frames.PROTOTYPE):
        return _EITHER_FACE
    return _ONE_FACE


def faces_with_own_ways(state: State, card: i64) -> tuple[int, ...]:
    """The faces that only a cast option of their own can cast, such as disturb or morph."""
    traits = state.traits(card)
    faces: tuple[int, ...] = ()
    sides = traits.sides
    if sides is not None and sides.layout == frames.TRANSFORMING:
        if sides.shown(SECOND).kit.cast_options:
            faces = with_last(faces, SECOND)
    return with_last(faces, DOWN) if traits.kit.morphs else faces


def traits_of_face(state: State, card: i64, face: i64) -> Traits:
    """The card as it would be played, with whatever effects have granted it where it is."""
    traits = state.traits(card)
    if face == traits.face:
        return traits
    if face == DOWN:
        ways = [
            CastOption(each.name, _FACE_DOWN_COST, zones=("hand",)) for each in traits.kit.morphs
        ]
        return face_down_values(Kit(tuple(ways)))
    if traits.sides is None:
        return traits
    values = traits.sides.shown(face)
    base = state.details(card).base
    if traits is base:
        return values
    values = values.copy()
    values.keywords |= traits.keywords & ~base.keywords
    granted = [each for each in traits.kit.abilities if each not in base.kit.abilities]
    if granted:
        values.kit = Kit(values.kit.abilities + tuple(granted))
    return values


def turn_to(state: State, card: i64, face: i64) -> Traits:
    """Show a face without changing anything else. Returns the traits to set again afterwards."""
    before = state.traits(card)
    if face != USUAL:
        state.set_traits(card, traits_of_face(state, card, face))
    return before


def kept_on_casting(state: State, card: i64) -> Details | None:
    """What a card that has been turned to a face, or a copy, takes with it onto the stack."""
    traits = state.traits(card)
    base = state.details(card).base
    if traits.face == DOWN:
        morph: Morph = base.kit.morphs[0]
        base = face_down_values(Kit(morph.grants))
    elif traits.face != USUAL and traits.sides is not None:
        base = traits.sides.shown(traits.face)
    elif not state.has_flag(card, COPY):
        return None
    return Details(state.card(card), base, NO_COUNTERS, NO_NOTES, None)


def is_castable_from(state: State, card: i64) -> bool:
    """A half with aftermath is cast only from a graveyard, and then exiled (CR 702.127a)."""
    return state.zone(card) == GRAVEYARD or "aftermath" not in state.kit(card).keyword_names


def may_play_from_exile(state: State, card: i64, player: i64) -> bool:
    """Whether it is on an adventure, or a prepare spell, for that player."""
    notes = state.notes(card)
    if notes is NO_NOTES or state.zone(card) != EXILE:
        return False
    preparer = preparer_of(state, card)
    if preparer != NOBODY:
        return state.controller(preparer) == player
    return player in notes.refs_of(ADVENTURER_OF)


def preparer_of(state: State, copy: i64) -> i64:
    """The prepared permanent that keeps a copy in exile, or NOBODY (CR 722.3c)."""
    for ref in state.notes(copy).refs_of(PREPARED_BY):
        permanent = state.find(ref)
        if permanent != NOBODY and state.zone(permanent) == BATTLEFIELD:
            if state.ref(copy) in state.notes(permanent).refs_of(PREPARED):
                return permanent
    return NOBODY


def is_prepared(state: State, permanent: i64) -> bool:
    return len(state.notes(permanent).refs_of(PREPARED)) > 0


def prepare(state: State, permanent: i64) -> None:
    """CR 722.3a, 722.3c."""
    sides = state.traits(permanent).sides
    if sides is None or sides.layout != frames.PREPARATION or is_prepared(state, permanent):
        return
    copy = state.create(state.card(permanent), state.controller(permanent), EXILE, COPY)
    state.set_base(copy, sides.second)
    state.let_roam(copy)
    state.set_notes(copy, NO_NOTES.with_refs(PREPARED_BY, (state.ref(permanent),)))
    state.set_notes(permanent, state.notes(permanent).with_refs(PREPARED, (state.ref(copy),)))


def unprepare(state: State, permanent: i64) -> None:
    """CR 722.3b."""
    if is_prepared(state, permanent):
        drop_prepared_copy(state, permanent)
        state.set_notes(permanent, state.notes(permanent).with_refs(PREPARED, ()))


def drop_prepared_copy(state: State, permanent: i64) -> None:
    """Its copy, if that is still in exile, ceases to exist."""
    for ref in state.notes(permanent).refs_of(PREPARED):
        if state.find(ref) != NOBODY:
            state.cease(state.find(ref))


def is_face_down(state: State, entity: i64) -> bool:
    """Of a spell or permanent (CR 708.1)."""
    return state.details(entity).base.face == DOWN


def is_transformed(state: State, entity: i64) -> bool:
    """CR 701.27g."""
    base = state.details(entity).base
    return base.face == SECOND and base.layout() in (frames.TRANSFORMING, frames.MODAL)


def mana_value_of_back(state: State, entity: i64) -> i64:
    """A back face has its front's mana value, and a copy of one has none (CR 712.8e, 712.8g)."""
    traits = state.traits(entity)
    sides = traits.sides
    if sides is None or traits.face != SECOND or state.has_flag(entity, TOKEN | COPY):
        return 0
    if sides.layout != frames.TRANSFORMING and sides.layout != frames.MELD:
        return 0
    value = 0
    for card in [entity, *components(state, entity)]:
        cost = state.card(card).traits.cost
        value += i64(0) if cost is None else cost.mana_cost.mana_value()
    return value
