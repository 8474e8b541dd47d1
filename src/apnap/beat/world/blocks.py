"""Blocks: who stands in the way, what is proposed, and locking them in (CR 509)."""

from typing import Final

from apnap.beat.world.attacks import are_adjacent
from apnap.beat.world.board import Board, Piece
from apnap.beat.world.hexes import neighbors
from apnap.beat.world.steps import seats_in_order
from apnap.engine.rules.blocking import could_block, least_blockers
from apnap.engine.rules.damage import lethal_damage
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies, numbers
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.event import BLOCK, UNBLOCKED, Event
from apnap.engine.state.flags import BLOCKED, BLOCKED_THIS_TURN, BLOCKING
from apnap.engine.state.keywords import DOUBLE_STRIKE, FIRST_STRIKE, INDESTRUCTIBLE
from apnap.engine.state.state import State
from apnap.engine.state.statics import BLOCKS_AS_IF_UNTAPPED, CANT_BLOCK, MAX_BLOCKERS
from apnap.engine.state.terms import NOBODY

_LOW_LIFE: Final = 5
# The worth of a point of damage to the Nexus, on the scale of `_size`.
_DAMAGE: Final = 4
_DIRE_DAMAGE: Final = 400


def why_not_block(state: State, board: Board, unit: Piece, attacker: Piece) -> str:
    """Empty if it can. A unit that is attacked may strike back, whatever keywords come at it."""
    if attacker.seat == unit.seat or not state.is_attacking(attacker.entity):
        return "that is no attacker of the opponent's"
    if state.is_tapped(unit.entity) and not applies(state, BLOCKS_AS_IF_UNTAPPED, unit.entity):
        return "a tapped unit cannot block"
    attacked = state.foe(attacker.entity)
    if not are_adjacent(board, unit.ref, attacker.ref) or not are_adjacent(
        board, unit.ref, attacked
    ):
        return "a blocker must stand next to both the attacker and what it attacks"
    state.set_active_player(attacker.seat)
    if attacked == unit.ref:
        is_able = not applies(state, CANT_BLOCK, unit.entity, attacker.entity)
    else:
        is_able = could_block(state, unit.entity, attacker.entity)
    return "" if is_able else "evasion or an effect rules that block out"


def blockers_of(board: Board, attacker: Piece) -> list[Piece]:
    return [unit for unit in board.units if unit.blocked == attacker.ref]


def is_enough(state: State, attacker: Piece, blockers: list[Piece]) -> bool:
    """CR 702.111b."""
    if any(unit.ref == state.foe(attacker.entity) for unit in blockers):
        return True
    return len(blockers) >= least_blockers(state, attacker.entity)


def has_room(state: State, attacker: Piece, count: int) -> bool:
    return all(count <= most for most in numbers(state, MAX_BLOCKERS, attacker.entity))


def attackers(state: State, board: Board) -> list[Piece]:
    """The strongest first."""
    units = board.units
    order = [(-state.power(units[index].entity), index) for index in range(len(units))]
    return [units[index] for _, index in sorted(order) if state.is_attacking(units[index].entity)]


def propose_blocks(state: State, board: Board) -> None:
    """The block that gains the most is taken first, for as long as any gains."""
    for seat in range(2):
        unmet = [each for each in attackers(state, board) if each.seat != seat]
        while unmet:
            coming = [state.power(each.entity) for each in unmet if state.foe(each.entity) == seat]
            is_dire = state.life(seat) - sum(coming) <= _LOW_LIFE
            met = unmet[0]
            best: list[Piece] = []
            most = 0
            for attacker in unmet:
                unblocked = _worth_of_block(state, board, attacker, [], is_dire)
                for team in _teams_against(state, board, attacker):
                    gain = _worth_of_block(state, board, attacker, team, is_dire) - unblocked
                    if gain > most:
                        met, best, most = attacker, team, gain
            for unit in best:
                unit.blocked = met.ref
            unmet = [each for each in unmet if best and each is not met]


def _teams_against(state: State, board: Board, attacker: Piece) -> list[list[Piece]]:
    teams: list[list[Piece]] = [[]]
    for place in neighbors(attacker.hex, 1 - attacker.seat):
        unit = board.unit_at[place]
        if unit and unit.blocked == NOBODY and not why_not_block(state, board, unit, attacker):
            teams += [[*team, unit] for team in teams]
    return [
        team
        for team in teams
        if is_enough(state, attacker, team) and has_room(state, attacker, len(team))
    ]


def _worth_of_block(
    state: State, board: Board, attacker: Piece, team: list[Piece], is_dire: bool
) -> int:
    """To the defender: what it destroys less what it loses, and a little for any damage dealt."""
    card = attacker.entity
    left = max(state.power(card), 0)
    attacked = board.pieces.get(state.foe(card))
    if not team and (attacked is None or not attacked.is_unit):
        return -left * (_DIRE_DAMAGE if is_dire and attacked is None else _DAMAGE)
    worth = -len(team)
    dealt = 0
    for unit in team if team or attacked is None else [attacked]:
        lethal = lethal_damage(state, card, unit.entity)
        falls = lethal <= left and not state.has_keyword(unit.entity, INDESTRUCTIBLE)
        if falls:
            left -= lethal
            worth -= _size(state, unit.entity)
        if team and not (falls and _is_faster(state, card, unit.entity)):
            is_deadly = 0 < lethal_damage(state, unit.entity, card) <= state.power(unit.entity)
            dealt += state.toughness(card) if is_deadly else max(state.power(unit.entity), 0)
    if dealt >= state.toughness(card) and not state.has_keyword(card, INDESTRUCTIBLE):
        return worth + _size(state, card)
    return worth + 2 * min(dealt, 1)


def _size(state: State, card: int) -> int:
    return 8 * (2 + state.power(card) + state.toughness(card))


def _is_faster(state: State, card: int, other: int) -> bool:
    first = FIRST_STRIKE | DOUBLE_STRIKE
    return state.has_keyword(card, first) and not state.has_keyword(other, first)


def lock_blocks(state: State, board: Board) -> None:
    """A proposal that is no longer legal is dropped."""
    standing: list[Piece] = []
    events: list[Event] = []
    for attacker in attackers(state, board):
        proposed = blockers_of(board, attacker)
        team = [unit for unit in proposed if not why_not_block(state, board, unit, attacker)]
        if team and is_enough(state, attacker, team) and has_room(state, attacker, len(team)):
            state.set_flag(attacker.entity, BLOCKED)
            standing += team
            events += [Event(BLOCK, unit.ref, attacker.ref, unit.seat, 1) for unit in team]
        else:
            foe = state.foe(attacker.entity)
            events.append(Event(UNBLOCKED, attacker.ref, foe, attacker.seat, 1))
    for unit in board.units:
        if unit not in standing:
            unit.blocked = NOBODY
            continue
        if state.is_attacking(unit.entity):  # It keeps what it attacks, and gains a second foe.
            state.set_flag(unit.entity, BLOCKING | BLOCKED_THIS_TURN)
        state.set_blocking(unit.entity, state.find(unit.blocked))
    refresh(state)
    for seat in seats_in_order(state.turn()):
        emit_all(state, [each for each in events if (each.player == seat) == (each.kind == BLOCK)])
