"""Assigning combat damage, for which there is no time to ask (CR 510). The engine deals it."""

from apnap.beat.world.blocks import blockers_of
from apnap.beat.world.board import Board, Piece
from apnap.engine.rules.combat_damage import strikes_now
from apnap.engine.rules.damage import deal_damage, lethal_damage, planned_damage
from apnap.engine.rules.questions import applies
from apnap.engine.state.event import IN_COMBAT, Event
from apnap.engine.state.flags import ATTACKING, BLOCKED, BLOCKING, STRUCK_FIRST
from apnap.engine.state.keywords import TRAMPLE
from apnap.engine.state.state import State
from apnap.engine.state.statics import ASSIGNS_NO_DAMAGE, DAMAGE_BY_TOUGHNESS
from apnap.engine.state.terms import NOBODY


def strike(state: State, board: Board, is_first_strike: bool) -> None:
    events: list[Event] = []
    for unit in board.units:
        card = unit.entity
        if not state.has_flag(card, ATTACKING | BLOCKING) or not strikes_now(
            state, card, is_first_strike
        ):
            continue
        if is_first_strike:
            state.set_flag(card, STRUCK_FIRST)
        by_toughness = applies(state, DAMAGE_BY_TOUGHNESS, card)
        amount = state.toughness(card) if by_toughness else state.power(card)
        if amount <= 0 or applies(state, ASSIGNS_NO_DAMAGE, card):
            continue
        if state.is_attacking(card):
            _assign_attack(state, board, unit, amount, events)
        blocked = state.find(unit.blocked)
        if state.is_blocking(card) and blocked != NOBODY and state.is_attacking(blocked):
            _assign(state, unit, blocked, amount, events)
    if events:
        deal_damage(state, events)


def _assign_attack(
    state: State, board: Board, unit: Piece, amount: int, events: list[Event]
) -> None:
    """Lethal damage goes to each blocker in turn, the frailest first."""
    card = unit.entity
    foe = state.find(state.foe(card))
    if not state.has_flag(card, BLOCKED):
        _assign(state, unit, foe, amount, events)
        return
    blockers = [each.entity for each in blockers_of(board, unit) if state.is_blocking(each.entity)]
    order = sorted([(lethal_damage(state, card, each), each) for each in blockers])
    shares: dict[int, int] = {}
    last = NOBODY
    for lethal, blocker in order:
        shares[blocker] = min(lethal, amount)
        amount -= shares[blocker]
        last = blocker
    if foe != NOBODY and state.has_keyword(card, TRAMPLE):  # CR 702.19b
        last = foe
    shares[last] = shares.get(last, 0) + amount
    for recipient, share in shares.items():
        _assign(state, unit, recipient, share, events)


def _assign(state: State, unit: Piece, recipient: int, amount: int, events: list[Event]) -> None:
    if amount > 0 and recipient != NOBODY:
        event = planned_damage(state, unit.ref, recipient, amount)
        event.flags |= IN_COMBAT
        events.append(event)
