"""Declaring attackers (CR 508), one creature at a time."""

from mypy_extensions import i64

from apnap.engine.rules.asking import UNANSWERED, offer, recorded_answer
from apnap.engine.rules.permanents import is_held_back, tap_all
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.choice import ENTITIES, Choice
from apnap.engine.state.event import ATTACK, Event
from apnap.engine.state.flags import ATTACKERS_DECLARED, HAS_ATTACKERS
from apnap.engine.state.keywords import DEFENDER, VIGILANCE
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_ATTACK, IGNORES_DEFENDER, MUST_ATTACK
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, NOBODY, PLANESWALKER


def attackers(state: State) -> list[int]:
    return [card for card in state.permanents() if state.is_attacking(card)]


def is_ready_to_attack(state: State, card: i64) -> bool:
    """CR 508.1a, 702.3b."""
    if not state.has_type(card, CREATURE) or state.is_tapped(card) or is_held_back(state, card):
        return False
    return not state.has_keyword(card, DEFENDER) or applies(state, IGNORES_DEFENDER, card)


def attackable(state: State, player: i64) -> list[int]:
    """The opponents of `player`, and their planeswalkers (CR 508.1b)."""
    found = []
    for opponent in range(state.player_count):
        if opponent != player and not state.has_lost(opponent):
            found.append(opponent)
            card = state.first(opponent, BATTLEFIELD)
            while card:
                if state.has_type(card, PLANESWALKER):
                    found.append(card)
                card = state.after(card)
    return found


def move_to_next_attacker(state: State, card: i64) -> bool:
    """Put the cursor on the first creature from `card` on that might attack, if there is one."""
    while card and not is_ready_to_attack(state, card):
        card = state.after(card)
    state.set_cursor(card)
    return card != 0


def declare_next_attacker(state: State) -> bool:
    """Ask about the creature at the cursor. Says whether the declaration is now complete."""
    card = state.cursor()
    player = state.active_player()
    attacked = recorded_answer(state)
    if attacked == UNANSWERED:
        foes = [
            each
            for each in attackable(state, player)
            if not applies(state, CANT_ATTACK, card, each)
        ]
        if not foes or not applies(state, MUST_ATTACK, card):  # CR 508.1d
            foes.insert(0, NOBODY)
        choice = Choice(player, "attack", ENTITIES, foes)
        choice.subject = card
        attacked = offer(state, choice, len(foes) > 1)
        if attacked == UNANSWERED:
            return False
    if attacked != NOBODY:
        state.set_attacking(card, attacked, True)
    if move_to_next_attacker(state, state.after(card)):
        return False
    _finish(state, player)
    return True


def _finish(state: State, player: i64) -> None:
    declared = attackers(state)
    if not declared:
        return
    state.set_step_flag(HAS_ATTACKERS, True)
    state.add_to_tally(player, ATTACKERS_DECLARED, len(declared))
    tapping = [card for card in declared if not state.has_keyword(card, VIGILANCE)]
    tap_all(state, tapping)  # CR 508.1f
    if state.is_heard(ATTACK):
        emit_all(
            state, [Event(ATTACK, state.ref(card), state.foe(card), player, 1) for card in declared]
        )
