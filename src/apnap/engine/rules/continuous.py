"""Continuous effects while the layers are being applied: which there are, and on what (CR 613)."""

from __future__ import annotations

from typing import cast, final

from apnap.engine.rules.roster import bearers, own_context
from apnap.engine.state.records import Active, Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, NOBODY


@final
class Layered:
    """One continuous effect, for one pass through the layers."""

    def __init__(self, active: Active) -> None:
        ability = cast(Continuous, active.ability)
        self.active = active
        self.ability = ability
        self.changes = active.changes if active.is_lasting else ability.changes
        self.affected: list[int] | None = None

    def goes_before(self, other: Layered) -> bool:
        if self.ability.defining != other.ability.defining:
            return self.ability.defining  # CR 613.3
        return self.active.timestamp < other.active.timestamp  # CR 613.7

    def is_settled(self) -> bool:
        """Whether nothing can change what it applies to any more (CR 611.2c, 613.6)."""
        return self.active.is_lasting or self.affected is not None

    def subjects(self, state: State) -> list[int]:
        """What it would apply to now."""
        if self.affected is not None:
            return self.affected
        ctx = self.active.ctx
        if self.active.is_lasting:
            return [state.find(ref) for ref in self.active.affected if state.find(ref) != NOBODY]
        source_kit = state.traits(state.entity_of(ctx.source)).kit
        if self.ability in source_kit.continuous and self.ability.holds(state, ctx):
            return self.ability.affected.present(state, ctx)
        return []

    def settle(self, state: State) -> list[int]:
        """Its subjects, which it keeps to from the first layer that it applies in (CR 613.6)."""
        subjects = self.subjects(state)
        self.affected = subjects
        if subjects:
            state.note_use(self.ability)
        return subjects

    def apply(self, state: State, layer: int, subjects: list[int]) -> None:
        for change in self.changes:
            if change.layer() == layer:
                for entity in subjects:
                    change.apply(state, self.active.ctx, entity)


def lasting_effects(state: State) -> list[Layered]:
    return [Layered(each) for each in state.lasting() if isinstance(each.ability, Continuous)]


def add_static_effects(state: State, effects: list[Layered], roster: Roster) -> None:
    for card in bearers(state, roster.altered):
        for ability in state.traits(card).kit.continuous:
            if ability.zone_bits >> state.zone(card) & 1:
                insert(effects, static_effect(state, roster, card, ability, 0))


def static_effect(
    state: State, roster: Roster, card: int, ability: Continuous, granted_at: int
) -> Layered:
    if not ability.steady:
        roster.is_volatile = True
        if state.zone(card) == BATTLEFIELD:
            roster.zones_watched |= ability.zones_watched
    timestamp = max(state.timestamp(card), granted_at)  # CR 613.7a
    return Layered(Active(ability, own_context(state, card, ability), timestamp))


def insert(effects: list[Layered], effect: Layered) -> None:
    """Keep the list in the order of application, dependencies apart."""
    place = len(effects)
    while place > 0 and effect.goes_before(effects[place - 1]):
        place -= 1
    effects.insert(place, effect)
