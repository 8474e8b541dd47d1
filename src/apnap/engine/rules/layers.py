"""The layer system (CR 613).

Characteristics are kept up to date eagerly: whatever changes the game ends by calling `refresh`, so
reading them costs nothing and never changes anything.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from apnap.engine.rules import lasting
from apnap.engine.rules.continuous import Layered, add_static_effects, lasting_effects
from apnap.engine.rules.dependencies import apply_by_dependency
from apnap.engine.rules.roster import bearers, enlist
from apnap.engine.rules.triggering import emit, fire, matches_among
from apnap.engine.state.event import CHANGE_CONTROL, Event
from apnap.engine.state.flags import (
    CHECK_DURATIONS,
    CHECK_PERMANENTS,
    COMBAT_FLAGS,
    RELAYER,
    SUMMONING_SICK,
)
from apnap.engine.state.frames import DOWN, FLIP, ROOM, USUAL
from apnap.engine.state.inputs import UNTRACKED
from apnap.engine.state.roster import Roster
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLE,
    BATTLEFIELD,
    CREATURE,
    DECLARE_ATTACKERS,
    END_COMBAT,
    NOBODY,
    PAST,
    PLANESWALKER,
    STACK,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import (
    CONTROL_LAYER,
    COPY_LAYER,
    SET_SIZE_LAYER,
    SIZE_LAYERS,
    SWITCH_SIZE_LAYER,
    TEXT_LAYER,
    TYPE_LAYER,
)

# Control of a source can depend on another such effect (CR 613.8). Chains are never long.
_CONTROL_ROUNDS: Final = 4
_NO_EVENTS: Final[list[Event]] = []
_RETYPES: Final = 1 << TYPE_LAYER  # which takes abilities from a land (CR 305.7)


def refresh(state: State) -> None:
    """Bring characteristics and the roster up to date after a change."""
    state.wake_players()
    if state.may_be_stale():
        _catch_up(state)


def _catch_up(state: State) -> None:
    old = state.roster()
    lasting.drop_lapsed(state)
    state.clear_chore(CHECK_DURATIONS)
    if not state.has_chore(RELAYER) and not old.layer_inputs & UNTRACKED:
        return
    changes_of_control = relayer(state)
    while lasting.drop_lapsed(state):
        changes_of_control = changes_of_control + relayer(state)
    for event in changes_of_control:
        fire(state, matches_among(state, old, [event], True))  # CR 603.10d
        emit(state, event)


def rebuild_roster(state: State) -> None:
    """Give a state that was loaded its roster. The work is done on a clone, so no more changes."""
    stale = Roster()
    for entity in range(state.entity_count()):
        if state.zone(entity) != PAST and state.traits(entity) is not state.details(entity).base:
            stale.altered.append(entity)
    twin = state.clone()
    twin.set_roster(stale)
    relayer(twin)
    roster = twin.roster()
    roster.altered.extend([entity for entity in stale.altered if entity not in roster.altered])
    state.set_roster(roster)


def copiable_values(state: State, entity: i64) -> Traits:
    """What a copy of the object would be (CR 707.2)."""
    values = state.details(entity).base
    if values.face == DOWN:
        return values.alone()  # CR 707.2, 708.10
    if (
        values.sides is not None
        and values.layout() in (FLIP, ROOM)
        and state.last_zone(entity) != STACK
    ):
        values = values.sides.shown(USUAL)  # status and designations are not copied
    for active in state.lasting():
        if state.ref(entity) in active.affected:
            for change in active.changes:
                values = change.copied_values() or values
    return values


def values_under(state: State, card: i64) -> Traits:
    """What a face-down permanent would go back to (CR 708.8)."""
    sides = state.details(card).base.sides
    return state.card(card).traits if sides is None else sides.first


def traits_if_face_up(state: State, card: i64) -> Traits:
    values = values_under(state, card)
    if not state.roster().has_continuous:
        return values
    twin = state.clone()
    twin.is_journaling = False
    twin.set_base(card, values)
    relayer(twin)
    return twin.traits(card)


def traits_on_entering(state: State, card: i64, player: i64) -> Traits:
    """What an object would be if `player` put it onto the battlefield now (CR 614.12)."""
    twin = state.clone()
    twin.is_journaling = False
    twin.relocate(card, BATTLEFIELD, player, 0, state.details(card))
    relayer(twin)
    return twin.traits(card)


def base_size(state: State, card: i64) -> tuple[int, int]:
    """Its base power and toughness, before anything modifies or switches them (CR 208.4b)."""
    twin = state.clone()
    twin.is_journaling = False
    relayer(twin, SET_SIZE_LAYER)
    traits = twin.traits(card)
    return (traits.power, traits.toughness) if traits.types & CREATURE else (0, 0)


def relayer(state: State, last_layer: i64 = SWITCH_SIZE_LAYER) -> list[Event]:
    """Work the layers out once. Returns the changes of control, which are still to be reported."""
    # 1. Start again from copiable values.
    old = state.roster()
    before = _restore_bases(state, old.altered)
    roster = Roster()
    state.drafted = roster.altered

    # 2. Copy effects and then control decide which static abilities there are, and whose.
    effects = lasting_effects(state, roster)
    if roster.layers >> COPY_LAYER & 1:
        _apply_by_timestamp(state, effects, COPY_LAYER)
    found = bearers(state, roster.altered)
    add_static_effects(effects, found, roster)
    events = _NO_EVENTS
    if (roster.layers | old.layers) >> CONTROL_LAYER & 1:
        events = []
        for _ in range(_CONTROL_ROUNDS):
            if not _apply_control(state, effects, events):
                break
            state.add_chore(CHECK_PERMANENTS)
            effects = lasting_effects(state, roster)
            found = bearers(state, roster.altered)
            add_static_effects(effects, found, roster)

    # 3. The other layers in turn.
    if effects:
        _apply_later_layers(state, effects, roster, last_layer)
    state.drafted = None
    roster.has_continuous = len(effects) > 0

    # 4. Index what the objects now have.
    enlist(
        state, roster, bearers(state, roster.altered) if _moves_abilities(state, roster) else found
    )
    state.set_roster(roster)
    state.clear_chore(RELAYER)
    _follow_up(state, old, roster, before)
    if DECLARE_ATTACKERS <= state.step() <= END_COMBAT:
        _pull_from_combat(state, events)
    return events


def _restore_bases(state: State, altered: list[int]) -> vec[Traits]:
    """Returns what they were."""
    before = vec[Traits]([state.traits(entity) for entity in altered])
    for entity in altered:
        if state.zone(entity) != PAST:
            state.set_traits(entity, state.details(entity).base)
    return before


def _moves_abilities(state: State, roster: Roster) -> bool:
    for entity in roster.altered:
        kit = state.kit(entity)
        own = state.details(entity).base.kit
        if kit is not own and (kit.roster_zones or own.roster_zones):
            return True
    return roster.layers >> COPY_LAYER & 1 != 0


def _follow_up(state: State, old: Roster, roster: Roster, before: vec[Traits]) -> None:
    """Have whatever went by the old characteristics and rules looked at again."""
    is_altered = not _are_as_before(state, old.altered, roster.altered, before)
    if is_altered or old.is_precarious or len(old.rule_changes) != len(roster.rule_changes):
        state.add_chore(CHECK_PERMANENTS)
    is_reshaped = is_altered and (old.layers | roster.layers) & ~SIZE_LAYERS != 0
    if is_reshaped or not roster.has_masks_of(old):
        state.forget_all_means()
        state.forget_facts()


def _are_as_before(state: State, old: list[int], altered: list[int], before: vec[Traits]) -> bool:
    if len(old) != len(altered):
        return False
    for index in range(len(old)):
        entity: i64 = old[index]
        if entity != altered[index] or not state.traits(entity).is_same_as(before[index]):
            return False
    return True


def _apply_later_layers(state: State, effects: list[Layered], roster: Roster, last: i64) -> None:
    entangled = _entangled_layers(effects)
    for layer in range(i64(TEXT_LAYER), last + 1):
        if entangled >> layer & 1:
            apply_by_dependency(state, effects, layer, roster)
            entangled |= _entangled_layers(effects)  # static abilities may have been granted
        elif roster.layers >> layer & 1:
            _apply_by_timestamp(state, effects, layer)
    for effect in effects:
        ability = effect.ability
        retypes_others = ability.layers & _RETYPES != 0 and not ability.affected.is_source()
        if not effect.active.is_lasting and (ability.layers_upset or retypes_others):
            roster.may_strip_arrivals = True


def _entangled_layers(effects: list[Layered]) -> i64:
    """Those in which one effect may depend on another, or grant another."""
    layers: i64 = 0
    for effect in effects:
        layers |= effect.ability.layers_upset
        if not effect.active.is_lasting and len(effects) > 1:
            layers |= effect.ability.layers_watched
    return layers


def _apply_by_timestamp(state: State, effects: list[Layered], layer: i64) -> None:
    for effect in effects:
        if effect.ability.layers >> layer & 1:
            effect.apply(state, layer, effect.settle(state))


def _apply_control(state: State, effects: list[Layered], events: list[Event]) -> bool:
    """Give each permanent to the player who should control it. Says whether any changed hands."""
    claims: dict[int, int] = {}
    for effect in effects:
        if effect.ability.layers >> CONTROL_LAYER & 1:
            for change in effect.changes:
                player = change.new_controller(state, effect.active.ctx)
                if player != NOBODY and not state.has_lost(player):  # CR 800.4a
                    for entity in effect.settle(state):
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
            state.show(card, player)  # CR 708.5
            state.set_flag(card, SUMMONING_SICK)  # CR 302.6
            state.remove_from_combat(card)  # CR 506.4
    return has_changed


def _pull_from_combat(state: State, changes_of_control: list[Event]) -> None:
    """What can no longer fight or be attacked leaves combat for good (CR 506.4, 506.4d-e)."""
    card = state.first_permanent()
    while card:
        if state.has_flag(card, COMBAT_FLAGS) and not state.can_fight(card):
            state.remove_from_combat(card)
        elif state.is_attacking(card) and _has_lost_its_foe(state, card, changes_of_control):
            state.attack_nothing(card)
        card = state.next_permanent(card)


def _has_lost_its_foe(state: State, attacker: i64, changes_of_control: list[Event]) -> bool:
    foe = state.find(state.foe(attacker))
    if foe == NOBODY or state.is_player(foe):
        return False
    for event in changes_of_control:
        if event.card == state.ref(foe):
            return True
    is_defended = state.protector(foe) == state.defender(attacker)
    return not is_defended or not state.has_type(foe, PLANESWALKER | BATTLE)
