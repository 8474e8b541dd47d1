"""Putting questions about a spell or ability that may be only proposed (CR 601.2e, 601.3a)."""

from typing import cast

from mypy_extensions import i64

from apnap.engine.rules.questions import applies
from apnap.engine.state.context import Context
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import RuleChange
from apnap.engine.state.words import Filter


def applies_to_play(state: State, question: i64, play: Context) -> bool:
    """Ask about the source and controller of a spell or ability that may be only proposed."""
    if not state.is_answered(question):
        return False
    outer = state.propose(play)
    does_apply = applies(state, question, state.recall(play.source), play.controller)
    state.propose(outer)
    return does_apply


def answering_for_play(state: State, question: i64, play: Context) -> list[Active]:
    """The rule changes for which `applies_to_play` holds."""
    if not state.is_answered(question):
        return []
    outer = state.propose(play)
    source = state.recall(play.source)
    found = []
    for active in state.roster().rule_changes:
        rule = cast(RuleChange, active.ability)
        if rule.question == question and rule.applies(state, active.ctx, source, play.controller):
            if rule.holds(state, active.ctx):
                state.note_use(rule)
                found.append(active)
    state.propose(outer)
    return found


def play_matches(state: State, ctx: Context, wanted: Filter, play: Context) -> bool:
    """Put a filter to the source of a spell or ability that may be only proposed."""
    outer = state.propose(play)
    is_match = wanted.matches(state, ctx, state.recall(play.source))
    state.propose(outer)
    return is_match
