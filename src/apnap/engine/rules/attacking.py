"""Declaring attackers (CR 508), one creature at a time."""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.asking import UNANSWERED, offer, recorded_answer
from apnap.engine.rules.attack_plans import (
    are_attackers_tied,
    most_dutiful,
    taps_to_attack,
    tied_options,
)
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.declaring import bill_for
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.permanents import is_held_back, tap_all
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.choice import ENTITIES, Choice, Scratch
from apnap.engine.state.event import ATTACK, Event
from apnap.engine.state.flags import ATTACKERS_DECLARED, ATTACKING, HAS_ATTACKERS
from apnap.engine.state.keywords import DEFENDER
from apnap.engine.state.mana_cost import ManaCost
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ATTACK_COST,
    ATTACKS_AS_IF_HASTY,
    CANT_ATTACK,
    GOADED,
    IGNORES_DEFENDER,
    MUST_ATTACK,
)
from apnap.engine.state.terms import BATTLE, BATTLEFIELD, CREATURE, NOBODY, PLANESWALKER


@final
class _Foes(Scratch):
    def __init__(self, foes: list[int]) -> None:
        self.foes = foes
        self.options = [NOBODY, *foes]


def attackers(state: State) -> list[int]:
    return state.flagged_permanents(ATTACKING)


def is_ready_to_attack(state: State, card: i64) -> bool:
    """CR 508.1a, 702.3b."""
    if not state.can_fight(card) or state.is_tapped(card):
        return False
    if is_held_back(state, card) and not applies(state, ATTACKS_AS_IF_HASTY, card):
        return False
    return not state.has_keyword(card, DEFENDER) or applies(state, IGNORES_DEFENDER, card)


def attackable(state: State, player: i64) -> list[int]:
    """The opponents of `player`, their planeswalkers and the battles they protect (CR 508.1b)."""
    found = []
    for opponent in range(state.player_count):
        if opponent != player and not state.has_lost(opponent):
            found.append(opponent)
            card = state.of_type_from(state.first(opponent, BATTLEFIELD), PLANESWALKER)
            while card:
                found.append(card)
                card = state.of_type_from(state.after(card), PLANESWALKER)
    if state.roster().has_battles:
        for card in state.permanents():
            if (
                state.has_type(card, BATTLE)
                and state.protector(card) != player
                and card not in found
            ):
                found.append(card)
    return found


def move_to_next_attacker(state: State, card: i64) -> bool:
    """Put the cursor on the first creature from `card` on that might attack, if there is one."""
    card = state.of_type_from(card, CREATURE)
    while card and not is_ready_to_attack(state, card):
        card = state.of_type_from(state.after(card), CREATURE)
    state.set_cursor(card)
    return card != 0


def declare_next_attacker(state: State) -> bool:
    """Ask about the creature at the cursor. Says whether the declaration is now complete."""
    card = state.cursor()
    player = state.active_player()
    attacked = recorded_answer(state)
    if attacked == UNANSWERED:
        foes = _options(state, player, card)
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


def _options(state: State, player: i64, card: i64) -> list[int]:
    """No attack, or something to attack: whichever leave the later creatures a legal way on."""
    scratch = state.scratch
    if not isinstance(scratch, _Foes):
        scratch = state.scratch = _Foes(attackable(state, player))
    foes = scratch.foes
    if are_attackers_tied(state):
        own = state.cards(player, BATTLEFIELD)
        creatures = [each for each in own if each == card or is_ready_to_attack(state, each)]
        return tied_options(state, card, creatures, foes) or [NOBODY]
    if state.is_answered(MUST_ATTACK) or state.is_answered(GOADED):
        return most_dutiful(state, card, foes)
    if not state.is_answered(CANT_ATTACK):
        return scratch.options
    return [NOBODY, *[each for each in foes if not applies(state, CANT_ATTACK, card, each)]]


def _finish(state: State, player: i64) -> None:
    state.scratch = None
    declared = attackers(state)
    if not declared:
        return
    tapping = [card for card in declared if taps_to_attack(state, card)]
    bill = bill_for(state, ATTACK_COST, declared) if state.is_answered(ATTACK_COST) else None
    if bill is None:
        tap_all(state, tapping)  # CR 508.1f
    elif _tap_and_pay(state, player, tapping, bill):
        declared = attackers(state)  # CR 508.1k
    else:
        for card in declared:
            state.remove_from_combat(card)
        return
    state.set_step_flag(HAS_ATTACKERS, True)
    state.add_to_tally(player, ATTACKERS_DECLARED, len(declared))
    refresh(state)
    if state.is_heard(ATTACK):
        emit_all(
            state, [Event(ATTACK, state.ref(card), state.foe(card), player, 1) for card in declared]
        )


def _tap_and_pay(state: State, player: i64, tapping: list[int], bill: ManaCost) -> bool:
    """It fails only where tapping the attackers has changed what other sources can do (CR 733)."""
    attempt = Attempt(state)
    tap_all(state, tapping)
    return attempt.finish(pay_mana(state, player, bill, None, NOBODY))
