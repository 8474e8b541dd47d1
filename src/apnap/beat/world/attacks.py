"""The reveal: both sides' attacks are declared together (CR 508)."""

from apnap.beat.world.board import Board, Piece
from apnap.beat.world.hexes import NOWHERE, distance
from apnap.beat.world.steps import seats_in_order
from apnap.engine.rules.attacking import is_ready_to_attack
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.permanents import tap_all
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.event import ATTACK, Event
from apnap.engine.state.flags import ATTACKERS_DECLARED, HAS_ATTACKERS
from apnap.engine.state.keywords import FLYING, REACH, VIGILANCE
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_ATTACK, MUST_ATTACK
from apnap.engine.state.terms import CREATURE, NOBODY, PLANESWALKER


def why_not_a_target(state: State, attacker: int, target: int) -> str:
    """Empty if it is one, wherever the two stand."""
    if state.controller(target) == state.controller(attacker):
        return "a unit attacks only what is the opponent's"
    if not state.is_player(target) and not state.has_type(target, CREATURE | PLANESWALKER):
        return "only a Nexus, a unit or a planeswalker can be attacked"
    if state.has_keyword(target, FLYING) and not state.has_keyword(attacker, FLYING | REACH):
        return "only a unit with flying or reach can attack a flier"
    return ""


def can_attack(state: State, attacker: int, target: int) -> bool:
    """An attack on a unit is barred by what would bar one on its controller."""
    state.set_active_player(state.controller(attacker))
    if not is_ready_to_attack(state, attacker) or why_not_a_target(state, attacker, target):
        return False
    foe = state.controller(target) if state.has_type(target, CREATURE) else target
    return not applies(state, CANT_ATTACK, attacker, foe)


def are_adjacent(board: Board, first: int, second: int) -> bool:
    one = board.hex_of(first)
    other = board.hex_of(second)
    return one != NOWHERE and other != NOWHERE and distance(one, other) <= 1


def _attack_of(state: State, board: Board, unit: Piece) -> int:
    """One that must attack, and has no order that it can follow, takes the Nexus or a neighbour."""
    wanted = [unit.target]
    if applies(state, MUST_ATTACK, unit.entity):
        wanted += [1 - unit.seat, *board.pieces]
    for ref in wanted:
        if are_adjacent(board, unit.ref, ref) and can_attack(state, unit.entity, state.find(ref)):
            return state.find(ref)
    return NOBODY


def declare_attacks(state: State, board: Board) -> int:
    """Returns how many there are."""
    units = [
        unit for seat in seats_in_order(state.turn()) for unit in board.units if unit.seat == seat
    ]
    targets = [_attack_of(state, board, unit) for unit in units]
    events = []
    tapping = []
    for index in range(len(units)):
        unit = units[index]
        if targets[index] != NOBODY:
            state.set_attacking(unit.entity, targets[index], True)
            state.add_to_tally(unit.seat, ATTACKERS_DECLARED, 1)
            events.append(Event(ATTACK, unit.ref, state.ref(targets[index]), unit.seat, 1))
            if not state.has_keyword(unit.entity, VIGILANCE):
                tapping.append(unit.entity)
    state.set_step_flag(HAS_ATTACKERS, len(events) > 0)
    tap_all(state, tapping)
    refresh(state)
    for seat in seats_in_order(state.turn()):  # "one or more attack" is of each side's attack
        emit_all(state, [event for event in events if event.player == seat])
    return len(events)
