"""Double-faced cards, and telling which face an object shows."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules import faces, turning
from apnap.engine.state import frames
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, AS_CARD, Event
from apnap.engine.state.inputs import NO_INPUTS
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, STACK, bits_of, index_of
from apnap.engine.state.words import Effect, Filter, Pattern, Selector

_OUTDATED: Final = "abilities from before it transformed"
_ASPECTS: Final[tuple[str, ...]] = (
    "face_down",
    "transformed",
    "prepared",
    "fully_unlocked",
    "blank",
)
_FACE_DOWN: Final = 0
_TRANSFORMED: Final = 1
_PREPARED: Final = 2
_BLANK: Final = 4


@dataclass(eq=False)
class Transform(Effect):
    """Double-faced permanents turn over (CR 701.27a).

    A permanent's own ability does nothing if it has transformed since that was put on the stack
    (CR 701.27f). Daybound and nightbound ones turn only `by_daylight` (CR 702.145b, 702.145e).
    """

    what: Selector = SOURCE
    by_daylight: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present_in(state, ctx, BATTLEFIELD)
        if not self.by_daylight:
            cards = [card for card in cards if _is_free_to_turn(state, ctx, card)]
        for card in turning.transform(state, cards):
            _outdate_abilities(state, card)
            ctx.acted_on(state.ref(card))


def _is_free_to_turn(state: State, ctx: Context, card: i64) -> bool:
    names = state.kit(card).keyword_names
    if "daybound" in names or "nightbound" in names:
        return False
    resolving = state.top(0, STACK)
    is_own = resolving != 0 and ctx.source == state.ref(card)
    return not (is_own and state.ref(resolving) in state.notes(card).refs_of(_OUTDATED))


def _outdate_abilities(state: State, card: i64) -> None:
    waiting = []
    for item in state.cards(0, STACK):
        play = state.play(item)
        if play is not None and play.source == state.ref(card):
            waiting.append(state.ref(item))
    state.set_notes(card, state.notes(card).with_refs(_OUTDATED, tuple(waiting)))


@dataclass(eq=False)
class Shows(Filter):
    """It is `face_down`, `transformed`, `prepared` or `fully_unlocked`.

    `blank` is face down as a spell or permanent is, and not merely hidden in exile.
    See CR 708.1, 701.27g, 722.3a and 709.5i.
    """

    aspect: str

    def __post_init__(self) -> None:
        self.index = index_of(self.aspect, _ASPECTS, "way to face")

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        if self.index == _FACE_DOWN:
            if state.zone(entity) == EXILE and state.seen_by(entity) != state.every_seat():
                if state.proposal_of(entity) is None:  # CR 406.3a
                    return True
        if self.index == _FACE_DOWN or self.index == _BLANK:
            return state.traits(entity).face == frames.DOWN
        if self.index == _TRANSFORMED:
            return faces.is_transformed(state, entity)
        if self.index == _PREPARED:
            return faces.is_prepared(state, entity)
        return turning.open_doors(state, entity) == frames.BOTH


@dataclass(eq=False)
class HasLayout(Filter):
    """It has one of these layouts, such as `adventure` or `modal` (CR 712.1, 715.2a, 720.2a)."""

    layouts: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.layouts, frames.LAYOUT_NAMES, "layout")

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        if self.bits & frames.DOUBLE_FACED:  # a matter of the card, which no copy effect changes
            return self.bits >> state.details(entity).base.layout() & 1 != 0
        return self.bits >> state.traits(entity).layout() & 1 != 0

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class DoorUnlocked(Pattern):
    """The source's `left` or `right` door is unlocked, as it enters or later (CR 709.5h)."""

    door: str

    def __post_init__(self) -> None:
        self.bit = 1 << index_of(self.door, ("left", "right"), "door")

    def kinds(self) -> i64:
        return 1 << ACTION

    def own_role(self) -> i64:
        return AS_CARD

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        return event.label == "unlock" and event.card == ctx.source and event.amount == self.bit
