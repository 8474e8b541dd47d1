"""Static abilities that forbid, require or permit something."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.filters import IsSubtype
from apnap.engine.rules.questions import rules_on
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import NO_INPUTS
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    IGNORES_LANDWALK,
    QUESTION_NAMES,
    RULE_NAMES,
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

    def answers(self) -> i64:
        if self.rule in QUESTION_NAMES and self.rule not in RULE_NAMES:
            raise ValueError(f"{self.rule!r} is not a rule, but has a word of its own")
        index_of(self.rule, RULE_NAMES, "rule")
        return QUESTION_NAMES.index(self.rule)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.subject_zones = Sieve(self.subject).zones

    def zones_reached(self) -> i64:
        return self.subject_zones

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        if not self.subject.matches(state, ctx, subject):
            return False
        return other == NOBODY or self.other.matches(state, ctx, other)

    def number(self, state: State, ctx: Context) -> i64:
        return self.amount.value(state, ctx)

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class IgnoresLandwalk(RuleChange):
    """Matching blockers ignore landwalk of one land `subtype`, or all landwalk (CR 702.14c)."""

    blocker: Filter = ANYTHING
    subtype: str = ""

    def answers(self) -> i64:
        return IGNORES_LANDWALK

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return self.blocker.matches(state, ctx, subject)


@dataclass(eq=False)
class HeedsLandwalk(Filter):
    """Nothing lets it block as though an attacker had no landwalk of this `land` (CR 702.14c)."""

    land: Filter

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        if not state.is_answered(IGNORES_LANDWALK):
            return True
        subtype = self.land.subtype if isinstance(self.land, IsSubtype) else ""
        for active in rules_on(state, IGNORES_LANDWALK, entity):
            rule = active.ability
            if not isinstance(rule, IgnoresLandwalk) or rule.subtype in ("", subtype):
                return False
        return True

    def reads(self) -> i64:
        return NO_INPUTS  # no continuous effect or list of options depends on it
