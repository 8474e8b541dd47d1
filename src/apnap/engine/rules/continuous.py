"""Continuous effects while the layers are being applied: which there are, and on what (CR 613)."""

from __future__ import annotations

from typing import cast, final

from mypy_extensions import i64

from apnap.engine.rules.roster import own_context
from apnap.engine.state.records import Active
from apnap.engine.state.roster import Bearer, Roster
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
            found: list[int] = []
            for ref in self.active.affected:
                if state.find(ref) != NOBODY:
                    found.append(state.entity_of(ref))
            return found
        source_kit = state.kit(state.entity_of(ctx.source))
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

    def apply(self, state: State, layer: i64, subjects: list[int]) -> None:
        ctx = self.active.ctx
        layers = self.ability.change_layers
        for index in range(len(layers)):
            if layers[index] == layer:
                change = self.changes[index]
                for entity in subjects:
                    change.apply(state, ctx, entity)


def lasting_effects(state: State, roster: Roster) -> list[Layered]:
    effects: list[Layered] = []
    for active in state.lasting():
        ability = active.ability
        if isinstance(ability, Continuous):
            effects.append(Layered(active))
            roster.layers |= ability.layers
            roster.add_layer_inputs(ability.locked_inputs)
    return effects


def add_static_effects(effects: list[Layered], found: list[Bearer], roster: Roster) -> None:
    for bearer in found:
        for active in bearer.continuous:
            insert(effects, _static(roster, active, bearer.zone))


def granted_effect(
    state: State, roster: Roster, card: i64, ability: Continuous, granted_at: i64
) -> Layered:
    timestamp = max(state.timestamp(card), granted_at)  # CR 613.7a
    active = Active(ability, own_context(state, card, ability), timestamp)
    return _static(roster, active, state.zone(card))


def _static(roster: Roster, active: Active, zone: i64) -> Layered:
    effect = Layered(active)
    roster.layers |= effect.ability.layers
    roster.add_layer_inputs(effect.ability.inputs)
    if zone == BATTLEFIELD:
        roster.zones_watched |= effect.ability.zones_watched
    return effect


def insert(effects: list[Layered], effect: Layered) -> None:
    """Keep the list in the order of application, dependencies apart."""
    place = len(effects)
    while place > 0 and effect.goes_before(effects[place - 1]):
        place -= 1
    if place == len(effects):
        effects.append(effect)
    else:
        effects.insert(place, effect)
