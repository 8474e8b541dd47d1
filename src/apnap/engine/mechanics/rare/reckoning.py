"""Rarer numbers and comparisons, and amounts that are worked out for another object."""

import collections
import math
from dataclasses import dataclass

from apnap.engine.mechanics.conditions import is_related, relation_bits
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.rare.mana_symbols import symbols_of
from apnap.engine.mechanics.selectors import Noted
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.state import State
from apnap.engine.state.terms import LARGEST_NUMBER, bounded, index_of
from apnap.engine.state.words import Amount, Condition, Filter, Selector


@dataclass(eq=False)
class ComparedWithItself(Filter):
    """One of its numbers stands in a `relation` to another, as in "toughness above its power"."""

    left: Measure
    relation: str
    right: Measure

    def __post_init__(self) -> None:
        self.bits = relation_bits(self.relation)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        left, right = self.left.of(state, ctx, entity), self.right.of(state, ctx, entity)
        return is_related(left, self.bits, right)

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


MEASURED = Noted("measured")  # the object that a `Reckoned` is about, unless it names another note


@dataclass(eq=False)
class Reckoned(Measure):
    """An `amount` that is worked out with the object noted as `name`."""

    amount: Amount
    name: str = MEASURED.name

    def of(self, state: State, ctx: Context, entity: int) -> int:
        view = ctx.copy()
        view.notes = ctx.notes.with_refs(self.name, (state.ref(entity),))
        return self.amount.value(state, view)


@dataclass(eq=False)
class PowerOfTwo(Amount):
    """Two to the power of a number (CR 107.1)."""

    exponent: Amount

    def value(self, state: State, ctx: Context) -> int:
        exponent = max(self.exponent.value(state, ctx), 0)
        return bounded(1 << min(exponent, LARGEST_NUMBER.bit_length()))


@dataclass(eq=False)
class MostWithOneName(Amount):
    """The greatest number of some objects that have the same name (CR 201.2)."""

    of: Selector

    def value(self, state: State, ctx: Context) -> int:
        names = [state.traits(row).name for row in self.of.last_known(state, ctx)]
        return max(collections.Counter(filter(None, names)).values(), default=0)


@dataclass(eq=False)
class AsSource(Amount):
    """An `amount` with an object taking the place of the source (CR 608.2h)."""

    amount: Amount
    of: Selector

    def value(self, state: State, ctx: Context) -> int:
        view = ctx.copy()
        for view.source in self.of.refs(state, ctx):
            return self.amount.value(state, view)
        return 0


@dataclass(eq=False)
class IsPrime(Condition):
    """A number is prime (CR 107.1)."""

    number: Amount

    def holds(self, state: State, ctx: Context) -> bool:
        number = self.number.value(state, ctx)
        return number > 1 and all(number % each for each in range(2, math.isqrt(number) + 1))


@dataclass(eq=False)
class DifferentAmong(Amount):
    """How many different `names` or `mana_costs` some objects have (CR 201.2, 202.1, 709.4a)."""

    kind: str
    of: Selector

    def __post_init__(self) -> None:
        index_of(self.kind, ("names", "mana_costs"), "thing to tell apart")

    def value(self, state: State, ctx: Context) -> int:
        objects = [state.traits(row) for row in self.of.last_known(state, ctx)]
        if self.kind == "names":
            return len({name for traits in objects for name in traits.names()})
        return len({symbols_of(traits.cost.mana) for traits in objects if traits.cost is not None})
