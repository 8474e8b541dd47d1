"""Applying replacement and prevention effects to an event that is about to happen (CR 614-616)."""

from typing import cast

from mypy_extensions import i64

from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask_listed, ask_yes_no
from apnap.engine.rules.layers import traits_on_entering
from apnap.engine.rules.roster import own_context
from apnap.engine.rules.triggering import go_deeper
from apnap.engine.state.event import ADD_COUNTERS, DAMAGE, MOVE, Event
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.pending import Sequel
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import BATTLEFIELD, with_last
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import ANY_ORDER, TYPE_LAYER


def survives(state: State, event: Event) -> bool:
    """Let each effect that applies rewrite the event, once (CR 614.5). Says if it still happens."""
    if event.kind != MOVE and not state.is_replaced(event.kind):
        if event.kind != ADD_COUNTERS or not _rewrites_own_counters(state, event):
            return True
    outer = state.replacing
    entering = state.entering
    if event.kind == MOVE:
        state.entering = state.entity_of(event.card)
    while not event.is_cancelled():
        candidates = _candidates(state, event)
        if not candidates:
            break
        active = _choose(state, event, candidates)
        replacement = cast(Replacement, active.ability)
        state.replacing = with_last(state.replacing, active)
        if replacement.optional and not ask_yes_no(state, active.ctx, active.ctx.controller, "may"):
            continue
        go_deeper(state)
        state.note_use(replacement)
        replacement.instead.apply(state, active, event)
        state.depth -= 1
    state.replacing = outer
    state.entering = entering
    return not event.is_cancelled()


def _candidates(state: State, event: Event) -> list[Active]:
    if event.kind != MOVE:
        if event.kind != ADD_COUNTERS or not _rewrites_own_counters(state, event):
            return _listed_candidates(state, event)
    card = state.entity_of(event.card)
    traits = state.traits(card)
    if event.kind == ADD_COUNTERS:
        is_entering = state.has_chore(RELAYER) and traits is state.details(card).base
        if is_entering and state.roster().may_strip_arrivals:  # the layers have yet to reach it
            state.set_traits(card, traits_on_entering(state, card, state.controller(card)))
    elif event.destination == BATTLEFIELD and _may_enter_changed(state, traits):  # CR 614.12
        state.set_traits(card, traits_on_entering(state, card, event.player))
    found = []
    for own in state.kit(card).own_replacements:
        if own.kinds >> event.kind & 1 and not _is_used(state, own, state.ref(card)):
            active = Active(own, own_context(state, card, own), 0)
            if _applies(state, active, event):
                found.append(active)
    if state.is_replaced(event.kind):
        found += _listed_candidates(state, event)
    state.set_traits(card, traits)
    return found


def _is_used(state: State, own: Replacement, source: i64) -> bool:
    for used in state.replacing:
        if used.ability is own and used.ctx.source == source and used.timestamp == 0:
            return True
    return False


def _rewrites_own_counters(state: State, event: Event) -> bool:
    for own in state.traits(state.entity_of(event.card)).kit.own_replacements:
        if own.kinds >> ADD_COUNTERS & 1:
            return True
    return False


def _may_enter_changed(state: State, traits: Traits) -> bool:
    if state.roster().may_strip_arrivals:
        return True
    if state.is_replaced(MOVE):
        for ability in traits.kit.continuous:
            if ability.layers >> TYPE_LAYER & 1:
                return True
    return False


def _listed_candidates(state: State, event: Event) -> list[Active]:
    found = []
    for listed in state.roster().replacements:
        if _applies(state, listed, event):
            now = lasting.current(state, listed) if listed.uses else listed
            if now is not None:
                found.append(now)
    return found


def _applies(state: State, active: Active, event: Event) -> bool:
    replacement = cast(Replacement, active.ability)
    if not replacement.kinds >> event.kind & 1:
        return False
    for used in state.replacing:
        if used.is_same_as(active):
            return False
    return replacement.when.matches(state, active.ctx, event) and replacement.holds(
        state, active.ctx
    )


def _choose(state: State, event: Event, candidates: list[Active]) -> Active:
    """CR 616.1."""
    if len(candidates) == 1:
        return candidates[0]
    precedence = ANY_ORDER
    for active in candidates:
        precedence = min(precedence, cast(Replacement, active.ability).instead.precedence())
    options: list[Active] = []
    is_order_moot = True
    for active in candidates:
        instead = cast(Replacement, active.ability).instead
        if instead.precedence() == precedence and not _repeats(options, active):
            options.append(active)
            is_order_moot = is_order_moot and instead.commutes()
    if is_order_moot:
        return options[0]
    return options[
        ask_listed(state, None, _affected_player(state, event), "replacement", list(options))
    ]


def _repeats(options: list[Active], active: Active) -> bool:
    for other in options:
        if other.ability is active.ability and other.ctx.source == active.ctx.source:
            return other.uses == active.uses and other.ctx.targets == active.ctx.targets
    return False


def _affected_player(state: State, event: Event) -> i64:
    if event.kind == DAMAGE:
        return state.controller(state.recall(event.other))
    if event.kind == ADD_COUNTERS:
        return state.controller(state.recall(event.card))
    return event.player


def follow_sequels(state: State, events: list[Event]) -> None:
    """Do the rest of what replaced some events that have now happened together (CR 615.5)."""
    due: list[Sequel] = []
    for event in events:
        pending = event.pending
        if pending is not None:
            event.pending = None
            for sequel in pending.sequels:
                _merge(due, sequel)
    outer = state.replacing
    for sequel in due:
        ctx = sequel.active.ctx.copy()
        ctx.event = sequel.event
        if sequel.event.kind == MOVE:
            ctx.moved = (*ctx.moved, sequel.event.card)
        else:
            state.replacing = (*outer, sequel.active)  # CR 614.5
        go_deeper(state)
        sequel.effect.resolve(state, ctx)
        state.depth -= 1
        state.replacing = outer


def _merge(due: list[Sequel], sequel: Sequel) -> None:
    for other in due:
        is_alike = other.effect is sequel.effect and other.group == sequel.group
        if is_alike and other.active.is_same_as(sequel.active):
            other.event.amount += sequel.event.amount
            return
    due.append(sequel)
