"""Movement. A unit passes through friends, and a flier through foes too, but ends on a free hex."""

from apnap.beat.world.board import Board, Piece
from apnap.beat.world.clock import MARCH_TICKS, Clock
from apnap.beat.world.hexes import HEXES, NOWHERE, distance, is_nexus, neighbors
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.state.keywords import FLYING
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


def speed_of(state: State, creature: int) -> int:
    """In hexes a beat."""
    power = state.power(creature)
    on_foot = 3 if power <= 3 else 2 if power <= 6 else 1
    return on_foot + 1 if state.has_keyword(creature, FLYING) else on_foot


def can_walk(state: State, creature: int) -> bool:
    return not state.is_tapped(creature) and not is_held_back(state, creature)


def route(state: State, board: Board, unit: Piece) -> list[int]:
    """The shortest way to the free hex that best serves its order, without the hex it is on."""
    is_chasing = unit.target != NOBODY
    aim = board.hex_of(unit.target) if is_chasing else unit.goal
    if aim == NOWHERE or unit.hex == NOWHERE:
        return []
    near_enough = 1 if is_chasing else 0
    flies = state.has_keyword(unit.entity, FLYING)
    speed = speed_of(state, unit.entity)

    came_from = [NOWHERE] * HEXES
    came_from[unit.hex] = unit.hex
    passed = [0] * HEXES  # occupied hexes in a row, all of which one stride must cross
    best = unit.hex
    queue = [unit.hex]
    index = 0
    while index < len(queue) and distance(best, aim) > near_enough:
        place = queue[index]
        index += 1
        for step in neighbors(place, unit.seat):
            if came_from[step] != NOWHERE or is_nexus(step):
                continue
            other = board.unit_at[step]
            if other is None:
                best = step if distance(step, aim) < distance(best, aim) else best
            elif (flies or other.seat == unit.seat) and passed[place] + 1 < speed:
                passed[step] = passed[place] + 1
            else:
                continue
            came_from[step] = place
            queue.append(step)

    way = []
    while best != unit.hex:
        way.append(best)
        best = came_from[best]
    way.reverse()
    return way


def walk(state: State, board: Board, clock: Clock, seat: int) -> None:
    """Start a stride for each of a seat's units that is ready for one."""
    for unit in board.units:
        if unit.seat == seat and unit.arrives <= clock.tick and unit.stuck_at != board.revision:
            if not _set_out(state, board, clock, unit):
                unit.stuck_at = board.revision


def _set_out(state: State, board: Board, clock: Clock, unit: Piece) -> bool:
    """No stride begins that would not end by the reveal."""
    speed = speed_of(state, unit.entity)
    if unit.walked >= speed or not can_walk(state, unit.entity):
        return False
    stride = [unit.hex]
    for place in route(state, board, unit):
        stride.append(place)
        if board.unit_at[place] is None:
            break
    length = len(stride) - 1
    arrives = clock.tick + length * MARCH_TICKS // speed
    if length == 0 or unit.walked + length > speed or arrives > clock.reveal:
        return False
    board.put(unit, stride[-1])
    unit.stride = stride
    unit.set_out = clock.tick
    unit.arrives = arrives
    unit.walked += length
    if unit.hex == unit.goal:
        unit.goal = NOWHERE
    return True
