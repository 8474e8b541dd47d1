"""The layer system (CR 613).

Characteristics are kept up to date eagerly: whatever changes the game ends by calling `refresh`, so
reading them costs nothing and never changes anything.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from apnap.engine.rules import lasting
from apnap.engine.rules.continuous import Layering, ability_of, changes_of
from apnap.engine.rules.dependencies import apply_by_dependency, entangled_layers
from apnap.engine.rules.patching import patch_for_arrivals, patch_for_effect
from apnap.engine.rules.roster import bearers, enlist
from apnap.engine.rules.triggering import emit, fire, matches_among
from apnap.engine.state.abilities import Duration
from apnap.engine.state.context import Context
from apnap.engine.state.event import CHANGE_CONTROL, Event
from apnap.engine.state.flags import (
    ARRIVALS,
    CHECK_DURATIONS,
    CHECK_PERMANENTS,
    COMBAT_FLAGS,
    ENLIST,
    RELAYER,
    SUMMONING_SICK,
)
from apnap.engine.state.frames import DOWN, FLIP, ROOM, USUAL
from apnap.engine.state.inputs import ALTERED, UNTRACKED
from apnap.engine.state.perpetual import with_marks
from apnap.engine.state.roster import Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.store import zeros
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


def refresh(state: State) -> None:
    """Bring characteristics and the roster up to date after a change."""
    state.wake_players()
    if state.may_be_stale():
        _catch_up(state)


def _catch_up(state: State) -> None:
    if state.has_chore(ARRIVALS) and not state.has_chore(RELAYER):
        patch_for_arrivals(state)
    old = state.roster()
    is_due = old.duration_inputs & UNTRACKED != 0 or (
        old.has_conditions and state.has_chore(RELAYER)
    )
    if is_due or state.has_chore(CHECK_DURATIONS):
        lasting.drop_lapsed(state)
    state.clear_chore(CHECK_DURATIONS)
    if not state.has_chore(RELAYER) and not old.layer_inputs & UNTRACKED:
        if state.has_chore(ENLIST):
            _enlist_anew(state, old)
        return
    changes_of_control = relayer(state)
    while state.roster().has_conditions and lasting.drop_lapsed(state):
        changes_of_control = changes_of_control + relayer(state)
    for event in changes_of_control:
        fire(state, matches_among(state, old, [event], True))  # CR 603.10d
        emit(state, event)


def _enlist_anew(state: State, old: Roster) -> None:
    roster = old.with_layers_only()
    enlist(state, roster, bearers(state, roster.altered))
    state.set_roster(roster)
    state.clear_chore(ENLIST)
    _follow_rules(state, old, roster)


def begin_effect(
    state: State, ctx: Context, ability: Continuous, duration: Duration, affected: list[int]
) -> None:
    """Put a continuous effect in force, and bring characteristics up to date."""
    was_fresh = not state.may_be_stale()
    effect = lasting.begin_for(state, ctx, ability, duration, 0, affected)
    if effect is not None and was_fresh and duration.as_long_as is None:
        if _are_permanents(state, affected):
            patch_for_effect(state, effect, affected)
    refresh(state)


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
    return with_marks(values, ())


def values_under(state: State, card: i64) -> Traits:
    """What a face-down permanent would go back to (CR 708.8)."""
    sides = state.details(card).base.sides
    return state.card(card).traits if sides is None else sides.first


def traits_if_face_up(state: State, card: i64) -> Traits:
    values = values_under(state, card)
    if not state.roster().layers:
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
    layering = Layering(state, roster)
    if roster.layers >> COPY_LAYER & 1:
        layering.apply_by_timestamp(COPY_LAYER)
    found = bearers(state, roster.altered)
    layering.add_static_effects(found)
    events = _NO_EVENTS
    if (roster.layers | old.layers) >> CONTROL_LAYER & 1:
        events = []
        for _ in range(_CONTROL_ROUNDS):
            if not _apply_control(layering, events):
                break
            state.add_chore(CHECK_PERMANENTS)
            roster.statics = []
            layering = Layering(state, roster)
            found = bearers(state, roster.altered)
            layering.add_static_effects(found)

    # 3. The other layers in turn.
    if roster.layers:
        _apply_later_layers(layering, last_layer)
    state.drafted = None
    roster.clock = state.clock()

    # 4. Index what the objects now have.
    enlist(
        state, roster, bearers(state, roster.altered) if _moves_abilities(state, roster) else found
    )
    state.set_roster(roster)
    state.clear_chore(RELAYER | ENLIST | ARRIVALS)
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
        if kit is not own and (kit.is_listed or own.is_listed):
            return True
    return roster.layers >> COPY_LAYER & 1 != 0


def _follow_up(state: State, old: Roster, roster: Roster, before: vec[Traits]) -> None:
    """Have whatever went by the old characteristics and rules looked at again."""
    if not _are_as_before(state, old.altered, roster.altered, before):
        state.add_chore(CHECK_PERMANENTS)
        state.forget_actions_that_read(ALTERED)
        if (old.layers | roster.layers) & ~SIZE_LAYERS:
            state.forget_all_means()
        if not (_are_permanents(state, old.altered) and _are_permanents(state, roster.altered)):
            state.forget_facts()
    _follow_rules(state, old, roster)


def _follow_rules(state: State, old: Roster, roster: Roster) -> None:
    if old.is_precarious or len(old.rule_changes) != len(roster.rule_changes):
        state.add_chore(CHECK_PERMANENTS)
    if not roster.has_masks_of(old):
        state.forget_all_means()
    elif not roster.has_rules_of(old):
        for player in range(state.player_count):
            state.forget_actions(player)


def _are_permanents(state: State, entities: list[int]) -> bool:
    for entity in entities:
        if state.zone(entity) != BATTLEFIELD:
            return False
    return True


def _are_as_before(state: State, old: list[int], altered: list[int], before: vec[Traits]) -> bool:
    if len(old) != len(altered):
        return False
    for index in range(len(old)):
        entity: i64 = old[index]
        if entity != altered[index] or not state.traits(entity).is_same_as(before[index]):
            return False
    return True


def _apply_later_layers(layering: Layering, last: i64) -> None:
    roster = layering.roster
    entangled = entangled_layers(layering.effects)
    for layer in range(i64(TEXT_LAYER), last + 1):
        if entangled >> layer & 1:
            apply_by_dependency(layering, layer)
            entangled |= entangled_layers(layering.effects)  # some may have been granted
        elif roster.layers >> layer & 1:
            layering.apply_by_timestamp(layer)
    for effect in layering.effects:
        ability = ability_of(effect)
        if not effect.is_lasting and (ability.layers_upset or ability.layers >> TYPE_LAYER & 1):
            # Setting a land's type takes its abilities too (CR 305.7).
            if ability.layers_upset or not ability.affected.is_source():
                roster.may_strip_arrivals = True


def _apply_control(layering: Layering, events: list[Event]) -> bool:
    """Give each permanent to the player who should control it. Says whether any changed hands."""
    state = layering.state
    claims = zeros(state.entity_count())  # one more than a seat
    for effect in layering.effects:
        if ability_of(effect).layers >> CONTROL_LAYER & 1:
            for change in changes_of(effect):
                player = change.new_controller(state, effect.ctx)
                if player != NOBODY and not state.has_lost(player):  # CR 800.4a
                    for entity in layering.settle(effect):
                        claims[entity] = i32(player + 1)
    count = len(events)
    card = state.first_permanent()
    while card:
        player = i64(claims[card]) - 1 if claims[card] else state.base_controller(card)
        if player != state.controller(card):
            events.append(Event(CHANGE_CONTROL, state.ref(card), state.controller(card), player, 0))
        card = state.next_permanent(card)
    for event in events[count:]:
        card = state.entity_of(event.card)
        state.set_controller(card, event.player)
        state.show(card, event.player)  # CR 708.5
        state.set_flag(card, SUMMONING_SICK)  # CR 302.6
        state.remove_from_combat(card)  # CR 506.4
    return len(events) > count


def _pull_from_combat(state: State, changes_of_control: list[Event]) -> None:
    """What can no longer fight or be attacked leaves combat for good (CR 506.4, 506.4d-e)."""
    for card in state.flagged_permanents(COMBAT_FLAGS):
        if not state.can_fight(card):
            state.remove_from_combat(card)
        elif state.is_attacking(card) and _has_lost_its_foe(state, card, changes_of_control):
            state.attack_nothing(card)


def _has_lost_its_foe(state: State, attacker: i64, changes_of_control: list[Event]) -> bool:
    foe = state.find(state.foe(attacker))
    if foe == NOBODY or state.is_player(foe):
        return False
    for event in changes_of_control:
        if event.card == state.ref(foe):
            return True
    is_defended = state.protector(foe) == state.defender(attacker)
    if state.settings.shares_turn and state.has_type(foe, CREATURE):
        return not is_defended
    return not is_defended or not state.has_type(foe, PLANESWALKER | BATTLE)
