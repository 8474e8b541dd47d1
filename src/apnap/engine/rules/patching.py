"""Applying the layers to a few permanents, where that gives what a whole pass would (CR 613).

Each function leaves the `RELAYER` chore to do if it cannot vouch for its result.
"""

from mypy_extensions import i64

from apnap.engine.rules.continuous import ability_of, changes_of, insert, is_in_force
from apnap.engine.rules.roster import note_duration
from apnap.engine.state.flags import ARRIVALS, CHECK_DURATIONS, CHECK_PERMANENTS, ENLIST, RELAYER
from apnap.engine.state.inputs import ALTERED
from apnap.engine.state.records import Active
from apnap.engine.state.roster import Roster
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, is_one_of
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import SWITCH_SIZE_LAYER, TEXT_LAYER


def patch_for_effect(state: State, effect: Active, affected: list[int]) -> None:
    """For a lasting effect that has just begun, and is all that has changed."""
    ability = ability_of(effect)
    old = state.roster()
    is_last = not (ability.comes_before & old.layers or ability.layers & old.layers_watched)
    is_on_top = is_last and ability.is_in_order
    if ability.comes_before < 0 or not (is_on_top or old.is_local()):
        return
    roster = _successor(state)
    roster.layers |= ability.layers
    roster.add_layer_inputs(ability.locked_inputs)
    note_duration(state, roster, effect)
    state.clear_chore(RELAYER)
    for card in affected:
        before = state.traits(card)
        if is_on_top:
            state.note_use(ability)
            for change in effect.changes:
                change.apply(state, effect.ctx, card)
        else:
            _work_out(state, card)
        _follow_up(state, card, before)
    state.drafted = None


def patch_for_arrivals(state: State) -> None:
    """For the permanents that have entered, which are the last of their piles."""
    state.clear_chore(ARRIVALS)
    if not state.roster().is_local():
        state.add_chore(RELAYER)
        return
    roster = _successor(state)
    for player in range(state.player_count):
        card = state.top(player, BATTLEFIELD)
        while card and state.timestamp(card) > roster.clock:
            before = state.traits(card)
            _work_out(state, card)
            _follow_up(state, card, before)
            card = state.before(card)
    roster.clock = state.clock()
    state.drafted = None


def _successor(state: State) -> Roster:
    roster = state.roster().copy()
    state.drafted = roster.altered = roster.altered.copy()
    state.set_roster(roster)
    return roster


def _work_out(state: State, card: i64) -> None:
    """Start it again from its copiable values."""
    base = state.details(card).base
    if len(base.kit.continuous) + len(state.kit(card).continuous):
        state.add_chore(RELAYER)
        return
    effects: list[Active] = []
    layers: i64 = 0
    for effect in state.lasting():
        if is_one_of(state.ref(card), effect.affected):
            effects.append(effect)
            layers |= ability_of(effect).layers
    for effect in state.roster().statics:
        if not ability_of(effect).is_about_itself:
            insert(effects, effect)
            layers |= ability_of(effect).layers
    drafted = state.drafted
    if state.traits(card) is not base:
        state.drafted = []  # it is listed already
        state.set_traits(card, base)
    for layer in range(i64(TEXT_LAYER), SWITCH_SIZE_LAYER + 1):
        if layers >> layer & 1:
            for effect in effects:
                if ability_of(effect).layers >> layer & 1:
                    _apply(state, effect, layer, card)
    state.drafted = drafted


def _apply(state: State, effect: Active, layer: i64, card: i64) -> None:
    ability = ability_of(effect)
    if not effect.is_lasting:
        if not is_in_force(state, effect) or not ability.affected.includes(state, effect.ctx, card):
            return
    state.note_use(ability)
    for index in range(len(ability.change_layers)):
        if ability.change_layers[index] == layer:
            changes_of(effect)[index].apply(state, effect.ctx, card)


def _follow_up(state: State, card: i64, before: Traits) -> None:
    after = state.traits(card)
    if after.is_same_as(before):
        return
    if after.kit is not before.kit and (after.kit.is_listed or before.kit.is_listed):
        state.add_chore(ENLIST)
    state.add_chore(CHECK_PERMANENTS | (CHECK_DURATIONS if state.roster().has_conditions else 0))
    state.forget_actions_that_read(ALTERED)
    if not after.differs_only_in_size(before):
        state.board_changed(state.controller(card), after.is_of_use() or before.is_of_use())
