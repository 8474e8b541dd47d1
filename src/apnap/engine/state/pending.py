"""What replacement effects hang on an event while it is about to happen. None of it is kept."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

if TYPE_CHECKING:
    from apnap.engine.state.event import Event
    from apnap.engine.state.records import Active
    from apnap.engine.state.words import Effect


@final
class Sequel:
    """The part of a replacement effect that is followed once the event is over (CR 615.5).

    Those of one effect and `group`, among events that happen together, are followed only once.
    """

    def __init__(self, active: Active, effect: Effect, event: Event, group: i64) -> None:
        self.active = active
        self.effect = effect
        self.event = event
        self.group = group


@final
class Pending:
    def __init__(self) -> None:
        self.sequels: list[Sequel] = []
        # The tokens that a creation makes, or the damage that is yet to be replaced with this.
        self.companions: list[Event] = []
        # What an object is as it enters, as effects that have yet to begin (CR 611.2e).
        self.arrives_as: list[Active] = []
        # The parts of some damage that go elsewhere, with their own replacements applied.
        self.offshoots: list[Event] = []
        # The mana that a payment counts on, where a replacement gives a choice of it.
        self.mana_needed: i64 = 0
