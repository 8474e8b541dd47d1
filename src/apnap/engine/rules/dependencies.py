"""Applying a layer in which one effect may depend on another (CR 613.8).

A dependency is found by trial: the other effect is applied to throwaway drafts, to see whether the
first would then cease to exist or apply to other objects.
"""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.continuous import Layered, granted_effect, insert
from apnap.engine.state.roster import Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import ABILITY_LAYER


def apply_by_dependency(state: State, effects: list[Layered], layer: i64, roster: Roster) -> None:
    """Static abilities that are granted on the way join `effects`."""
    waiting = [effect for effect in effects if effect.ability.layers >> layer & 1]
    while waiting:
        effect = waiting[0]
        if len(waiting) > 1 and not _stands_alone(state, effect, waiting):  # CR 613.8c
            effect = _Dependencies(state, waiting, layer, roster).first_ready()
        waiting.remove(effect)
        subjects = effect.settle(state)
        if layer != ABILITY_LAYER:
            effect.apply(state, layer, subjects)
            continue
        for granted in _apply_and_list_grants(state, effect, subjects, roster):
            insert(effects, granted)
            if granted.ability.layers >> layer & 1:
                insert(waiting, granted)


def _stands_alone(state: State, effect: Layered, waiting: list[Layered]) -> bool:
    """Whether it plainly depends on nothing, with no need for a trial."""
    if effect.is_settled():
        return True
    source = effect.active.ctx.source
    for other in waiting if effect.ability.is_about_itself else []:
        if other.active.is_lasting:
            if source in other.active.affected:
                return False
        elif other is not effect:
            if not other.ability.is_about_itself or other.active.ctx.source == source:
                return False
    return effect.ability.is_about_itself


def _apply_and_list_grants(
    state: State, effect: Layered, subjects: list[int], roster: Roster
) -> list[Layered]:
    before = [state.kit(entity) for entity in subjects]
    effect.apply(state, ABILITY_LAYER, subjects)
    granted = []
    for entity, kit in zip(subjects, before, strict=True):
        old: list[Continuous] = kit.continuous.copy()
        for ability in state.kit(entity).continuous:
            if ability in old:
                old.remove(ability)
            elif ability.zone_bits >> state.zone(entity) & 1:
                timestamp = effect.active.timestamp
                granted.append(granted_effect(state, roster, entity, ability, timestamp))
    return granted


@final
class _Dependencies:
    """Which of the waiting effects depend on which, found only as far as is needed."""

    def __init__(self, state: State, waiting: list[Layered], layer: i64, roster: Roster) -> None:
        self._state = state
        self._waiting = waiting
        self._layer = layer
        self._drafted = roster.altered
        self._found: dict[Layered, list[Layered]] = {}
        self._subjects: dict[Layered, list[int]] = {}

    def first_ready(self) -> Layered:
        """The earliest that waits for nothing outside a loop that it is in (CR 613.8b)."""
        for effect in self._waiting:
            if not self._waits(effect):
                return effect
        raise AssertionError("a finite graph has a loop or an end")

    def _waits(self, effect: Layered) -> bool:
        if effect.is_settled():
            return False
        for other in self._waiting:  # One that is settled is in no loop, so the search can stop.
            if other.is_settled() and self._depends_on(effect, other):
                return True
        for other in self._all_awaited(effect):
            if effect not in self._all_awaited(other):
                return True
        return False

    def _all_awaited(self, effect: Layered) -> list[Layered]:
        found = self._awaited(effect).copy()
        for each in found:
            found.extend([other for other in self._awaited(each) if other not in found])
        return found

    def _awaited(self, effect: Layered) -> list[Layered]:
        if effect not in self._found:
            self._found[effect] = [
                other for other in self._waiting if self._depends_on(effect, other)
            ]
        return self._found[effect]

    def _subjects_of(self, effect: Layered) -> list[int]:
        if effect not in self._subjects:
            self._subjects[effect] = effect.subjects(self._state)
        return self._subjects[effect]

    def _depends_on(self, effect: Layered, other: Layered) -> bool:
        """CR 613.8a."""
        mine = effect.ability
        theirs = other.ability
        if effect is other or effect.is_settled() or mine.defining != theirs.defining:
            return False
        if not (mine.layers_watched | theirs.layers_upset) >> self._layer & 1:
            return False
        state = self._state
        subjects = self._subjects_of(other)
        if not subjects:
            return False
        if mine.is_about_itself and state.entity_of(effect.active.ctx.source) not in subjects:
            return False
        before = self._subjects_of(effect)
        kept = [state.traits(entity) for entity in subjects]
        draft_count = len(self._drafted)
        other.apply(state, self._layer, subjects)
        after = effect.subjects(state)
        for index in range(len(subjects)):
            state.set_traits(subjects[index], kept[index])
        del self._drafted[draft_count:]
        return after != before
