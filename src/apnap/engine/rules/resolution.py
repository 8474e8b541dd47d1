"""Resolving, countering and copying spells and abilities (CR 608, 701.6, 707.10)."""

from typing import Final, cast

from mypy_extensions import i64

from apnap.engine.rules.faces import ADVENTURER_OF
from apnap.engine.rules.lasting import cease_bestowing
from apnap.engine.rules.layers import copiable_values, refresh
from apnap.engine.rules.library import shuffle
from apnap.engine.rules.moving import is_missed, is_plain_move, move_all, move_plainly, planned_move
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.retargeting import choose_new_targets
from apnap.engine.rules.targeting import announce_targets, drop_illegal
from apnap.engine.rules.triggering import EndlessLoop, announce
from apnap.engine.state.abilities import Activated, Resolvable, Triggered
from apnap.engine.state.context import BESTOW, EXILE_AFTER, TARGET_HOLDERS, Context
from apnap.engine.state.event import ACTION, COUNTER, FROM_RESOLUTION, RESOLVE, Event
from apnap.engine.state.flags import COPY
from apnap.engine.state.frames import ADVENTURE, OMEN, SECOND
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BE_COPIED, CANT_BE_COUNTERED
from apnap.engine.state.terms import (
    BATTLEFIELD,
    EXILE,
    GRAVEYARD,
    LIBRARY,
    NOBODY,
    PERMANENT_TYPES,
    STACK,
)
from apnap.engine.state.traits import Traits

MOST_RESOLUTIONS_A_TURN: Final = 10_000
_A_CROWD: Final = 256  # permanents


def count_towards_loop(state: State) -> None:
    weight: i64 = 1
    if state.entity_count() > _A_CROWD:  # Each turn of a loop then costs more time and memory.
        permanents: i64 = 0
        for player in range(state.player_count):
            permanents += state.count(player, BATTLEFIELD)
        weight += permanents // _A_CROWD
    if state.count_resolutions(weight) > MOST_RESOLUTIONS_A_TURN:
        raise EndlessLoop


def resolve_top(state: State) -> None:
    count_towards_loop(state)
    item = state.top(0, STACK)
    ref = state.ref(item)
    play = state.play(item)
    assert play is not None
    ability = cast(Resolvable, play.ability)
    ctx = play.copy()
    ctx.controller = state.controller(item)

    is_still_true = not isinstance(ability, Triggered) or ability.holds(state, ctx)  # CR 608.2a
    resolves = is_still_true and drop_illegal(state, ctx, ability)
    if not resolves and play.notes.number(BESTOW):  # CR 608.3b
        cease_bestowing(state, item)
        refresh(state)
        resolves = True
    if not resolves:
        announce(state, ACTION, ctx.source, NOBODY, ctx.controller, 0, "fizzle")
    else:
        announce(state, RESOLVE, ctx.source, ref, ctx.controller)
        state.resolving = ref
        follow_instructions(state, ctx, ability)
        state.resolving = NOBODY

    if state.find(ref) == NOBODY:
        return
    if state.is_ability(item):
        state.recycle(item)
        refresh(state)
        return
    if resolves and state.traits(item).face == SECOND and _put_away_inset(state, item, ctx):
        return
    is_entering = resolves and state.has_type(item, PERMANENT_TYPES)
    destination = i64(BATTLEFIELD) if is_entering else i64(GRAVEYARD)
    if resolves and _leaves_plainly(state, item, destination):
        if is_missed(state, item):
            state.remember(item)
        move_plainly(state, item, destination, ctx.controller, FROM_RESOLUTION)
        return
    leaving = planned_move(state, item, destination)
    leaving.flags |= FROM_RESOLUTION
    if resolves:
        leaving.label = "resolved"
    leaving.player = ctx.controller
    if is_entering and state.kit(item).enchant is not None:
        leaving.host = ctx.targets[0][0]  # CR 608.3c
    move_all(state, [leaving])
    if state.find(ref) != NOBODY:  # CR 608.3e
        move_all(state, [planned_move(state, item, GRAVEYARD)])


