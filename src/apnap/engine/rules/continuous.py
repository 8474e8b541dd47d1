"""Continuous effects while the layers are being applied: which there are, and on what (CR 613)."""

from typing import cast, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.rules.roster import own_context
from apnap.engine.state.perpetual import Perpetual
from apnap.engine.state.records import Active
from apnap.engine.state.roster import Bearer, Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, NOBODY
from apnap.engine.state.words import Change


def ability_of(effect: Active) -> Continuous:
    return cast(Continuous, effect.ability)


def changes_of(effect: Active) -> tuple[Change, ...]:
    return effect.changes if effect.is_lasting else ability_of(effect).changes


def is_in_force(state: State, effect: Active) -> bool:
    """Whether the source of a static ability's effect still has that ability."""
    for own in state.kit(state.entity_of(effect.ctx.source)).continuous:
        if own is effect.ability:
            return True
    return isinstance(effect.ability, Perpetual)


@final
@mypyc_attr(free_list_len=1)
class Layering:
    """One pass through the layers, which fills in a new roster's account of them."""

    def __init__(self, state: State, roster: Roster) -> None:
        self.state = state
        self.roster = roster
        self.effects: list[Active] = []  # in the order of application, dependencies apart
        self._settled: dict[Active, list[int]] | None = None
        for active in state.lasting():
            ability = active.ability
            if isinstance(ability, Continuous):
                self.effects.append(active)
                roster.layers |= ability.layers
                roster.add_layer_inputs(ability.locked_inputs)
                roster.layers_watched |= ability.all_layers_read if ability.locked_inputs else 0
                roster.has_wide_effects = roster.has_wide_effects or ability.is_wide

    def add_static_effects(self, found: list[Bearer]) -> None:
        for bearer in found:
            for active in bearer.continuous:
                self._add_static(active, bearer.zone)

    def add_granted(self, card: i64, ability: Continuous, granted_at: i64) -> Active:
        timestamp = max(self.state.timestamp(card), granted_at)  # CR 613.7a
        effect = Active(ability, own_context(self.state, card, ability), timestamp)
        self._add_static(effect, self.state.zone(card))
        return effect

    def _add_static(self, effect: Active, zone: i64) -> None:
        ability = ability_of(effect)
        self.roster.layers |= ability.layers
        self.roster.add_static(effect)
        if ability.is_wide_as_static or (zone != BATTLEFIELD and not ability.is_about_itself):
            self.roster.has_wide_effects = True
        self.roster.layers_watched |= ability.all_layers_read
        self.roster.add_layer_inputs(ability.inputs)
        self.roster.entry_inputs |= ability.entry_inputs
        if zone == BATTLEFIELD:
            self.roster.zones_watched |= ability.zones_watched
        insert(self.effects, effect)

    def is_settled(self, effect: Active) -> bool:
        """Whether nothing can change what it applies to any more (CR 611.2c, 613.6)."""
        return effect.is_lasting or (self._settled is not None and effect in self._settled)

    def subjects(self, effect: Active) -> list[int]:
        """What it would apply to now."""
        state = self.state
        if effect.is_lasting:
            return [state.find(ref) for ref in effect.affected if state.find(ref) != NOBODY]
        ability = ability_of(effect)
        if ability.spans_layers and self._settled is not None and effect in self._settled:
            return self._settled[effect]
        ctx = effect.ctx
        if is_in_force(state, effect) and ability.holds(state, ctx):
            return ability.affected.present(state, ctx)
        return []

    def settle(self, effect: Active) -> list[int]:
        """Its subjects, which it keeps to from the first layer that it applies in (CR 613.6)."""
        subjects = self.subjects(effect)
        if ability_of(effect).spans_layers and not effect.is_lasting:
            if self._settled is None:
                self._settled = {}
            self._settled[effect] = subjects
        if subjects:
            self.state.note_use(effect.ability)
        return subjects

    def apply(self, effect: Active, layer: i64, subjects: list[int]) -> None:
        layers = ability_of(effect).change_layers
        for index in range(len(layers)):
            if layers[index] == layer:
                change = changes_of(effect)[index]
                for entity in subjects:
                    change.apply(self.state, effect.ctx, entity)

    def apply_by_timestamp(self, layer: i64) -> None:
        for effect in self.effects:
            if ability_of(effect).layers >> layer & 1:
                if effect.is_lasting and len(effect.affected) == 1:
                    self._apply_to_one(effect, layer, self.state.find(effect.affected[0]))
                else:
                    self.apply(effect, layer, self.settle(effect))

    def _apply_to_one(self, effect: Active, layer: i64, entity: i64) -> None:
        """The usual lasting effect needs no list."""
        if entity != NOBODY:
            self.state.note_use(effect.ability)
            layers = ability_of(effect).change_layers
            for index in range(len(layers)):
                if layers[index] == layer:
                    effect.changes[index].apply(self.state, effect.ctx, entity)


def insert(effects: list[Active], effect: Active) -> None:
    place = len(effects)
    while place > 0 and _goes_before(effect, effects[place - 1]):
        place -= 1
    if place == len(effects):
        effects.append(effect)
    else:
        effects.insert(place, effect)


def _goes_before(effect: Active, other: Active) -> bool:
    if ability_of(effect).defining != ability_of(other).defining:
        return ability_of(effect).defining  # CR 613.3
    return effect.timestamp < other.timestamp  # CR 613.7
