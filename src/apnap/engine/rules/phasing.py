"""Phasing (CR 702.26).

A phased-out permanent keeps its row and its reference, and waits among the objects that have ceased
to exist. Nothing that walks the battlefield meets it, so no other rule needs to know of phasing.
"""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.attaching import attachments
from apnap.engine.rules.faces import drop_prepared_copy, is_prepared, prepare, unprepare
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import emit_all, find_matches, fire, report
from apnap.engine.state.event import CHANGE_CONTROL, Event, named_action
from apnap.engine.state.flags import PHASED_OUT, RELAYER, SUMMONING_SICK
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_PHASE_IN, CANT_PHASE_OUT, PHASING
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, PAST
from apnap.engine.state.words import CONTROL_LAYER

_CARRIED: Final = "phased out with"  # the host that took it along (CR 702.26g)
HELD_OUT: Final = "phased out until"  # it waits for something other than an untap step (CR 610.4)
_OWED: Final = "missed an untap step"  # on a player who has left (CR 702.26n)


def phased_out(state: State) -> list[int]:
    return [
        row
        for row in state.cards(0, PAST)
        if state.has_flag(row, PHASED_OUT) and state.entity_of(state.ref(row)) == row
    ]


def phase_for_untap_step(state: State, player: i64) -> None:
    """CR 502.1."""
    if not state.first(0, PAST) and not state.is_answered(PHASING):
        return
    arriving = []
    for card in phased_out(state):
        holder = state.controller(card)
        if holder == player or state.notes(holder).number(_OWED):
            state.clear_flag(card, SUMMONING_SICK)
            if not state.notes(card).has(HELD_OUT):
                arriving.append(card)
    own = state.cards(player, BATTLEFIELD) if state.is_answered(PHASING) else []
    phase(state, [card for card in own if applies(state, PHASING, card)], arriving)


def miss_untap_step(state: State, player: i64) -> None:
    state.set_notes(player, state.notes(player).with_number(_OWED, 1))


def phase(state: State, leaving: list[int], arriving: list[int]) -> list[int]:
    """Some phase out as others phase in, each with what is attached to it. Returns the former."""
    leaving = [card for card in leaving if not applies(state, CANT_PHASE_OUT, card)]
    arriving = [
        card
        for card in arriving
        if not state.notes(card).refs_of(_CARRIED) and not applies(state, CANT_PHASE_IN, card)
    ]
    if not leaving and not arriving:
        return leaving
    for host in arriving:
        for card in phased_out(state):
            if state.ref(host) in state.notes(card).refs_of(_CARRIED):
                state.set_notes(card, state.notes(card).with_refs(_CARRIED, ()))
                arriving.append(card)
    for host in leaving:
        for card in attachments(state, state.ref(host)):
            if not applies(state, CANT_PHASE_OUT, card):
                state.set_notes(card, state.notes(card).with_refs(_CARRIED, (state.ref(host),)))
                if card not in leaving:
                    leaving.append(card)

    departures = _events(state, leaving, "phase_out")
    report(state, departures)
    looking_back = find_matches(state, departures, False)  # CR 603.10b
    for card in leaving:
        state.remove_from_combat(card)
        drop_prepared_copy(state, card)
        state.set_flag(card, PHASED_OUT)
        state.cease(card)
    for card in arriving:
        state.clear_flag(card, PHASED_OUT)
        state.bring_back(card)
        if is_prepared(state, card):  # it comes with a new copy (CR 722.3c)
            unprepare(state, card)
            prepare(state, card)
    refresh(state)
    if not state.roster().layers >> CONTROL_LAYER & 1:
        _restore_control(state, arriving)
    fire(state, looking_back)
    emit_all(state, _events(state, arriving, "phase_in"))
    return leaving


def _restore_control(state: State, cards: list[int]) -> None:
    """Control effects that ended while these were away (CR 702.26f), with no layers to notice."""
    for card in cards:
        before, player = state.controller(card), state.base_controller(card)
        if before != player:
            state.set_controller(card, player)
            state.set_flag(card, SUMMONING_SICK)
            state.add_chore(RELAYER)
            refresh(state)
            emit_all(state, [Event(CHANGE_CONTROL, state.ref(card), before, player, 0)])


def _events(state: State, cards: list[int], label: str) -> list[Event]:
    return [named_action(label, state.ref(card), NOBODY, state.controller(card)) for card in cards]
