"""The layer system (CR 613).

Characteristics are kept up to date eagerly: whatever changes the game ends by calling `refresh`, so
reading them costs nothing and never changes anything.
"""

from typing import Final, cast, final

from apnap.engine.rules import lasting
from apnap.engine.rules.roster import bearers, enlist, own_context
from apnap.engine.rules.triggering import emit
from apnap.engine.state.event import CHANGE_CONTROL, Event
from apnap.engine.state.flags import CHECK_PERMANENTS, RELAYER, SUMMONING_SICK
from apnap.engine.state.records import Active, Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, NOBODY, PAST
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import (
    ABILITY_LAYER,
    CONTROL_LAYER,
    COPY_LAYER,
    SWITCH_SIZE_LAYER,
    TEXT_LAYER,
)

# Control of a source can depend on another such effect (CR 613.8). Chains are never long.
_CONTROL_ROUNDS: Final = 4


@final
class _Effect:
    """A continuous effect while the layers are being applied."""

    def __init__(self, active: Active) -> None:
        ability = cast(Continuous, active.ability)
        self.active = active
        self.ability = ability
        self.changes = active.changes if active.is_lasting else ability.changes
        self.affected: list[int] | None = None
        self.layers = 0
        for change in self.changes:
            self.layers |= 1 << change.layer()

    def goes_before(self, other: "_Effect") -> bool:
        if self.ability.defining != other.ability.defining:
            return self.ability.defining  # CR 613.3
        return self.active.timestamp < other.active.timestamp  # CR 613.7

    def subjects(self, state: State) -> list[int]:
        """Settled in the first layer that the effect applies in (CR 613.6)."""
        if self.affected is None:
            self.affected = self._find_subjects(state)
        return self.affected

    def _find_subjects(self, state: State) -> list[int]:
        ctx = self.active.ctx
        if self.active.is_lasting:
            return [state.find(ref) for ref in self.active.affected if state.find(ref) != NOBODY]
        source_kit = state.traits(state.entity_of(ctx.source)).kit
        if self.ability in source_kit.continuous and self.ability.holds(state, ctx):
            return self.ability.affected.present(state, ctx)
        return []


def refresh(state: State) -> None:
    """Bring characteristics and the roster up to date after a change."""
    state.wake_players()
    if state.has_chore(RELAYER) or state.roster().is_volatile:
        lasting.drop_lapsed(state)
        changes_of_control = _relayer(state)
        while lasting.drop_lapsed(state):
            changes_of_control += _relayer(state)
        for event in changes_of_control:
            emit(state, event)


def rebuild_roster(state: State) -> None:
    """Give a state that was loaded its roster. The work is done on a clone, so no more changes."""
    stale = Roster()
    for entity in range(state.entity_count()):
        if state.zone(entity) != PAST and state.traits(entity) is not state.details(entity).base:
            stale.altered.append(entity)
    twin = state.clone()
    twin.set_roster(stale)
    _relayer(twin)
    roster = twin.roster()
    roster.altered.extend([entity for entity in stale.altered if entity not in roster.altered])
    state.set_roster(roster)


def copiable_values(state: State, entity: int) -> Traits:
    """What a copy of the object would be (CR 707.2)."""
    values = state.details(entity).base
    for active in state.lasting():
        if state.ref(entity) in active.affected:
            for change in active.changes:
                values = change.copied_values() or values
    return values


def _relayer(state: State) -> list[Event]:
    # 1. Start again from copiable values.
    old = state.roster()
    for entity in old.altered:
        if state.zone(entity) != PAST:
            state.set_traits(entity, state.details(entity).base)
    roster = Roster()
    state.drafted = roster.altered

    # 2. Copy effects and then control decide which static abilities there are, and whose.
    effects = _lasting_effects(state)
    _apply_layer(state, effects, COPY_LAYER)
    _add_static_effects(state, effects, roster)
    events: list[Event] = []
    if effects or old.has_continuous:
        for _ in range(_CONTROL_ROUNDS):
            if not _apply_control(state, effects, events):
                break
            effects = _lasting_effects(state)
            _add_static_effects(state, effects, roster)

        # 3. The other layers in turn. Static abilities gained in layer 6 still apply in layer 7.
        for layer in range(TEXT_LAYER, SWITCH_SIZE_LAYER + 1):
            if _apply_layer(state, effects, layer) and layer == ABILITY_LAYER:
                _add_static_effects(state, effects, roster)
        _pull_noncreatures_from_combat(state, old.altered)
        _pull_noncreatures_from_combat(state, roster.altered)
        state.add_chore(CHECK_PERMANENTS)

    # 4. Index what the objects now have.
    state.drafted = None
    roster.has_continuous = len(effects) > 0
    enlist(state, roster)
    state.set_roster(roster)
    state.clear_chore(RELAYER)
    return events


def _lasting_effects(state: State) -> list[_Effect]:
    return [_Effect(each) for each in state.lasting() if isinstance(each.ability, Continuous)]


def _add_static_effects(state: State, effects: list[_Effect], roster: Roster) -> None:
    """Add those not yet in the list, keeping it in the order of application."""
    known = [effect for effect in effects if not effect.active.is_lasting]
    for card in bearers(state, roster.altered):
        for ability in state.traits(card).kit.continuous:
            if not ability.zone_bits >> state.zone(card) & 1:
                continue
            if _is_among(known, ability, state.ref(card)):
                continue
            if not ability.steady:
                roster.is_volatile = True
            effect = _Effect(
                Active(ability, own_context(state, card, ability), state.timestamp(card))
            )
            place = len(effects)
            while place > 0 and effect.goes_before(effects[place - 1]):
                place -= 1
            effects.insert(place, effect)


def _is_among(effects: list[_Effect], ability: Continuous, source: int) -> bool:
    for effect in effects:
        if effect.ability is ability and effect.active.ctx.source == source:
            return True
    return False


def _apply_layer(state: State, effects: list[_Effect], layer: int) -> bool:
    has_applied = False
    for effect in effects:
        if effect.layers >> layer & 1:
            has_applied = True
            subjects = effect.subjects(state)
            for change in effect.changes:
                if change.layer() == layer:
                    for entity in subjects:
                        change.apply(state, effect.active.ctx, entity)
    return has_applied


def _apply_control(state: State, effects: list[_Effect], events: list[Event]) -> bool:
    """Give each permanent to the player who should control it. Says whether any changed hands."""
    claims: dict[int, int] = {}
    for effect in effects:
        if effect.layers >> CONTROL_LAYER & 1:
            for change in effect.changes:
                player = change.new_controller(state, effect.active.ctx)
                if player != NOBODY and not state.has_lost(player):  # CR 800.4a
                    for entity in effect.subjects(state):
                        claims[entity] = player

    has_changed = False
    for card in state.permanents():
        player = (
            claims.get(card, state.base_controller(card)) if claims else state.base_controller(card)
        )
        if player != state.controller(card):
            has_changed = True
            events.append(Event(CHANGE_CONTROL, state.ref(card), state.controller(card), player, 0))
            state.set_controller(card, player)
            state.set_flag(card, SUMMONING_SICK)  # CR 302.6
            state.remove_from_combat(card)  # CR 506.4
    return has_changed


def _pull_noncreatures_from_combat(state: State, entities: list[int]) -> None:
    """CR 506.4."""
    for entity in entities:
        if state.zone(entity) == BATTLEFIELD and not state.has_type(entity, CREATURE):
            state.remove_from_combat(entity)