def _leaves_plainly(state: State, spell: i64, destination: i64) -> bool:
    play = state.play(spell)
    if play is None or play.notes.number(EXILE_AFTER):
        return False
    is_changed = state.traits(spell) is not state.details(spell).base
    for active in state.lasting() if destination == BATTLEFIELD else ():
        is_changed = is_changed or state.ref(spell) in active.affected
    return not is_changed and is_plain_move(state, spell, destination)


def _put_away_inset(state: State, spell: i64, ctx: Context) -> bool:
    """Where an Adventure or an Omen goes as it resolves (CR 715.3d, 720.3d)."""
    layout = state.traits(spell).layout()
    if layout != ADVENTURE and layout != OMEN:
        return False
    leaving = planned_move(state, spell, EXILE if layout == ADVENTURE else LIBRARY)
    move_all(state, [leaving])
    if layout == OMEN:
        shuffle(state, state.owner(spell))
    elif state.find(leaving.other) != NOBODY and state.zone(spell) == EXILE:
        state.set_notes(spell, state.notes(spell).with_refs(ADVENTURER_OF, (ctx.controller,)))
    return True


def follow_instructions(state: State, ctx: Context, ability: Resolvable) -> None:
    """CR 608.2c."""
    state.note_use(ability)
    ability.effect.resolve(state, ctx)
    if ability.modal is not None:
        ctx.first_slot = len(ability.targets)
        for index in ctx.modes:
            mode = ability.modal.modes[index]
            mode.effect.resolve(state, ctx)
            ctx.first_slot += len(mode.targets)


def begin_countering(state: State, item: i64, ctx: Context) -> bool:
    """Counter it, unless that is forbidden or replaced. The caller takes it off the stack."""
    if state.zone(item) != STACK or applies(state, CANT_BE_COUNTERED, item):
        return False
    if state.is_replaced(COUNTER):
        event = Event(COUNTER, state.ref(item), ctx.source, state.controller(item), 0)
        if not survives(state, event):
            return False
    announce(state, COUNTER, state.ref(item), ctx.source, state.controller(item))
    return True


def counter(state: State, item: i64, ctx: Context, destination: i64 = GRAVEYARD) -> bool:
    """Says whether it was countered."""
    if not begin_countering(state, item, ctx):
        return False
    if state.is_ability(item):
        state.cease(item)
        refresh(state)
    else:
        move_all(state, [planned_move(state, item, destination)], ctx)
    return True


def copy_onto_stack(
    state: State,
    original: i64,
    player: i64,
    may_retarget: bool,
    values: Traits | None = None,
    target: i64 = NOBODY,
) -> i64:
    """Copy a spell or ability, or what it last was, for `player`. Returns the copy or NOBODY.

    `values` are the copy's own, if there are exceptions (CR 707.9). A `target` takes the place
    of all of the original's (CR 707.10d).
    """
    announced = state.play(original)
    if announced is None or not isinstance(announced.ability, Resolvable):
        return NOBODY
    is_unique = isinstance(announced.ability, Activated) and not announced.ability.copyable
    if is_unique or applies(state, CANT_BE_COPIED, original):
        return NOBODY
    play = announced.copy()
    play.controller = player
    play.cast_from = NOBODY
    play.mana_spent = 0
    if target != NOBODY:
        play.targets = tuple([tuple([target] * len(slot)) for slot in play.targets])
        play.notes = play.notes.with_refs(
            TARGET_HOLDERS, (target, state.controller(state.recall(target)))
        )
    if play.notes.number(EXILE_AFTER):
        play.notes = play.notes.with_number(EXILE_AFTER, 0)
    if state.is_ability(original):
        copy = state.create_ability(play)
    else:
        copy = state.create(state.card(original), player, STACK, COPY)
        state.set_base(copy, values or copiable_values(state, original))
        play.source = state.ref(copy)
        state.set_play(copy, play)  # safe to retarget: a paused step is only ever run anew
    refresh(state)
    if may_retarget:  # CR 707.10c
        choose_new_targets(state, play, copy, player)
    announce(state, ACTION, state.ref(copy), NOBODY, player, 0, "copy")
    announce_targets(state, copy, play, is_played=False)
    return copy
