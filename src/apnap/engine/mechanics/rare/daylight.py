"""Day and night, and the permanents that follow them."""

from dataclasses import dataclass

from apnap.engine.mechanics.conditions import AllTrue
from apnap.engine.mechanics.faces import Transform
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.patterns import Either, Moves, On
from apnap.engine.mechanics.rewrites import Modify, being_replaced
from apnap.engine.rules import daylight, faces, turning
from apnap.engine.rules.daylight import DAYLIGHT_NAMES
from apnap.engine.state.abilities import Ability, Keyword, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import CAST, ENTERS_AS_CHOSEN, MOVE
from apnap.engine.state.state import State
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import index_of
from apnap.engine.state.words import Condition, Effect

_ENTERING = ("battlefield",)


@dataclass(eq=False)
class ItIs(Condition):
    """It is `day`, `night` or `neither` (CR 731.1)."""

    time: str

    def __post_init__(self) -> None:
        self.index = index_of(self.time, DAYLIGHT_NAMES, "time of day")

    def holds(self, state: State, ctx: Context) -> bool:
        return daylight.daylight(state) == self.index


@dataclass(eq=False)
class ItBecomes(Effect):
    """It becomes `day` or `night` (CR 731.1, 731.2)."""

    time: str

    def __post_init__(self) -> None:
        self.index = index_of(self.time, DAYLIGHT_NAMES[1:], "time of day") + 1

    def resolve(self, state: State, ctx: Context) -> None:
        daylight.set_daylight(state, self.index)

    def remembers(self) -> int:
        return 1 << CAST


@dataclass(eq=False)
class SpellsLastTurn(Measure):
    """How many spells the player cast in the turn before this one (CR 731.2)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.notes(entity).number(daylight.SPELLS_LAST_TURN)

    def remembers(self) -> int:
        return 1 << CAST


@dataclass(eq=False)
class EnterTransformed(Effect):
    """The permanent that is entering does so with its back face up, if it has one (CR 712.14a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        if (event := being_replaced(state, ctx, 1 << MOVE)) is not None:
            card = state.entity_of(event.card)
            back = turning.other_face(state, card)
            if back is not None and not faces.is_transformed(state, card):
                state.set_base(card, back)
                event.flags |= ENTERS_AS_CHOSEN


@dataclass(eq=False)
class CanTransform(Condition):
    """The source is a double-faced permanent that has another permanent face (CR 701.27c)."""

    def holds(self, state: State, ctx: Context) -> bool:
        return turning.other_face(state, state.recall(ctx.source)) is not None


def _bound(own: str, other: str) -> tuple[Ability, ...]:
    arrives = Moves(ITSELF, destinations=_ENTERING)
    is_due = Either(Either(On(("action",), label=other), On(("state",))), arrives)
    is_out_of_turn = AllTrue((ItIs(other), CanTransform()))
    return (
        Triggered(
            is_due, immediate=True, condition=is_out_of_turn, effect=Transform(by_daylight=True)
        ),
        Triggered(is_due, immediate=True, condition=ItIs("neither"), effect=ItBecomes(own)),
    )


@dataclass(eq=False)
class Daybound(Keyword):
    """It makes it day if it is neither, and shows its back at night (CR 702.145b-d)."""

    def keyword(self) -> str:
        return "daybound"

    def stands_for(self) -> tuple[Ability, ...]:
        turned = Modify(EnterTransformed(), any_order=True)
        at_night = Replacement(Moves(destinations=_ENTERING), turned, True, condition=ItIs("night"))
        return (at_night, *_bound("day", "night"))


@dataclass(eq=False)
class Nightbound(Keyword):
    """It makes it night if it is neither, and shows its front by day (CR 702.145e-g)."""

    def keyword(self) -> str:
        return "nightbound"

    def stands_for(self) -> tuple[Ability, ...]:
        return _bound("night", "day")
