"""The guided first game: lessons that stop the clock when their moment first comes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from apnap.beat.shapes import Offer, SeatView
from apnap.beat.styles.blind import AllIn
from apnap.beat.styles.field import Field
from apnap.beat.world.clock import INPUT_DELAY, SLOW_CHANNEL

SEED = 3  # It deals the first starter deck cheap units and a trick.

_SPARRING_UNITS = 2
_TIME_FOR_A_TASK = SLOW_CHANNEL + 4 * INPUT_DELAY


@dataclass(frozen=True, slots=True)
class Lesson:
    """One that `is_task` ends when it has been done, and any other when it is dismissed."""

    title: str
    text: str
    is_task: bool


class _Step(NamedTuple):
    title: str
    text: str
    is_due: Callable[[Field], bool]
    is_done: Callable[[Field], bool] | None = None


def _is_open(field: Field) -> bool:
    return field.view.timing.phase == "open"


def _can_place(field: Field, what: str) -> bool:
    return any(offer.needs_place == what for offer in field.view.offers)


def _is_fighting_in(phase: str) -> Callable[[Field], bool]:
    return lambda field: field.view.timing.phase == phase and field.has_combat()


_STEPS = (
    _Step(
        "This is your Nexus",
        "It is the blue crystal on the left. Bring the red one to 0 life to win. Nobody takes"
        " turns: the bar above is one beat, and both sides play it together. The clock stops"
        " whenever this guide speaks.",
        _is_open,
    ),
    _Step(
        "Build a land",
        "Click a land in your hand, then a lit hex. Lands make mana, and widen the ground on which"
        " you can build. You draw a card and may play a land every beat.",
        lambda field: _can_place(field, "building"),
        lambda field: not field.view.sides[field.nexus].has_land_drop,
    ),
    _Step(
        "Summon a unit",
        "The cards that you can pay for glow. Click a creature, then a lit hex. It channels for"
        " a moment, and can march from the next beat on.",
        lambda field: _can_place(field, "unit"),
        lambda field: bool(field.mine) or any(it.seat == field.nexus for it in field.view.stack),
    ),
    _Step(
        "Set the pace",
        "With nothing left to do, press Ready to hurry to the next phase. Space pauses, and you"
        " can give orders while it is paused.",
        lambda field: bool(field.mine),
    ),
    _Step(
        "March",
        "Click your unit, then the red Nexus. It walks a few hexes each beat and attacks when it"
        " is there. Click an empty hex instead to send it to that spot.",
        lambda field: any(not each.unit.is_new and not each.is_tapped for each in field.mine),
        lambda field: any(each.plan.route or each.unit.walked for each in field.mine),
    ),
    _Step(
        "Attack in secret",
        "A foe is within reach. Click your unit, then the foe. Only you see the dashed arrow until"
        " the reveal. Attacking taps a unit, and a tapped unit cannot strike back, so sometimes"
        " it pays to hold.",
        lambda field: any(each.plan.in_reach for each in field.mine),
        lambda field: any(each.plan.target in each.plan.in_reach for each in field.mine),
    ),
    _Step(
        "The reveal",
        "Movement has stopped, and both sides' attacks are shown at once. Blue arrows are yours"
        " and red ones theirs.",
        _is_fighting_in("blocks"),
    ),
    _Step(
        "Choose your blocks",
        "An untapped unit can strike back, or shield a neighbour if it is next to the attacker too."
        " Good blocks are proposed for you, in gold. Click a ringed unit to change its block.",
        lambda field: any(each.plan.can_block for each in field.mine),
    ),
    _Step(
        "Tricks",
        "Blocks are locked. This is the moment for instants, which go on the stack at the right:"
        " the last one cast resolves first. Then damage lands, and wounds heal as the beat ends.",
        _is_fighting_in("tricks"),
    ),
    _Step(
        "Now win",
        "Drag a box to select several units, or press A for all. Your commander waits at the left"
        " of your hand, and 21 damage from it wins too. Point at anything to read its card.",
        lambda field: _is_open(field) and any(it.kind == "damage" for it in field.view.news),
    ),
)


class Guide:
    """It sees what the player sees. `lesson` is the one for which the clock is to stand."""

    def __init__(self) -> None:
        self._left = list(_STEPS)
        self._current: _Step | None = None

    @property
    def lesson(self) -> Lesson | None:
        step = self._current
        return None if step is None else Lesson(step.title, step.text, step.is_done is not None)

    def follow(self, view: SeatView, tick: int) -> None:
        field = Field(view)
        has_time = tick + _TIME_FOR_A_TASK < view.timing.reveal
        self._left = [step for step in self._left if not (step.is_done and step.is_done(field))]
        due = [
            step for step in self._left if step.is_due(field) and (has_time or step.is_done is None)
        ]
        if view.ending is not None or self._current not in due:
            self._current = due[0] if due and view.ending is None else None

    def dismiss(self, view: SeatView, tick: int) -> None:
        self._left = [step for step in self._left if step is not self._current]
        self.follow(view, tick)


class SparringPartner(AllIn):
    """It comes at you, but with a couple of units at a time and no spells."""

    def wants(self, field: Field, offer: Offer) -> bool:
        coming = sum(each.seat == field.nexus for each in field.view.stack)
        has_room = len(field.mine) + coming < _SPARRING_UNITS
        return offer.verb == "play" or (offer.needs_place == "unit" and has_room)
