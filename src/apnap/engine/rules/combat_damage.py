"""Assigning and dealing combat damage (CR 510)."""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_number, ask_yes_no
from apnap.engine.rules.banding import takes_over_assigning
from apnap.engine.rules.damage import deal_damage, lethal_damage, lethal_size, planned_damage
from apnap.engine.rules.questions import applies, rules_on
from apnap.engine.state.assigning import AssignmentRule
from apnap.engine.state.choice import Bookmark
from apnap.engine.state.context import Context
from apnap.engine.state.event import IN_COMBAT, Event
from apnap.engine.state.flags import ATTACKING, BLOCKED, BLOCKING, BLOCKS_SEVERAL, STRUCK_FIRST
from apnap.engine.state.keywords import DEATHTOUCH, DOUBLE_STRIKE, FIRST_STRIKE, TRAMPLE
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ASSIGNS_NO_DAMAGE,
    ASSIGNS_OWN_WAY,
    DAMAGE_BY_TOUGHNESS,
    MAY_IGNORE_BLOCKERS,
)
from apnap.engine.state.terms import NOBODY


def has_first_strikers(state: State) -> bool:
    """CR 510.4."""
    for card in state.flagged_permanents(ATTACKING | BLOCKING):
        if state.has_keyword(card, FIRST_STRIKE | DOUBLE_STRIKE):
            return True
    return False


def deal_combat_damage(state: State, is_first_strike: bool) -> None:
    _Assignment(state, is_first_strike).resume(state)


@final
class _Assignment(Bookmark):
    """The damage of one step, as far as it has been assigned."""

    def __init__(self, state: State, is_first_strike: bool) -> None:
        super().__init__()
        self._is_first_strike = is_first_strike
        self._fighters: list[int] = []
        self._blockers: dict[int, list[int]] = {}
        self._events: list[Event] = []
        self._fighters_done: i64 = 0
        self._events_done: i64 = 0
        shares_blockers = False
        for card in state.flagged_permanents(ATTACKING | BLOCKING):
            if strikes_now(state, card, is_first_strike):
                self._fighters.append(card)
            shares_blockers = shares_blockers or state.has_flag(card, BLOCKS_SEVERAL)
            if state.is_blocking(card):
                for ref in state.foes(card):
                    self._blockers.setdefault(ref, []).append(card)
        if shares_blockers:  # otherwise no blocker has a choice, and the order does not show
            self._fighters = _in_order_of_assigning(state, self._fighters)

    def resume(self, state: State) -> None:
        while len(self._events) > self._events_done:
            self._events.pop()
        while self._fighters_done < len(self._fighters):
            state.place_bookmark(self)
            self._assign_for(state, self._fighters[self._fighters_done])
            self._fighters_done += 1
            self._events_done = len(self._events)
        state.bookmark = None  # replacement effects change the events
        deal_damage(state, self._events)  # CR 510.2

    def _assign_for(self, state: State, card: i64) -> None:
        if self._is_first_strike:
            state.set_flag(card, STRUCK_FIRST)
        by_toughness = applies(state, DAMAGE_BY_TOUGHNESS, card)
        amount = state.toughness(card) if by_toughness else state.power(card)
        if amount <= 0 or applies(state, ASSIGNS_NO_DAMAGE, card):
            return  # CR 510.1a
        if state.has_flag(card, BLOCKS_SEVERAL):
            _assign_to_attackers(state, card, amount, self._events)
            return
        if state.is_answered(ASSIGNS_OWN_WAY) and _assigns_own_way(
            state, card, amount, self._events
        ):
            return
        foe = foe_in_combat(state, card)
        if state.is_attacking(card) and state.has_flag(card, BLOCKED):
            if not _ignores_blockers(state, card, foe):
                blockers = self._blockers.get(state.ref(card), [])
                amount = assign_to_blockers(state, card, amount, blockers, foe, self._events)
        if foe != NOBODY:
            assign_damage(state, card, foe, amount, self._events)


def _assigns_own_way(state: State, card: i64, amount: i64, events: list[Event]) -> bool:
    for active in rules_on(state, ASSIGNS_OWN_WAY, card):
        rule = active.ability
        if isinstance(rule, AssignmentRule) and rule.assign(
            state, active.ctx, card, amount, events
        ):
            return True
    return False


