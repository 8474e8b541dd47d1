"""Asking the static abilities that change the rules (CR 613.11) whether they apply."""

from typing import cast

from mypy_extensions import i64

from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import RuleChange
from apnap.engine.state.terms import NOBODY


def applies(state: State, question: i64, subject: i64, other: i64 = NOBODY) -> bool:
    return state.is_answered(question) and _any_says_yes(state, question, subject, other)


def _any_says_yes(state: State, question: i64, subject: i64, other: i64) -> bool:
    for active in state.roster().rule_changes:
        if _says_yes(state, active, question, subject, other):
            return True
    return False


def numbers(state: State, question: i64, subject: i64) -> list[int]:
    return [
        cast(RuleChange, active.ability).number(state, active.ctx)
        for active in state.roster().rule_changes
        if _says_yes(state, active, question, subject, NOBODY)
    ]


def total(state: State, question: i64, subject: i64) -> i64:
    return _sum_of_numbers(state, question, subject) if state.is_answered(question) else i64(0)


def _sum_of_numbers(state: State, question: i64, subject: i64) -> i64:
    found: i64 = 0
    for active in state.roster().rule_changes:
        if _says_yes(state, active, question, subject, NOBODY):
            found += number_of(state, active)
    return found


def rules_for(state: State, question: i64) -> list[Active]:
    """The rules in force that answer a question, about whatever it may be."""
    if not state.is_answered(question):
        return []
    return [
        active
        for active in state.roster().rule_changes
        if active.ability.question == question and active.ability.holds(state, active.ctx)
    ]


def rules_on(state: State, question: i64, subject: i64) -> list[Active]:
    """Those that apply to `subject`, against some second party or other."""
    return [each for each in rules_for(state, question) if reaches(state, each, subject, NOBODY)]


def reaches(state: State, active: Active, subject: i64, other: i64) -> bool:
    if not cast(RuleChange, active.ability).applies(state, active.ctx, subject, other):
        return False
    state.note_use(active.ability)
    return True


def number_of(state: State, active: Active) -> i64:
    return cast(RuleChange, active.ability).number(state, active.ctx)


def _says_yes(state: State, active: Active, question: i64, subject: i64, other: i64) -> bool:
    if active.ability.question != question:
        return False
    rule = cast(RuleChange, active.ability)
    if not rule.applies(state, active.ctx, subject, other) or not rule.holds(state, active.ctx):
        return False
    state.note_use(rule)
    return True
