"""Where the permanents stand. Creatures are units, and the others are buildings under them."""

from typing import Final, final

from apnap.beat.world.hexes import (
    HEXES,
    MUSTER,
    NEXUS,
    NOWHERE,
    distance,
    every_hex,
    is_nexus,
    is_on_side,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import CREATURE, NOBODY

_HOME_RADIUS: Final = 2


@final
class Piece:
    """A permanent on the map. One that finds no room is NOWHERE until there is some.

    A unit holds the hex that it strides to from the moment that it sets out. Its `goal`, `target`
    and `blocked` are its controller's secrets. The last two are references.
    """

    def __init__(self, ref: int, entity: int, seat: int, is_unit: bool) -> None:
        self.ref = ref
        self.entity = entity
        self.seat = seat
        self.is_unit = is_unit
        self.hex = NOWHERE
        self.stride: list[int] = []  # the hexes of its last one, from where it set out
        self.set_out = 0
        self.arrives = 0
        self.walked = 0  # hexes, this beat
        self.goal = NOWHERE
        self.target = NOBODY
        self.blocked = NOBODY
        self.stuck_at = -1  # the board's revision when it last found no way on: a cache

    def order(self, goal: int, target: int) -> None:
        self.goal = goal
        self.target = target
        self.stuck_at = -1


@final
class Board:
    def __init__(self) -> None:
        self.pieces: dict[int, Piece] = {}  # by reference, oldest first
        self.units: list[Piece] = []
        self.unit_at: list[Piece | None] = [None] * HEXES
        self.building_at: list[Piece | None] = [None] * HEXES
        self.revision = 0

    def hex_of(self, ref: int) -> int:
        """Of a piece, or of a player's Nexus."""
        if ref == 0 or ref == 1:
            return NEXUS[ref]
        piece = self.pieces.get(ref)
        return NOWHERE if piece is None else piece.hex

    def layer(self, is_unit: bool) -> list[Piece | None]:
        return self.unit_at if is_unit else self.building_at

    def territory(self, seat: int) -> list[int]:
        """Where a seat may build and summon: on its side, near its Nexus or beside a building."""
        held = [
            piece.hex
            for piece in self.pieces.values()
            if piece.seat == seat and not piece.is_unit and piece.hex != NOWHERE
        ]
        found = []
        for place in every_hex(seat):
            if is_on_side(place, seat) and not is_nexus(place):
                if distance(place, NEXUS[seat]) <= _HOME_RADIUS or _touches(place, held):
                    found.append(place)
        return found

    def put(self, piece: Piece, place: int) -> None:
        layer = self.layer(piece.is_unit)
        if piece.hex != NOWHERE:
            layer[piece.hex] = None
        if place != NOWHERE:
            layer[place] = piece
        piece.hex = place
        self.revision += 1

    def follow(self, state: State, seat: int, near: int) -> None:
        """Catch up with the battlefield. What is new of `seat`'s stands by the hex `near`."""
        for ref in list(self.pieces):
            if state.find(ref) == NOBODY or state.host(self.pieces[ref].entity) != NOBODY:
                self.put(self.pieces.pop(ref), NOWHERE)
        for entity in state.permanents():
            if state.host(entity) == NOBODY:
                self._follow_one(
                    state, entity, near if state.controller(entity) == seat else NOWHERE
                )
        self.units = [piece for piece in self.pieces.values() if piece.is_unit]
        for unit in self.units:
            if unit.target != NOBODY and not self._is_foe(unit.seat, unit.target):
                unit.order(NOWHERE, NOBODY)
        self.revision += 1  # a unit may have gained flying or speed

    def _follow_one(self, state: State, entity: int, near: int) -> None:
        ref = state.ref(entity)
        seat = state.controller(entity)
        is_unit = state.has_type(entity, CREATURE)
        piece = self.pieces.get(ref)
        if piece is None:
            piece = self.pieces[ref] = Piece(ref, entity, seat, is_unit)
        if piece.seat != seat or piece.is_unit != is_unit:
            near = piece.hex
            self.put(piece, NOWHERE)
            piece.seat = seat
            piece.is_unit = is_unit
            piece.stride = []
            piece.blocked = NOBODY
            piece.order(NOWHERE, NOBODY)
        if piece.hex == NOWHERE:
            self.put(piece, self._room_near(piece, MUSTER[seat] if near == NOWHERE else near))

    def _room_near(self, piece: Piece, near: int) -> int:
        """The nearest free hex, and of those the nearest to home."""
        layer = self.layer(piece.is_unit)
        best = NOWHERE
        least = 0
        for place in every_hex(piece.seat):
            if layer[place] is None and not is_nexus(place):
                remoteness = HEXES * distance(place, near) + distance(place, NEXUS[piece.seat])
                if best == NOWHERE or remoteness < least:
                    best = place
                    least = remoteness
        return best

    def _is_foe(self, seat: int, ref: int) -> bool:
        piece = self.pieces.get(ref)
        return ref == 1 - seat if piece is None else piece.seat != seat


def _touches(place: int, others: list[int]) -> bool:
    for other in others:
        if distance(place, other) <= 1:
            return True
    return False