def _in_order_of_assigning(state: State, fighters: list[int]) -> list[int]:
    """Attackers, with tramplers last to count on the rest (CR 702.19b), then blockers (802.5)."""
    attackers = [each for each in fighters if state.is_attacking(each)]
    tramplers = [each for each in attackers if state.has_keyword(each, TRAMPLE)]
    others = [each for each in attackers if not state.has_keyword(each, TRAMPLE)]
    blockers = [
        each
        for player in state.players()
        for each in fighters
        if state.controller(each) == player and not state.is_attacking(each)
    ]
    return others + tramplers + blockers


def strikes_now(state: State, card: i64, is_first_strike: bool) -> bool:
    if is_first_strike:
        return state.has_keyword(card, FIRST_STRIKE | DOUBLE_STRIKE)
    return not state.has_flag(card, STRUCK_FIRST) or state.has_keyword(card, DOUBLE_STRIKE)


def foe_in_combat(state: State, card: i64) -> i64:
    """What it attacks or blocks, unless that has left combat (CR 506.4, 510.1b, 510.1d)."""
    foe = state.find(state.foe(card))
    if foe == NOBODY:
        return NOBODY
    if state.is_blocking(card):
        return foe if state.is_attacking(foe) else i64(NOBODY)
    return foe if state.protector(foe) == state.defender(card) else i64(NOBODY)


def _ignores_blockers(state: State, attacker: i64, foe: i64) -> bool:
    if foe == NOBODY or not applies(state, MAY_IGNORE_BLOCKERS, attacker):
        return False
    return ask_yes_no(state, None, state.controller(attacker), "ignore_blockers", attacker)


def _assign_to_attackers(state: State, blocker: i64, amount: i64, events: list[Event]) -> None:
    """CR 510.1d."""
    found = [state.find(ref) for ref in state.foes(blocker)]
    attackers = [each for each in found if each != NOBODY and state.is_attacking(each)]
    ctx = Context(state.ref(blocker), state.controller(blocker), None)
    player = state.active_player() if takes_over_assigning(state, attackers) else ctx.controller
    for attacker in attackers:
        share = amount
        if attacker != attackers[-1] and amount:
            share = ask_number(state, ctx, player, "assign_damage", 0, amount, attacker)
        assign_damage(state, blocker, attacker, share, events)
        amount -= share


def _still_lethal(state: State, attacker: i64, blocker: i64, events: list[Event]) -> i64:
    """Lethal damage, less what other attackers have assigned to it (CR 702.2c, 702.19b)."""
    needed = max(lethal_size(state, blocker) - state.damage(blocker), 0)
    for event in events:
        if event.other == state.ref(blocker):
            is_deadly = state.has_keyword(state.entity_of(event.card), DEATHTOUCH)
            needed = i64(0) if is_deadly else max(needed - event.amount, 0)
    return min(needed, lethal_damage(state, attacker, blocker))


def assign_to_blockers(
    state: State,
    attacker: i64,
    amount: i64,
    blockers: list[int],
    foe: i64,
    events: list[Event],
    divider: i64 = NOBODY,
) -> i64:
    """Its controller divides its damage (CR 510.1c). Returns what tramples over (CR 702.19b)."""
    can_trample = foe != NOBODY and state.has_keyword(attacker, TRAMPLE)
    ctx = Context(state.ref(attacker), state.controller(attacker), None)
    for blocker in blockers:
        lethal = lethal_damage(state, attacker, blocker)
        if state.has_flag(blocker, BLOCKS_SEVERAL):
            lethal = _still_lethal(state, attacker, blocker, events)
        least = 0
        if blocker == blockers[-1]:
            least = min(lethal, amount) if can_trample else amount
        share = least
        if least < amount:
            player = ctx.controller if divider == NOBODY else divider
            if takes_over_assigning(state, blockers):
                player = state.controller(blocker)
            share = ask_number(state, ctx, player, "assign_damage", least, amount, blocker)
        can_trample = can_trample and share >= lethal
        assign_damage(state, attacker, blocker, share, events)
        amount -= share
    return amount if can_trample else i64(0)


def assign_damage(
    state: State, source: i64, recipient: i64, amount: i64, events: list[Event]
) -> None:
    if amount > 0:
        event = planned_damage(state, state.ref(source), recipient, amount)
        event.flags |= IN_COMBAT
        events.append(event)
