"""Static abilities under which a creature assigns its combat damage in a way of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.statics import ASSIGNS_OWN_WAY, RuleChange

if TYPE_CHECKING:
    from apnap.engine.state.context import Context
    from apnap.engine.state.event import Event
    from apnap.engine.state.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class AssignmentRule(RuleChange):
    """An exception to how an attacker assigns its combat damage (CR 510.1)."""

    def answers(self) -> i64:
        return ASSIGNS_OWN_WAY

    def assign(
        self, state: State, ctx: Context, card: i64, amount: i64, events: list[Event]
    ) -> bool:
        """Add the creature's damage to `events`, or say that it is assigned as usual."""
        raise NotImplementedError
