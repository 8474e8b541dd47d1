"""Words that are true or false of the game."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.state.context import Context
from apnap.engine.state.inputs import TURN
from apnap.engine.state.state import State
from apnap.engine.state.terms import STEP_NAMES, bits_of, index_of
from apnap.engine.state.words import Amount, Condition, Selector

_RELATIONS: Final[tuple[str, ...]] = ("<", "=", "<=", ">", "!=", ">=")


def relation_bits(relation: str) -> i64:
    """Bit 0 accepts less, bit 1 equal and bit 2 greater."""
    return index_of(relation, _RELATIONS, "relation") + 1


def is_related(left: i64, bits: i64, right: i64) -> bool:
    return bits & (1 if left < right else 2 if left == right else 4) != 0


@dataclass(eq=False)
class Compare(Condition):
    """Compares two numbers by `<`, `<=`, `=`, `!=`, `>=` or `>`."""

    left: Amount
    relation: str
    right: Amount

    def __post_init__(self) -> None:
        self.bits = relation_bits(self.relation)

    def holds(self, state: State, ctx: Context) -> bool:
        return is_related(self.left.value(state, ctx), self.bits, self.right.value(state, ctx))

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class Exists(Condition):
    """There is at least one such object or player."""

    of: Selector

    def holds(self, state: State, ctx: Context) -> bool:
        return self.of.count_up_to(state, ctx, 1) > 0

    def glance(self, state: State, you: i64) -> i64:
        return self.of.glance(state, you)

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class YourTurn(Condition):
    """You are the active player (CR 102.1)."""

    def holds(self, state: State, ctx: Context) -> bool:
        return state.is_active(ctx.controller)

    def reads(self) -> i64:
        return TURN


@dataclass(eq=False)
class During(Condition):
    """The game is in one of these steps (CR 500.1)."""

    steps: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.steps, STEP_NAMES, "step")

    def holds(self, state: State, ctx: Context) -> bool:
        return self.bits >> state.step() & 1 != 0


@dataclass(eq=False)
class AllTrue(Condition):
    """Every one of the conditions holds."""

    conditions: tuple[Condition, ...]

    def holds(self, state: State, ctx: Context) -> bool:
        for condition in self.conditions:
            if not condition.holds(state, ctx):
                return False
        return True

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class AnyTrue(Condition):
    """At least one of the conditions holds."""

    conditions: tuple[Condition, ...]

    def holds(self, state: State, ctx: Context) -> bool:
        for condition in self.conditions:
            if condition.holds(state, ctx):
                return True
        return False

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class Untrue(Condition):
    """The condition does not hold."""

    condition: Condition

    def holds(self, state: State, ctx: Context) -> bool:
        return not self.condition.holds(state, ctx)

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class Depending(Amount):
    """One number if the condition holds, and another if it does not."""

    condition: Condition
    then: Amount
    otherwise: Amount

    def value(self, state: State, ctx: Context) -> i64:
        return (self.then if self.condition.holds(state, ctx) else self.otherwise).value(state, ctx)

    def reads(self) -> i64:
        return self.parts_read()
