"""What a seat is shown, as plain data. A `face` is a key of `SeatView.faces`."""

from dataclasses import dataclass
from typing import Literal

from apnap.beat.faces import CardFace
from apnap.beat.match import MatchEnd

Phase = Literal["open", "blocks", "tricks", "damage"]


@dataclass(slots=True)
class Timing:
    """The ticks at which this beat began, at which its phases begin, and at which it ends."""

    beat: int
    phase: Phase
    began: int
    reveal: int
    tricks: int
    damage: int
    end: int


@dataclass(slots=True)
class Held:
    """A card that is not on the map."""

    id: int
    face: str


@dataclass(slots=True)
class Side:
    """`hand` has the cards that the viewer knows. `mana` is what its untapped sources can make."""

    name: str
    life: int
    poison: int
    commander_damage: int
    hand_size: int
    library_size: int
    hand: list[Held]
    command: list[Held]
    commander_tax: int
    graveyard: list[Held]
    exile: list[Held]
    mana: int
    pool: str
    has_land_drop: bool


@dataclass(slots=True)
class Plan:
    """A unit's orders, which only its controller is shown.

    `can_block` lists attackers. `in_reach` lists what it could attack from where it stands.
    """

    route: list[int]
    target: int | None
    in_reach: list[int]
    can_block: list[int]


@dataclass(slots=True)
class Unit:
    """Its last `stride` is a list of hexes, walked from the tick `set_out` until `arrives`."""

    power: int
    toughness: int
    damage: int
    keywords: list[str]
    is_new: bool
    speed: int
    walked: int
    stride: list[int]
    set_out: int
    arrives: int
    attacking: int | None
    least_blockers: int
    blocking: int | None
    plan: Plan | None


@dataclass(slots=True)
class Permanent:
    """One that is attached has a `host` and no `hex`. Any other is a `unit` or a building."""

    id: int
    face: str
    seat: int
    hex: int | None
    host: int | None
    is_tapped: bool
    is_commander: bool
    counters: dict[str, int]
    unit: Unit | None


@dataclass(slots=True)
class Channelling:
    """A spell or ability on the stack, or a trigger on its way there, which has no `id`."""

    id: int | None
    face: str
    seat: int
    text: str
    targets: list[int]
    hex: int | None
    began: int
    due: int
    is_asking: bool


@dataclass(slots=True)
class Offer:
    """A play that the viewer can make, which channels for `ticks`.

    `advice` is how much the heuristic agent would like to make it: above 0 if at all.
    """

    card: int
    verb: str
    way: int
    label: str
    ticks: int
    advice: int
    needs_place: Literal["unit", "building"] | None


@dataclass(slots=True)
class PromptOption:
    """`id` and `face` are there if the option is an object or a player."""

    answer: int
    label: str
    id: int | None
    face: str | None


@dataclass(slots=True)
class Prompt:
    """`suggested` is the answer that will be taken if none is given by the tick `due`."""

    id: int
    prompt: str
    text: str
    is_payment: bool
    options: list[PromptOption]
    suggested: int
    due: int | None


@dataclass(slots=True)
class Drafted:
    """A play being put together: its `answers` so far, and its next question or its targets."""

    answers: list[int]
    question: Prompt | None
    targets: list[int]
    faces: dict[str, CardFace]


@dataclass(slots=True)
class Happening:
    number: int
    tick: int
    kind: str
    seat: int
    hex: int | None
    name: str
    amount: int


@dataclass(slots=True)
class SeatView:
    """`stack` runs from bottom to top, and `territory` is where the viewer may build and summon."""

    seat: int
    timing: Timing
    sides: list[Side]
    permanents: list[Permanent]
    stack: list[Channelling]
    offers: list[Offer]
    question: Prompt | None
    territory: list[int]
    news: list[Happening]
    ending: MatchEnd | None
    faces: dict[str, CardFace]
