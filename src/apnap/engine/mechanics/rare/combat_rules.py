"""Rare costs, permissions and restrictions of attacking and blocking."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Final

from apnap.engine.rules.permanents import is_held_back
from apnap.engine.rules.questions import applies
from apnap.engine.state.context import Context
from apnap.engine.state.flags import HAS_ATTACKERS
from apnap.engine.state.keywords import DEFENDER
from apnap.engine.state.mana_cost import FREE, ManaCost, parse_cost
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ATTACK_COST,
    ATTACKS_AS_IF_HASTY,
    BLOCK_COST,
    CANT_ATTACK,
    IGNORES_DEFENDER,
    CombatCost,
    RuleChange,
)
from apnap.engine.state.terms import NOBODY, bounded
from apnap.engine.state.words import ANYTHING, ONE, Amount, Filter


@dataclass(eq=False)
class ExcusedOnlyAgainstSome(RuleChange):
    """Creatures with defender, or newly arrived, attack only what a rule excuses them against.

    It goes with an `ignores_defender` or `attacks_as_if_hasty` that names an `other` (CR 508.1c).
    """

    def answers(self) -> int:
        return CANT_ATTACK

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        if is_held_back(state, subject) and not applies(state, ATTACKS_AS_IF_HASTY, subject, other):
            return True
        has_defender = state.has_keyword(subject, DEFENDER)
        return has_defender and not applies(state, IGNORES_DEFENDER, subject, other)


@dataclass(eq=False)
class BeingDeclared(Filter):
    """It is being declared as an attacker at this moment (CR 508.1f)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.is_attacking(entity) and not state.has_step_flag(HAS_ATTACKERS)


@dataclass(eq=False)
class Toll(CombatCost):
    """Matching creatures cannot attack, or `block`, a matching `foe` unless `mana` is paid.

    For each of them it is due `times` over, with some `life` (CR 508.1d, 508.1h, 509.1c, 509.1d).
    """

    mana: str
    creature: Filter = ANYTHING
    foe: Filter = ANYTHING
    times: Amount = ONE
    block: bool = False
    life: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.unit = parse_cost(self.mana).plus(ManaCost(0, 0, self.life))
        if self.unit.x_count:
            raise ValueError("a cost to attack or block has no X: use `times`")

    def answers(self) -> int:
        return BLOCK_COST if self.block else ATTACK_COST

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        if not self.creature.matches(state, ctx, subject):
            return False
        return other == NOBODY or self.foe.matches(state, ctx, other)

    def price(self, state: State, ctx: Context) -> ManaCost:
        times = max(self.times.value(state, ctx), 0)
        if not (self.unit.pips or self.unit.flexible or self.life):
            return self.unit.with_generic(bounded(self.unit.generic * times))
        return functools.reduce(ManaCost.plus, [self.unit] * min(times, _MOST_SYMBOLS), FREE)


_MOST_SYMBOLS: Final = 100


@dataclass(eq=False)
class IsReady(Filter):
    """It is not held back by having come under its controller's control this turn (CR 302.6)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return not is_held_back(state, entity)
