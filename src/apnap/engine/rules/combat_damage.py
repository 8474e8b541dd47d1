"""Assigning and dealing combat damage (CR 510)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_number
from apnap.engine.rules.damage import deal_damage, planned_damage
from apnap.engine.rules.questions import applies
from apnap.engine.state.context import Context
from apnap.engine.state.event import IN_COMBAT, Event
from apnap.engine.state.flags import ATTACKING, BLOCKED, BLOCKING, STRUCK_FIRST
from apnap.engine.state.keywords import DEATHTOUCH, DOUBLE_STRIKE, FIRST_STRIKE, TRAMPLE
from apnap.engine.state.state import State
from apnap.engine.state.statics import DAMAGE_BY_TOUGHNESS
from apnap.engine.state.terms import NOBODY


def has_first_strikers(state: State) -> bool:
    """CR 510.4."""
    card = state.first_permanent()
    while card:
        if state.has_flag(card, ATTACKING | BLOCKING):
            if state.has_keyword(card, FIRST_STRIKE | DOUBLE_STRIKE):
                return True
        card = state.next_permanent(card)
    return False


def lethal_damage(state: State, source: i64, creature: i64) -> i64:
    """CR 120.4a, 702.2c."""
    needed = max(state.toughness(creature) - state.damage(creature), 0)
    return min(needed, 1) if state.has_keyword(source, DEATHTOUCH) else needed


def deal_combat_damage(state: State, is_first_strike: bool) -> None:
    fighters = []
    blockers: dict[int, list[int]] = {}
    card = state.first_permanent()
    while card:
        if state.has_flag(card, ATTACKING | BLOCKING):
            if _strikes_now(state, card, is_first_strike):
                fighters.append(card)
            if state.is_blocking(card):
                blockers.setdefault(state.foe(card), []).append(card)
        card = state.next_permanent(card)

    events: list[Event] = []
    for card in fighters:
        if is_first_strike:
            state.set_flag(card, STRUCK_FIRST)
        by_toughness = applies(state, DAMAGE_BY_TOUGHNESS, card)
        amount = state.toughness(card) if by_toughness else state.power(card)
        if amount <= 0:
            continue  # CR 510.1a
        foe = _foe_in_combat(state, card)
        if state.is_attacking(card) and state.has_flag(card, BLOCKED):
            amount = _assign_to_blockers(
                state, card, amount, blockers.get(state.ref(card), []), foe, events
            )
        if foe != NOBODY:
            _assign(state, card, foe, amount, events)
    deal_damage(state, events)  # CR 510.2


def _strikes_now(state: State, card: i64, is_first_strike: bool) -> bool:
    if is_first_strike:
        return state.has_keyword(card, FIRST_STRIKE | DOUBLE_STRIKE)
    return not state.has_flag(card, STRUCK_FIRST) or state.has_keyword(card, DOUBLE_STRIKE)


def _foe_in_combat(state: State, card: i64) -> i64:
    """What it attacks or blocks, unless that has left combat (CR 506.4, 510.1b, 510.1d)."""
    foe = state.find(state.foe(card))
    if foe == NOBODY:
        return NOBODY
    if state.is_blocking(card):
        return foe if state.is_attacking(foe) else NOBODY
    return foe if state.controller(foe) == state.defender(card) else NOBODY


def _assign_to_blockers(
    state: State, attacker: i64, amount: i64, blockers: list[int], foe: i64, events: list[Event]
) -> i64:
    """Its controller divides its damage (CR 510.1c). Returns what tramples over (CR 702.19b)."""
    can_trample = foe != NOBODY and state.has_keyword(attacker, TRAMPLE)
    ctx = Context(state.ref(attacker), state.controller(attacker), None)
    for blocker in blockers:
        lethal = lethal_damage(state, attacker, blocker)
        least = 0
        if blocker == blockers[-1]:
            least = min(lethal, amount) if can_trample else amount
        share = least
        if least < amount:
            share = ask_number(state, ctx, ctx.controller, "assign_damage", least, amount, blocker)
        can_trample = can_trample and share >= lethal
        _assign(state, attacker, blocker, share, events)
        amount -= share
    return amount if can_trample else 0


def _assign(state: State, source: i64, recipient: i64, amount: i64, events: list[Event]) -> None:
    if amount > 0:
        event = planned_damage(state, state.ref(source), recipient, amount)
        event.flags |= IN_COMBAT
        events.append(event)
