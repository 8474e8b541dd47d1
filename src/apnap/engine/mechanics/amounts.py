"""Words that work out a number."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.measures import Measure
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import NOTES
from apnap.engine.state.state import State
from apnap.engine.state.terms import LARGEST_NUMBER, bounded, index_of
from apnap.engine.state.words import Amount, Selector


@dataclass(eq=False)
class X(Amount):
    """The value announced for X (CR 107.3)."""

    def value(self, state: State, ctx: Context) -> i64:
        return ctx.x


@dataclass(eq=False)
class Count(Amount):
    """How many objects or players there are."""

    of: Selector

    def value(self, state: State, ctx: Context) -> i64:
        return self.of.count_up_to(state, ctx, LARGEST_NUMBER)

    def reads(self) -> i64:
        return self.parts_read()


_SUMMARIES: Final[tuple[str, ...]] = ("sum", "greatest", "least", "different")
_SUM: Final = 0
_GREATEST: Final = 1
_DIFFERENT: Final = 3


@dataclass(eq=False)
class Measured(Amount):
    """The `sum`, `greatest`, `least` or number of `different` values of a measure (CR 608.2h)."""

    measure: Measure
    of: Selector
    take: str = "sum"

    def __post_init__(self) -> None:
        self.summary = index_of(self.take, _SUMMARIES, "way to sum up")

    def value(self, state: State, ctx: Context) -> i64:
        rows = self.of.last_known(state, ctx)
        summary = self.summary
        if len(rows) == 1 and summary != _DIFFERENT:
            return bounded(self.measure.of(state, ctx, rows[0]))
        values = [self.measure.of(state, ctx, row) for row in rows]
        if not values:
            return 0  # CR 107.2
        if summary == _SUM:
            return bounded(sum(values))
        if summary == _DIFFERENT:
            return len(set(values))
        return max(values) if summary == _GREATEST else min(values)

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class EventAmount(Amount):
    """How much damage, life or the like the event being triggered on or replaced was about."""

    def value(self, state: State, ctx: Context) -> i64:
        return i64(0) if ctx.event is None else bounded(ctx.event.amount)


@dataclass(eq=False)
class NotedNumber(Amount):
    """The number noted under `name` in this resolution, or `on_source` (CR 607.2d)."""

    name: str
    on_source: bool = False

    def value(self, state: State, ctx: Context) -> i64:
        notes = ctx.source_notes(state, self.name) if self.on_source else ctx.notes
        return notes.number(self.name)

    def reads(self) -> i64:
        return NOTES


_OPERATORS: Final[tuple[str, ...]] = ("+", "-", "*", "/down", "/up", "%", "min", "max")
_PLUS: Final = 0
_MINUS: Final = 1
_TIMES: Final = 2
_DOWN: Final = 3
_UP: Final = 4
_MIN: Final = 6
_MAX: Final = 7


@dataclass(eq=False)
class Arithmetic(Amount):
    """`+`, `-`, `*`, `%`, `min`, `max`, or a division rounded `/down` or `/up` (CR 107.1a)."""

    left: Amount
    operator: str
    right: Amount

    def __post_init__(self) -> None:
        self.code = index_of(self.operator, _OPERATORS, "operator")

    def value(self, state: State, ctx: Context) -> i64:
        left = self.left.value(state, ctx)
        right = self.right.value(state, ctx)
        code = self.code
        if code == _PLUS or code == _MINUS:
            return bounded(left + right if code == _PLUS else left - right)
        if code == _TIMES:
            return bounded(left * right)
        if code == _MIN or code == _MAX:
            return min(left, right) if code == _MIN else max(left, right)
        if right == 0:
            return 0
        if code == _DOWN:
            return left // right
        return -(-left // right) if code == _UP else left % right

    def reads(self) -> i64:
        return self.parts_read()
