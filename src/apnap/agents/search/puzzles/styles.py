"""What one attempt at a puzzle leans towards. Each restart draws another style.

The most damage is seldom the way to all of it, so styles differ in what else they reward.
"""

from typing import final

from mypy_extensions import i64

from apnap.agents.search.puzzles.challenge import Challenge
from apnap.core.rng import Random
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.rules.counters import POISON
from apnap.engine.rules.damage import lethal_damage
from apnap.engine.rules.state_based import LETHAL_POISON
from apnap.engine.state.choice import (
    ACTIVATE_MANA,
    ENTITIES,
    NUMBERS,
    PASS,
    YES_NO,
    Choice,
    card_of,
    index_in,
    verb_of,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CREATURE,
    DECLARE_BLOCKERS,
    LIBRARY,
    MAIN2,
    STACK,
    count_bits,
)
from apnap.engine.state.words import NEEDS_DECISION, NO_BURDEN


def _one_of(random: Random, values: list[float]) -> float:
    return values[random.below(len(values))]


@final
class Style:
    def __init__(self, challenge: Challenge, random: Random) -> None:
        self._challenge = challenge
        # The odds of passing with something on the stack, and of acting in a main phase.
        self._patience = _one_of(random, [3.0, 6.0, 12.0])
        self._haste = _one_of(random, [3.0, 5.0, 10.0])
        # The worth of the foe's creatures, one's own and the foe's library, beside their life.
        self._clearing = _one_of(random, [0.0, 0.0, 0.1, 0.5])
        self._building = _one_of(random, [0.0, 0.0, 0.1, 0.5])
        self._milling = _one_of(random, [0.0, 0.1, 1.0])
        self.choosiness = 2 + random.below(3)  # among how many lines the next to vary is picked

    def odds(self, state: State, choice: Choice, value: i64) -> float:
        """How likely an option is to be tried, beside the others."""
        if choice.kind == "priority":
            return self._odds_of_action(state, choice, value)
        if choice.kind == "pay_with":
            card = card_of(value)
            ability = state.kit(card).mana[index_in(value)]
            is_spare = ability.burden == NO_BURDEN and not state.has_type(card, CREATURE)
            ways = len(state.kit(card).mana) + len(state.kit(card).activated)
            return (1.0 if is_spare else 0.1) / float(ways * max(count_bits(ability.mana_types), 1))
        if choice.shape == ENTITIES:
            if value == self._challenge.foe:
                return 4.0
            return 0.4 if value == self._challenge.seat else 1.0
        if choice.kind == "assign_damage" and choice.ctx is not None:
            lethal = lethal_damage(state, state.entity_of(choice.ctx.source), choice.subject)
            return 50.0 if value == min(lethal, choice.values[-1]) else 1.0
        if choice.shape == NUMBERS and value == choice.values[-1]:
            return float(len(choice.values))
        return 3.0 if choice.shape == YES_NO and value else 1.0

    def _odds_of_action(self, state: State, choice: Choice, action: i64) -> float:
        if action != PASS:
            return 0.2 if is_plain_mana(state, action) else 1.0
        others = float(len(choice.values) - 1)
        if state.count(0, STACK):
            return others * self._patience
        if has_sorcery_timing(state, choice.player):
            return others / (10.0 if state.step() == MAIN2 else self._haste)
        return others * (1.0 if state.step() == DECLARE_BLOCKERS else self._patience)

    def progress(self, state: State) -> float:
        """How near a line came that did not win."""
        challenge = self._challenge
        start, foe = challenge.start, challenge.foe
        damage = 1.0 - float(max(state.life(foe), 0)) / float(max(start.life(foe), 1))
        poison = float(state.counters(foe, POISON)) / LETHAL_POISON
        score = max(damage, -1.0) + poison
        score -= self._milling * _ratio(state.count(foe, LIBRARY), start.count(foe, LIBRARY))
        score -= self._clearing * _creatures_left(state, start, foe)
        score += self._building * _creatures_left(state, start, challenge.seat)
        if state.has_lost(challenge.seat):
            score -= 0.3 if state.turn() == state.settings.turn_limit else 1.0  # it lived longer
        return score


def is_plain_mana(state: State, action: i64) -> bool:
    """Whether it is a mana ability that paying would use without being told."""
    if verb_of(action) != ACTIVATE_MANA:
        return False
    return state.kit(card_of(action)).mana[index_in(action)].burden != NEEDS_DECISION


def _ratio(now: i64, at_first: i64) -> float:
    return min(float(now + 1) / float(at_first + 1), 3.0)


def _creatures_left(state: State, start: State, player: i64) -> float:
    now = state.count_of_type(player, BATTLEFIELD, CREATURE)
    return _ratio(now, start.count_of_type(player, BATTLEFIELD, CREATURE))
