"""The map: 127 hexes, numbered row by row, so that the one opposite `hex` is `126 - hex`."""

from typing import Final

RADIUS: Final = 6
HEXES: Final = 127
NOWHERE: Final = -1

# Axial coordinates.
COORDINATES: Final[list[tuple[int, int]]] = [
    (q, r)
    for r in range(-RADIUS, RADIUS + 1)
    for q in range(-RADIUS, RADIUS + 1)
    if abs(q + r) <= RADIUS
]
_FORWARD_FIRST: Final = [(1, 0), (1, -1), (0, 1), (0, -1), (-1, 1), (-1, 0)]


def hex_at(q: int, r: int) -> int:
    return COORDINATES.index((q, r))


def _distances_from(q: int, r: int) -> list[int]:
    return [max(abs(q - a), abs(r - b), abs(q + r - a - b)) for a, b in COORDINATES]


def _around(q: int, r: int, sign: int) -> list[int]:
    places = [(q + sign * a, r + sign * b) for a, b in _FORWARD_FIRST]
    return [hex_at(a, b) for a, b in places if (a, b) in COORDINATES]


_DISTANCES: Final[list[list[int]]] = [_distances_from(q, r) for q, r in COORDINATES]
# Each seat has its own order, the mirror of the other's, so that ties favour neither.
_NEIGHBORS: Final[list[list[list[int]]]] = [
    [_around(q, r, sign) for q, r in COORDINATES] for sign in (1, -1)
]
_IN_ORDER: Final[list[list[int]]] = [list(range(HEXES)), list(range(HEXES - 1, -1, -1))]

NEXUS: Final[list[int]] = [hex_at(-5, 0), hex_at(5, 0)]
MUSTER: Final[list[int]] = [hex_at(-4, 0), hex_at(4, 0)]  # for what is given no place


def distance(first: int, second: int) -> int:
    return _DISTANCES[first][second]


def neighbors(place: int, seat: int) -> list[int]:
    return _NEIGHBORS[seat][place]


def every_hex(seat: int) -> list[int]:
    return _IN_ORDER[seat]


def is_nexus(place: int) -> bool:
    return place == NEXUS[0] or place == NEXUS[1]


def is_on_side(place: int, seat: int) -> bool:
    """The middle three columns are neither side's."""
    q, r = COORDINATES[place]
    return (2 * q + r) * (1 if seat else -1) >= 2
