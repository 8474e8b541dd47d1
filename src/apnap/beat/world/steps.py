"""The beat as a turn that both players take at once (CR 500-514). A step begins once for each."""

from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.library import draw
from apnap.engine.rules.mana_pool import lose_unspent_mana
from apnap.engine.rules.triggering import announce
from apnap.engine.rules.turn import close_books, end_effects_at, forget_the_past, wear_off
from apnap.engine.rules.untapping import take_untap_step
from apnap.engine.state.abilities import END_OF_YOUR_NEXT_UNTAP, YOUR_NEXT_TURN
from apnap.engine.state.event import STEP
from apnap.engine.state.flags import SUMMONING_SICK
from apnap.engine.state.state import State
from apnap.engine.state.terms import CLEANUP, DRAW, NOBODY, STACK, UNTAP


def seats_in_order(beat: int) -> list[int]:
    """Where one must go first, they take turns at it."""
    return [beat % 2, 1 - beat % 2]


def begin_turn(state: State, beat: int) -> None:
    close_books(state)
    if not state.count(0, STACK) and not state.waiting_triggers():
        forget_the_past(state)
    state.start_turn(beat, beat % 2, False)
    for seat in seats_in_order(beat):
        state.set_turns_taken(seat, beat)
        lasting.reach(state, YOUR_NEXT_TURN, seat)
        state.clear_permanents_flags(seat, SUMMONING_SICK)
    refresh(state)


def begin_step(state: State, step: int) -> None:
    if state.has_unspent_mana():
        lose_unspent_mana(state)
    state.set_step(step)
    for seat in seats_in_order(state.turn()):
        state.set_active_player(seat)
        end_effects_at(state, step, seat)
        refresh(state)
        announce(state, STEP, NOBODY, NOBODY, seat, step)
        if step == UNTAP:
            take_untap_step(state, seat)
            lasting.reach(state, END_OF_YOUR_NEXT_UNTAP, seat)
        elif step == DRAW and state.turn() > 1:
            draw(state, seat, 1)
        elif step == CLEANUP:
            wear_off(state, seat)
