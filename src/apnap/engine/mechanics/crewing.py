"""The power that creatures bring to crewing, saddling and stationing."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.questions import rules_on
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.statics import CREW_POWER, RuleChange
from apnap.engine.state.words import Filter


@dataclass(eq=False)
class CrewsAs(RuleChange):
    """For some `keywords`, matching creatures use their `toughness`, or have `bonus` more power.

    The keywords are `crew`, `saddle` and `station` (CR 702.122a, 702.171a, 702.184c).
    """

    subject: Filter
    keywords: tuple[str, ...]
    bonus: int = 0
    toughness: bool = False

    def answers(self) -> i64:
        return CREW_POWER

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        return self.subject.matches(state, ctx, subject)


def power_for(state: State, card: i64, keyword: str) -> i64:
    power: int = state.power(card)
    bonus = 0
    for active in rules_on(state, CREW_POWER, card):
        rule = active.ability
        if isinstance(rule, CrewsAs) and keyword in rule.keywords:
            power = state.toughness(card) if rule.toughness else power
            bonus += 0 if rule.toughness else rule.bonus
    return power + bonus


@dataclass(eq=False)
class PowerFor(Measure):
    """The power that it counts as having for a `keyword` such as `station` (CR 702.184c)."""

    keyword: str

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return power_for(state, entity, self.keyword)
