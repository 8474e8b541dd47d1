"""Tapping, untapping, destroying and sacrificing permanents, and creating tokens."""

from mypy_extensions import i64

from apnap.engine.rules.counters import STUN, remove_counters
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import move_cards, planned_move
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce, emit_all
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import (
    DESTROY,
    ENTERS_AS_CHOSEN,
    NO_REGENERATION,
    SACRIFICE,
    TAP,
    UNTAP_PERMANENT,
    Event,
)
from apnap.engine.state.flags import TAPPED, TOKEN
from apnap.engine.state.keywords import HASTE, INDESTRUCTIBLE
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BE_REGENERATED, CANT_BE_SACRIFICED, CANT_UNTAP
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, GRAVEYARD, NOBODY, PAST
from apnap.engine.state.traits import Traits


def is_held_back(state: State, card: i64) -> bool:
    """Whether summoning sickness stops it attacking or paying {T} (CR 302.6)."""
    if not state.is_summoning_sick(card):
        return False
    traits = state.traits(card)
    return traits.types & CREATURE != 0 and not traits.keywords & HASTE


def tap(state: State, card: i64) -> bool:
    """CR 701.26a. Says whether it became tapped."""
    if state.is_tapped(card):
        return False
    state.set_flag(card, TAPPED)
    refresh(state)
    if state.is_heard_of(TAP, card):
        announce(state, TAP, state.ref(card), NOBODY, state.controller(card))
    return True


def tap_all(state: State, cards: list[int]) -> None:
    """Tap untapped permanents at the same time."""
    for card in cards:
        state.set_flag(card, TAPPED)
    refresh(state)
    if state.is_heard(TAP):
        emit_all(state, [_event_for(state, TAP, card, None) for card in cards])


def untap_all(state: State, cards: list[int]) -> list[int]:
    """Untap permanents at the same time (CR 701.26b). Returns those that became untapped."""
    untapped = cards
    if not _untap_freely(state, cards):
        untapped = [card for card in cards if state.is_tapped(card) and _does_untap(state, card)]
    for card in untapped:
        state.clear_flag(card, TAPPED)
    refresh(state)
    if state.is_heard(UNTAP_PERMANENT):
        emit_all(state, [_event_for(state, UNTAP_PERMANENT, card, None) for card in untapped])
    return untapped


def _untap_freely(state: State, cards: list[int]) -> bool:
    for card in cards:
        if not state.is_tapped(card) or state.has_counters(card):
            return False
    return not state.is_answered(CANT_UNTAP) and not state.is_replaced(UNTAP_PERMANENT)


def _does_untap(state: State, card: i64) -> bool:
    if applies(state, CANT_UNTAP, card):
        return False
    if state.has_counters(card) and state.counters(card, STUN):
        remove_counters(state, card, STUN, 1)
        return False  # CR 122.1d
    if state.is_replaced(UNTAP_PERMANENT):
        return survives(state, _event_for(state, UNTAP_PERMANENT, card, None))
    return True


def _event_for(state: State, kind: i64, card: i64, cause: Context | None) -> Event:
    source = i64(NOBODY) if cause is None else cause.source
    return Event(kind, state.ref(card), source, state.controller(card), 0)


def doomed(state: State, cards: list[int], ctx: Context | None, can_regenerate: bool) -> list[int]:
    """Those of the permanents that really are destroyed (CR 701.8). The caller buries them."""
    events = []
    for card in cards:
        if state.zone(card) != BATTLEFIELD or state.has_keyword(card, INDESTRUCTIBLE):
            continue
        event = _event_for(state, DESTROY, card, ctx)
        if not can_regenerate or applies(state, CANT_BE_REGENERATED, card):
            event.flags |= NO_REGENERATION
        if survives(state, event):
            events.append(event)
    if state.is_heard(DESTROY):
        emit_all(state, events)
    return [state.entity_of(event.card) for event in events if state.find(event.card) != NOBODY]


def destroy(
    state: State, cards: list[int], ctx: Context | None, can_regenerate: bool = True
) -> list[Event]:
    return move_cards(state, doomed(state, cards, ctx, can_regenerate), GRAVEYARD, ctx)


def can_sacrifice(state: State, card: i64, player: i64) -> bool:
    """CR 701.21a."""
    return (
        state.zone(card) == BATTLEFIELD
        and state.controller(card) == player
        and not applies(state, CANT_BE_SACRIFICED, card)
    )


def sacrifice(state: State, cards: list[int], ctx: Context | None) -> list[Event]:
    """Their controllers sacrifice them, at the same time."""
    if state.is_heard(SACRIFICE):  # before they go, so that they see it themselves (CR 603.10a)
        emit_all(state, [_event_for(state, SACRIFICE, card, ctx) for card in cards])
    return move_cards(state, cards, GRAVEYARD, ctx)


def planned_tokens(
    state: State, card: Card, copied: Traits | None, player: i64, count: i64
) -> list[Event]:
    """Moves that bring new tokens onto the battlefield (CR 111.2), for `move_all`."""
    moves = []
    for _ in range(count):
        token = state.create(card, player, PAST, TOKEN)
        event = planned_move(state, token, BATTLEFIELD)
        if copied is not None:
            state.set_base(token, copied)
            event.flags |= ENTERS_AS_CHOSEN
        moves.append(event)
    return moves
