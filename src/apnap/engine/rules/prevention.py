"""Telling abilities that damage was prevented (CR 615.13)."""

from __future__ import annotations

from typing import Final, cast

from mypy_extensions import i64

from apnap.engine.rules.triggering import announce
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, Event
from apnap.engine.state.pending import Sequel
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.words import Effect


class _ReportPrevention(Effect):
    def resolve(self, state: State, ctx: Context) -> None:
        damage = cast(Event, ctx.event)
        announce(state, ACTION, ctx.source, damage.other, ctx.controller, damage.amount, "prevent")


_REPORT_PREVENTION: Final = _ReportPrevention()


def note_prevention(state: State, active: Active, event: Event, amount: i64) -> None:
    """Abilities trigger once for what an effect keeps from one recipient at once (CR 615.13)."""
    if amount > 0 and state.may_trigger(ACTION):
        averted = event.copy()
        averted.amount = amount
        event.under_way().sequels.append(Sequel(active, _REPORT_PREVENTION, averted, event.other))
