"""Applying a layer in which one effect may depend on another (CR 613.8).

A dependency is found by trial: the other effect is applied to throwaway drafts, to see whether the
first would then cease to exist or apply to other objects.
"""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.continuous import Layering, ability_of, insert
from apnap.engine.state.records import Active
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import ABILITY_LAYER


def apply_by_dependency(layering: Layering, layer: i64) -> None:
    """Static abilities that are granted on the way join its effects."""
    waiting = [effect for effect in layering.effects if ability_of(effect).layers >> layer & 1]
    while waiting:
        effect = waiting[0]
        if len(waiting) > 1 and not layering.is_settled(effect):  # CR 613.8c: afresh after each
            effect = _Dependencies(layering, waiting, layer).first_ready()
        waiting.remove(effect)
        subjects = layering.settle(effect)
        if layer != ABILITY_LAYER:
            layering.apply(effect, layer, subjects)
            continue
        for granted in _apply_and_list_grants(layering, effect, subjects):
            if ability_of(granted).layers >> layer & 1:
                insert(waiting, granted)


def entangled_layers(effects: list[Active]) -> i64:
    """A bit set of those in which one effect may depend on another, or grant another."""
    layers: i64 = 0
    for effect in effects:
        ability = ability_of(effect)
        layers |= ability.layers_upset
        if not effect.is_lasting and ability.layers_watched & ~layers:
            for other in effects:
                if other is not effect and _may_reach(other, effect):
                    layers |= ability.layers_watched & ability_of(other).layers
    return layers


def _may_reach(effect: Active, other: Active) -> bool:
    """Whether it could change anything that the other looks at."""
    if not ability_of(other).is_about_itself:
        return True
    if effect.is_lasting:
        return other.ctx.source in effect.affected
    return not ability_of(effect).affected.is_source() or effect.ctx.source == other.ctx.source


def _apply_and_list_grants(layering: Layering, effect: Active, subjects: list[int]) -> list[Active]:
    state = layering.state
    before = [state.kit(entity) for entity in subjects]
    layering.apply(effect, ABILITY_LAYER, subjects)
    granted = []
    for entity, kit in zip(subjects, before, strict=True):
        old: list[Continuous] = kit.continuous.copy()
        for ability in state.kit(entity).continuous:
            if ability in old:
                old.remove(ability)
            elif ability.zone_bits >> state.zone(entity) & 1:
                granted.append(layering.add_granted(entity, ability, effect.timestamp))
    return granted


@final
class _Dependencies:
    """Which of the waiting effects depend on which, found only as far as is needed."""

    def __init__(self, layering: Layering, waiting: list[Active], layer: i64) -> None:
        self._layering = layering
        self._waiting = waiting
        self._layer = layer
        self._drafted = layering.roster.altered
        self._found: dict[Active, list[Active]] = {}
        self._subjects: dict[Active, list[int]] = {}

    def first_ready(self) -> Active:
        """The earliest that waits for nothing outside a loop that it is in (CR 613.8b)."""
        for effect in self._waiting:
            if not self._waits(effect):
                return effect
        raise AssertionError("a finite graph has a loop or an end")

    def _waits(self, effect: Active) -> bool:
        if self._layering.is_settled(effect):
            return False
        for other in self._waiting:  # One that is settled is in no loop, so the search can stop.
            if self._layering.is_settled(other) and self._depends_on(effect, other):
                return True
        for other in self._all_awaited(effect):
            if effect not in self._all_awaited(other):
                return True
        return False

    def _all_awaited(self, effect: Active) -> list[Active]:
        found = self._awaited(effect).copy()
        for each in found:
            found.extend([other for other in self._awaited(each) if other not in found])
        return found

    def _awaited(self, effect: Active) -> list[Active]:
        if effect not in self._found:
            self._found[effect] = [
                other for other in self._waiting if self._depends_on(effect, other)
            ]
        return self._found[effect]

    def _subjects_of(self, effect: Active) -> list[int]:
        if effect not in self._subjects:
            self._subjects[effect] = self._layering.subjects(effect)
        return self._subjects[effect]

    def _depends_on(self, effect: Active, other: Active) -> bool:
        """CR 613.8a."""
        mine = ability_of(effect)
        theirs = ability_of(other)
        if effect is other or self._layering.is_settled(effect) or mine.defining != theirs.defining:
            return False
        if not (mine.layers_watched | theirs.layers_upset) >> self._layer & 1:
            return False
        state = self._layering.state
        subjects = self._subjects_of(other)
        if not subjects:
            return False
        if mine.is_about_itself and state.entity_of(effect.ctx.source) not in subjects:
            return False
        before = self._subjects_of(effect)
        kept = [state.traits(entity) for entity in subjects]
        draft_count = len(self._drafted)
        self._layering.apply(other, self._layer, subjects)
        after = self._layering.subjects(effect)
        for index in range(len(subjects)):
            state.set_traits(subjects[index], kept[index])
        del self._drafted[draft_count:]
        return after != before
