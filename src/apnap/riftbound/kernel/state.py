"""A position. An object that changes zones becomes a new one (124), so an id is a reference."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias

from apnap.core.errors import Unsupported
from apnap.riftbound.kernel.model import UNKNOWN_CARD, Ability, Card
from apnap.riftbound.names import key

Seat: TypeAlias = int
Place: TypeAlias = int  # Each seat's base has the seat's number, and the battlefields follow.
Bindings: TypeAlias = Mapping[str, tuple[int, ...]]

NOBODY = NOWHERE = -1
BATTLEFIELDS = (2, 3)
MOST_THINGS = 500
FLAGS = ("exhausted", "buffed", "stunned", "empowered")  # the statuses that a Thing has or has not


class Zone(StrEnum):
    BOARD = "board"
    LEGEND = "legend"
    BATTLEFIELD = "battlefield"
    FACEDOWN = "facedown"
    CHAIN = "chain"
    HAND = "hand"
    CHAMPION = "champion"
    DECK = "deck"
    RUNE_DECK = "rune deck"
    TRASH = "trash"
    BANISHMENT = "banishment"


_IN_PLAY = (Zone.BOARD, Zone.LEGEND, Zone.BATTLEFIELD)
_NUMBERED = (*_IN_PLAY, Zone.CHAIN)


@dataclass(frozen=True)
class Change:
    """Might or a keyword that an effect gave, lasting for the `turn`, the `combat` or `always`."""

    what: str
    amount: int
    lasting: str


@dataclass(eq=False)
class Thing:
    """A game object. `serial` follows the physical card, and `gone` marks last known facts."""

    id: int
    serial: int
    card: Card
    owner: Seat
    controller: Seat
    zone: Zone
    place: Place = NOWHERE
    unique_name: str = ""
    exhausted: bool = False
    damage: int = 0
    buffed: bool = False
    stunned: bool = False
    empowered: bool = False
    designation: str = ""
    attached_to: int | None = None
    changes: tuple[Change, ...] = ()
    hidden_on: int = 0
    contested_by: Seat = NOBODY
    is_ability: bool = False
    gone: bool = False

    @property
    def in_play(self) -> bool:
        return not self.gone and self.zone in _IN_PLAY

    @property
    def face(self) -> Card:
        """The card, for a rule that has to read it."""
        if self.card is UNKNOWN_CARD:
            why = f"it depends on a card in the {self.zone} that is not named: use a `know` step"
            raise Unsupported(why, {UNKNOWN_CARD.name: [why]})
        return self.card


@dataclass(frozen=True)
class Event:
    kind: str
    player: Seat = NOBODY
    subject: int | None = None
    place: Place = NOWHERE
    origin: Place = NOWHERE
    facts: frozenset[str] = frozenset()
    number: int = 0


@dataclass(frozen=True)
class Permit:
    """The terms on which a card is played. None leaves a part of the cost, or the place, as is."""

    origin: Zone = Zone.HAND
    energy: int | None = None
    power: tuple[frozenset[str], ...] | None = None
    places: tuple[Place, ...] | None = None
    hidden_at: Place = NOWHERE
    afterwards: Zone | None = None
    exhausted: bool | None = None
    may: bool = False


@dataclass(frozen=True)
class Item:
    """What is on the chain. `bindings` has the choices for each execution (820.2)."""

    thing: int
    controller: Seat
    source: int
    ability: Ability | None
    permit: Permit = Permit()
    event: Event | None = None
    is_pending: bool = True
    bindings: tuple[Bindings, ...] = ({},)
    extras: tuple[str, ...] = ()
    place: Place = NOWHERE
    is_nobodys: bool = False  # an uncontrolled battlefield's, which the turn player handles


@dataclass
class Player:
    name: str
    points: int = 0
    xp: int = 0
    energy: int = 0
    power: tuple[str, ...] = ()
    scored: frozenset[Place] = frozenset()
    finalized: int = 0  # cards this turn, for Legion (419.4.b)
    played: int = 0  # cards this turn that also resolved, for triggers (419.4.a)
    next_discount: tuple[int, int] = (0, 0)
    sees_facedown: bool = False


@dataclass
class Showdown:
    """`step` is `showdown` until both pass, and then the next step of combat."""

    place: Place
    focus: Seat
    attacker: Seat = NOBODY
    passes: int = 0
    step: str = "showdown"
    fighters: frozenset[int] = frozenset()
    recalled: bool = False


@dataclass
class State:
    players: list[Player]
    turn: int = 1
    turn_player: Seat = 0
    phase: str = "main"
    next_step: str = ""
    things: dict[int, Thing] = field(default_factory=dict)  # Decks are in order, top first.
    past: dict[int, Thing] = field(default_factory=dict)
    chain: list[Item] = field(default_factory=list)
    showdown: Showdown | None = None
    priority: Seat = NOBODY
    passes: int = 0
    chain_passes_focus: bool = False
    items_added: int = 0
    first_times: frozenset[tuple[int, int, Seat]] = frozenset()
    kill_watches: tuple[tuple[int, Item], ...] = ()
    winner: Seat = NOBODY
    next_id: int = 0

    def clone(self) -> State:
        return replace(
            self,
            players=[replace(each) for each in self.players],
            things={number: Thing(**vars(each)) for number, each in self.things.items()},
            past=dict(self.past),
            chain=list(self.chain),
            showdown=self.showdown and replace(self.showdown),
        )

    def create(
        self, card: Card, owner: Seat, zone: Zone, place: Place = NOWHERE, name: str = ""
    ) -> Thing:
        if len(self.things) >= MOST_THINGS:
            raise Unsupported(f"a game holds at most {MOST_THINGS} objects")
        thing = Thing(self.next_id, self.next_id, card, owner, owner, zone, place)
        if zone in _NUMBERED and card.kind != "rune":
            taken = {each.unique_name for each in self.things.values()}
            thing.unique_name, copy = name or card.name, 1
            while thing.unique_name in taken:
                copy += 1
                thing.unique_name = f"{name or card.name} #{copy}"
        self.things[thing.id] = thing
        self.next_id += 1
        return thing

    def thing(self, number: int) -> Thing:
        return self.things.get(number) or self.past[number]

    def zone(self, zone: Zone, seat: Seat | None = None) -> list[Thing]:
        return [
            each
            for each in self.things.values()
            if each.zone is zone and (seat is None or each.controller == seat)
        ]

    def on_board(
        self, kind: str, seat: Seat | None = None, place: Place | None = None
    ) -> list[Thing]:
        return [
            each
            for each in self.zone(Zone.BOARD, seat)
            if each.card.kind == kind and (place is None or each.place == place)
        ]

    def active(self) -> list[Thing]:
        """The objects whose text is in force (365.1, 718.2)."""
        return [
            each
            for each in self.things.values()
            if each.zone in _IN_PLAY and each.attached_to is None and each.card.kind != "rune"
        ]

    def battlefield(self, place: Place) -> Thing:
        return self.zone(Zone.BATTLEFIELD)[BATTLEFIELDS.index(place)]

    def present(self, place: Place) -> set[Seat]:
        return {each.controller for each in self.on_board("unit", place=place)}

    def in_turn_order(self) -> tuple[Seat, Seat]:
        return self.turn_player, 1 - self.turn_player

    def turns_begun(self, seat: Seat) -> int:
        return (self.turn + (seat == self.turn_player)) // 2

    @property
    def focus(self) -> Seat:
        is_open = self.showdown is not None and self.showdown.step == "showdown"
        return self.showdown.focus if self.showdown and is_open else NOBODY

    @property
    def turn_state(self) -> str:
        """One of the four of 310."""
        return f"{'showdown' if self.showdown else 'neutral'} {'closed' if self.chain else 'open'}"

    def name_of(self, seat: Seat) -> str:
        return "nobody" if seat == NOBODY else self.players[seat].name

    def place_name(self, place: Place) -> str:
        return self.battlefield(place).unique_name if place in BATTLEFIELDS else "base"

    def label(self, thing: Thing) -> str:
        """Objects share a label only if nothing tells them apart."""
        owner = self.name_of(thing.owner)
        if thing.unique_name:
            return thing.unique_name
        if thing.zone is Zone.BOARD:
            return f"{owner}'s {'exhausted' if thing.exhausted else 'ready'} {thing.card.name}"
        if thing.zone is Zone.TRASH:
            return f"{thing.card.name} in {owner}'s trash" + " with flow" * bool(thing.changes)
        return thing.card.name

    def goes_by(self, thing: Thing, name: str) -> bool:
        short = thing.unique_name or thing.card.name
        return key(name) in (key(short), key(self.label(thing)))
