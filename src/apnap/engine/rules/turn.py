"""The turn: its steps in order, and the turn-based actions of each (CR 500-514)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from apnap.engine.rules import lasting
from apnap.engine.rules.asking import pick
from apnap.engine.rules.attacking import move_to_next_attacker
from apnap.engine.rules.blocking import finish_blocks, move_to_next_blocker
from apnap.engine.rules.combat_damage import deal_combat_damage, has_first_strikers
from apnap.engine.rules.daylight import note_spells_cast
from apnap.engine.rules.last_turn import EXTRA_TURN, LOOKS_AT_LAST_TURN, note_the_turn
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.library import discard, draw
from apnap.engine.rules.mana_pool import lose_unspent_mana
from apnap.engine.rules.merging import is_component
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.phasing import miss_untap_step
from apnap.engine.rules.priority import give_priority_to_active_player
from apnap.engine.rules.questions import applies, number_of, rules_on, total
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.resolution import count_towards_loop
from apnap.engine.rules.stacking import settle
from apnap.engine.rules.state_based import perform_state_based_actions
from apnap.engine.rules.triggering import announce, emit, find_matches, fire
from apnap.engine.rules.untapping import take_untap_step
from apnap.engine.state import abilities as until
from apnap.engine.state import terms as steps
from apnap.engine.state.context import NO_NOTES, Context
from apnap.engine.state.event import (
    ACTION,
    BOOKKEEPING,
    CAST,
    MOVE,
    STEP,
    Event,
    facets_of_steps,
    named_action,
)
from apnap.engine.state.flags import (
    ATTACKERS,
    BEGIN_STEP,
    BLOCKERS,
    BY_TURN_LIMIT,
    COMBAT_FLAGS,
    END_STEP,
    HAS_ATTACKERS,
    PHASED_OUT,
    REPEAT_CLEANUP,
    SUMMONING_SICK,
    TURN_FLAGS,
)
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    HAND_LIMIT,
    HAND_LIMIT_CHANGE,
    KEEPS_DAMAGE,
    NO_HAND_LIMIT,
)
from apnap.engine.state.store import zeros
from apnap.engine.state.terms import (
    BATTLEFIELD,
    HAND,
    LARGEST_NUMBER,
    NOBODY,
    PAST,
    STACK,
)

USUAL_HAND_LIMIT: Final = 7


BUSINESS: Final = 1 << CAST | 1 << MOVE | BOOKKEEPING  # what a word remembers for the next note
WAS_BUSY: Final = "was busy"  # on a player: whether their last turn had a spell, or a card entering


def begin_turn(state: State, player: i64, is_extra: bool) -> None:
    state.start_turn(state.turn() + 1, player, is_extra)
    state.set_turns_taken(player, state.turns_taken(player) + 1)
    if is_extra:
        state.set_notes(player, state.notes(player).with_number(EXTRA_TURN, state.turn()))
    lasting.reach(state, until.YOUR_NEXT_TURN, player)
    state.clear_permanents_flags(player, SUMMONING_SICK)
    state.set_step(steps.UNTAP)
    state.set_stage(BEGIN_STEP)
    refresh(state)
    if state.may_trigger(ACTION):  # observers have the untap step to go by
        fire(state, find_matches(state, [_turn_event(player, is_extra, "turn")], False))


def _turn_event(player: i64, is_extra: bool, label: str) -> Event:
    return named_action(label, NOBODY, NOBODY, player, 1 if is_extra else 0)


def begin_step(state: State) -> None:
    step = state.step()
    player = state.active_player()
    if _is_skipped(state, step, player):
        if step == steps.BEGIN_COMBAT:  # the whole phase
            state.set_step(steps.END_COMBAT)
        state.set_stage(END_STEP)
        return
    end_effects_at(state, step, player)
    if state.may_be_stale():
        refresh(state)
    if state.roster().triggering_facets & facets_of_steps(1 << step) or state.is_recorded(STEP):
        announce(state, STEP, NOBODY, NOBODY, player, step)

    if step == steps.UNTAP:
        take_untap_step(state, player)
        lasting.reach(state, until.END_OF_YOUR_NEXT_UNTAP, player)
        refresh(state)
        state.set_stage(END_STEP)  # CR 502.4
        return
    if step == steps.CLEANUP:
        _clean_up(state, player)
        return
    give_priority_to_active_player(state)
    if step == steps.DRAW and not state.has_lost(player):
        draw(state, player, 1)  # CR 504.1
    elif step == steps.DECLARE_ATTACKERS:
        if move_to_next_attacker(state, state.first(player, BATTLEFIELD)):
            state.set_stage(ATTACKERS)
    elif step == steps.DECLARE_BLOCKERS:
        if move_to_next_blocker(state, player, 0):
            state.set_stage(BLOCKERS)
        else:
            finish_blocks(state)
    elif step == steps.FIRST_STRIKE_DAMAGE or step == steps.COMBAT_DAMAGE:
        deal_combat_damage(state, step == steps.FIRST_STRIKE_DAMAGE)


def _is_skipped(state: State, step: i64, player: i64) -> bool:
    if step == steps.DRAW and state.turn() == 1 and state.player_count == 2:
        return True  # CR 103.8a
    if state.is_replaced(STEP):  # CR 614.10
        return not survives(state, Event(STEP, NOBODY, NOBODY, player, step))
    return False


def end_effects_at(state: State, step: i64, player: i64) -> None:
    """CR 500.4."""
    if step == steps.UPKEEP:
        lasting.reach(state, until.YOUR_NEXT_UPKEEP, player)
    elif step == steps.END:
        lasting.reach(state, until.YOUR_NEXT_END_STEP, player)
        lasting.reach(state, until.NEXT_END_STEP, player)


def hand_limit(state: State, player: i64) -> i64:
    """Effects on the maximum hand size apply in timestamp order (CR 402.2, 613.11)."""
    if not (state.is_answered(HAND_LIMIT) or state.is_answered(NO_HAND_LIMIT)):
        return max(USUAL_HAND_LIMIT + total(state, HAND_LIMIT_CHANGE, player), 0)
    effects: list[tuple[int, int, int]] = []
    for question in (HAND_LIMIT, NO_HAND_LIMIT, HAND_LIMIT_CHANGE):
        for active in rules_on(state, question, player):
            number = i64(LARGEST_NUMBER) if question == NO_HAND_LIMIT else number_of(state, active)
            effects.append((active.timestamp, question, number))
    limit = USUAL_HAND_LIMIT
    for _, question, number in sorted(effects):
        limit = i64(limit + number) if question == HAND_LIMIT_CHANGE else number
    return max(limit, 0)


def _clean_up(state: State, player: i64) -> None:
    # 1. Discard to hand size (CR 514.1).
    excess = state.count(player, HAND) - hand_limit(state, player)
    if excess > 0:
        hand = state.cards(player, HAND)
        discard(state, pick(state, None, player, "discard", hand, excess, excess), None)

    # 2. Damage and "this turn" effects end together (CR 514.2).
    wear_off(state, player)
    refresh(state)

    # 3. Nobody gets priority unless something has happened (CR 514.3).
    if not state.is_calm() and settle(state):
        state.set_step_flag(REPEAT_CLEANUP, True)
        give_priority_to_active_player(state)
    else:
        state.set_stage(END_STEP)


def wear_off(state: State, player: i64) -> None:
    """The caller refreshes the layers."""
    for seat in range(state.player_count):
        card = state.damaged_from(state.first(seat, BATTLEFIELD))
        while card:
            if not applies(state, KEEPS_DAMAGE, card):
                state.heal(card)
            card = state.damaged_from(state.after(card))
    lasting.reach(state, until.END_OF_TURN, player)
    lasting.reach(state, until.END_OF_COMBAT, player)
    lasting.reach(state, until.END_OF_YOUR_NEXT_TURN, player)


def end_step(state: State) -> None:
    if state.has_unspent_mana() and lose_unspent_mana(state):  # CR 500.5
        refresh(state)
    step = state.step()
    if step == steps.END_COMBAT:
        end_combat(state)
    if step != steps.CLEANUP:
        state.set_step(_step_after(state, step))
    elif state.has_step_flag(REPEAT_CLEANUP):
        state.set_step_flag(REPEAT_CLEANUP, False)
        count_towards_loop(state)
    else:
        _end_turn(state)
        return
    state.set_stage(BEGIN_STEP)


def end_combat(state: State) -> None:
    """CR 511.3."""
    if not state.has_step_flag(HAS_ATTACKERS):
        lasting.reach(state, until.END_OF_COMBAT, state.active_player())
        return
    state.set_step_flag(HAS_ATTACKERS, False)
    for card in state.flagged_permanents(COMBAT_FLAGS):
        state.remove_from_combat(card)
    lasting.reach(state, until.END_OF_COMBAT, state.active_player())
    refresh(state)


def end_the_turn(state: State, ctx: Context) -> None:
    """CR 724.1."""
    _cut_short(state, ctx)
    state.set_extra_steps(())
    state.set_step_flag(REPEAT_CLEANUP, False)
    state.set_step(steps.CLEANUP)
    state.set_stage(BEGIN_STEP)
    refresh(state)


def end_the_combat(state: State, ctx: Context) -> None:
    """CR 724.2."""
    if steps.BEGIN_COMBAT <= state.step() <= steps.END_COMBAT:
        _cut_short(state, ctx)
        state.set_step(_step_after(state, steps.END_COMBAT))
        state.set_stage(BEGIN_STEP)
        refresh(state)


def _cut_short(state: State, ctx: Context) -> None:
    state.clear_waiting_triggers()
    for item in state.cards(0, STACK):
        if state.is_ability(item):
            state.cease(item)
    move_cards(state, state.cards(0, STACK), steps.EXILE, ctx)
    perform_state_based_actions(state)
    state.empty_pools()
    end_combat(state)


def _step_after(state: State, step: i64) -> i64:
    if step == steps.DECLARE_ATTACKERS and not state.has_step_flag(HAS_ATTACKERS):
        return steps.END_COMBAT  # CR 508.8
    if step == steps.DECLARE_BLOCKERS and not has_first_strikers(state):
        return steps.COMBAT_DAMAGE  # CR 510.4
    if state.has_extra_steps():
        queued = state.extra_steps()
        if step == steps.UPKEEP and queued[0] == steps.DRAW:  # it is left out (CR 500.10)
            state.set_extra_steps(queued[2:])
            return queued[1]
        if steps.ENDS_PHASE >> step & 1 or step == queued[0] == steps.UPKEEP:  # CR 500.8-9
            state.set_extra_steps(queued[1:])
            return queued[0]
    return step + 1


def _end_turn(state: State) -> None:
    if state.turn() >= state.settings.turn_limit:
        state.end_game(NOBODY, BY_TURN_LIMIT)
        return
    close_books(state)
    if state.first(0, PAST):
        forget_the_past(state)
    _begin_next_turn(state)


def close_books(state: State) -> None:
    """Clear the marks of the turn that ends, and note what later turns look back on."""
    for player in range(state.player_count):
        state.clear_flag(player, TURN_FLAGS)
        state.clear_permanents_flags(player, TURN_FLAGS)
    if state.has_extra_steps():
        state.set_extra_steps(())
    if state.settings.remembered_events >> CAST & 1:
        note_spells_cast(state)
        if state.settings.remembered_events & BUSINESS == BUSINESS:
            _note_business(state, state.active_player())
    if state.settings.remembered_events & LOOKS_AT_LAST_TURN == LOOKS_AT_LAST_TURN:
        note_the_turn(state)


def _note_business(state: State, player: i64) -> None:
    is_busy = False
    for event in state.turn_log():
        if event.player == player and event.kind == MOVE and event.destination == BATTLEFIELD:
            is_busy = is_busy or event.origin != PAST
        is_busy = is_busy or (event.player == player and event.kind == CAST)
    state.set_notes(player, state.notes(player).with_number(WAS_BUSY, int(is_busy)))


def _begin_next_turn(state: State) -> None:
    while True:
        extra = state.extra_turns()
        if extra:  # CR 500.7
            player = extra[-1]
            state.set_extra_turns(extra[:-1])
        else:
            player = (state.turn_order() + 1) % state.player_count
            state.skip_in_turn_order(player)
        if state.has_lost(player):
            lasting.pass_over(state, player)
            miss_untap_step(state, player)
        elif _skips_turn(state, player, len(extra) > 0):
            count_towards_loop(state)
            emit(state, _turn_event(player, len(extra) > 0, "skip_turn"))
        else:
            begin_turn(state, player, len(extra) > 0)
            return


def _skips_turn(state: State, player: i64, is_extra: bool) -> bool:
    """CR 500.11, 614.10."""
    if state.turns_to_skip(player):
        state.set_turns_to_skip(player, state.turns_to_skip(player) - 1)
        return True
    return state.is_replaced(ACTION) and not survives(state, _turn_event(player, is_extra, "turn"))


def forget_the_past(state: State) -> None:
    """Free last known information, except what a lasting effect may yet ask for."""
    needed = _needed_by_lasting(state)
    row = state.first(0, PAST)
    while row:
        following = state.after(row)
        if state.has_flag(row, PHASED_OUT):
            state.heal(row)  # CR 514.2
            state.clear_flag(row, TURN_FLAGS)
        elif not needed[state.entity_of(state.ref(row))]:
            if state.notes(row) is NO_NOTES or not is_component(state, row):
                state.recycle(row)
        row = following


def _needed_by_lasting(state: State) -> vec[i32]:
    """A mark for each entity that one refers to."""
    needed = zeros(state.entity_count())
    for active in state.lasting():
        ctx = active.ctx
        _mark(state, needed, ctx.source)
        for ref in ctx.moved:
            _mark(state, needed, ref)
        for slot in ctx.targets:
            for ref in slot:
                _mark(state, needed, ref)
        for ref in ctx.notes.every_ref():
            _mark(state, needed, ref)
    return needed


def _mark(state: State, needed: vec[i32], ref: i64) -> None:
    if state.entity_of(ref) < len(needed):
        needed[state.entity_of(ref)] = 1
