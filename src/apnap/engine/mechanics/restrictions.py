"""Static abilities that forbid, require or permit something."""

from dataclasses import dataclass

from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    COST_CHANGE,
    DOES_NOT_TRIGGER,
    QUESTION_NAMES,
    TRIGGERS_AGAIN,
    RuleChange,
)
from apnap.engine.state.terms import NOBODY, index_of
from apnap.engine.state.words import ANYTHING, ONE, Amount, Filter


@dataclass(eq=False)
class Rule(RuleChange):
    """A rule such as `cant_block` applies to each `subject`, against each `other` (CR 613.11).

    `amount` is for the rules that take a number, such as `extra_lands`.
    """

    rule: str
    subject: Filter
    other: Filter = ANYTHING
    amount: Amount = ONE

    def answers(self) -> int:
        if self.rule == QUESTION_NAMES[COST_CHANGE]:
            raise ValueError("'cost_change' is not a rule: costs are changed by words of their own")
        if self.rule in (QUESTION_NAMES[TRIGGERS_AGAIN], QUESTION_NAMES[DOES_NOT_TRIGGER]):
            raise ValueError(f"{self.rule!r} is not a rule, but a word of its own")
        return index_of(self.rule, QUESTION_NAMES, "rule")

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        if not self.subject.matches(state, ctx, subject):
            return False
        return other == NOBODY or self.other.matches(state, ctx, other)

    def number(self, state: State, ctx: Context) -> int:
        return self.amount.value(state, ctx)
