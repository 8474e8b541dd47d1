"""Targets: which are legal, choosing them, and checking them again (CR 115, 601.2c, 608.2b)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.asking import (
    UNANSWERED,
    ask,
    ask_entity,
    ask_number,
    catch_up,
    question,
    recorded_answer,
    sampled,
)
from apnap.engine.rules.finding import first_admitted, next_match
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import emit_all
from apnap.engine.rules.twins import Twins
from apnap.engine.state.abilities import Resolvable, Spell, Target, Triggered
from apnap.engine.state.choice import ENTITIES
from apnap.engine.state.context import TARGET_CHOOSER, TARGET_HOLDERS, Context
from apnap.engine.state.event import TARGET, Event
from apnap.engine.state.keywords import HEXPROOF, SHROUD
from apnap.engine.state.sieve import is_on_side
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_BE_TARGETED,
    HEXPROOF_FROM,
    IGNORES_HEXPROOF,
    IGNORES_SHROUD,
    MUST_BE_TARGETED,
    PROTECTION,
)
from apnap.engine.state.terms import (
    ABILITIES,
    BATTLEFIELD,
    GRAVEYARD,
    NOBODY,
    PLAYERS,
    STACK,
    with_last,
)

# What a glance can tell of whether targets can be chosen.
NO_TARGET: Final = 0
HAS_TARGETS: Final = 1
UNCLEAR: Final = 2

_IN_PLAIN_SIGHT: Final = 1 << PLAYERS | 1 << BATTLEFIELD | 1 << STACK | 1 << ABILITIES


class TargetBudget:
    """Limits the choice of targets where they change what a spell costs."""

    def allows(self) -> bool:
        raise NotImplementedError


def is_legal(state: State, ctx: Context, target: Target, entity: i64) -> bool:
    if (
        not target.zone_bits >> (i64(ABILITIES) if state.is_ability(entity) else state.zone(entity))
        & 1
    ):
        return False
    return target.sieve.passes(state, ctx, entity) and _is_exposed(state, ctx, entity)


def _is_exposed(state: State, ctx: Context, entity: i64) -> bool:
    """Whether nothing keeps it from being a target of this spell or ability."""
    zone = state.zone(entity)
    if state.ref(entity) == ctx.source and isinstance(ctx.ability, Spell):
        return False  # CR 115.5
    is_shielded = zone == BATTLEFIELD or zone == PLAYERS
    is_opposed = state.controller(entity) != ctx.controller
    if is_shielded and state.has_keyword(entity, SHROUD | (HEXPROOF if is_opposed else 0)):
        if not _is_open_anyway(state, entity, ctx.controller):
            return False
    if not _may_be_barred(state):
        return True
    is_opposed = is_opposed and not applies(state, IGNORES_HEXPROOF, entity, ctx.controller)
    source = state.recall(ctx.source)
    outer = state.propose(ctx)
    is_barred = (
        (is_shielded and applies(state, PROTECTION, entity, source))
        or (is_shielded and is_opposed and applies(state, HEXPROOF_FROM, entity, source))
        or applies(state, CANT_BE_TARGETED, entity, source)
    )
    state.propose(outer)
    return not is_barred


def _is_open_anyway(state: State, entity: i64, player: i64) -> bool:
    """Whether a player may target it as though it had neither shroud nor hexproof (CR 609.4)."""
    if state.has_keyword(entity, SHROUD) and not applies(state, IGNORES_SHROUD, entity, player):
        return False
    is_hexproof = state.has_keyword(entity, HEXPROOF) and state.controller(entity) != player
    return not is_hexproof or applies(state, IGNORES_HEXPROOF, entity, player)


def _may_be_barred(state: State) -> bool:
    return (
        state.is_answered(PROTECTION)
        or state.is_answered(HEXPROOF_FROM)
        or state.is_answered(CANT_BE_TARGETED)
    )


def glance_at_targets(state: State, you: i64, ability: Resolvable) -> i64:
    """Settles most cases of `can_choose` by the sieve alone, before any play is proposed."""
    target = ability.only_target
    if target is None:
        return i64(HAS_TARGETS) if ability.is_unaimed else i64(UNCLEAR)
    zones = target.zone_bits
    if not target.is_single or zones & ~_IN_PLAIN_SIGHT:
        return UNCLEAR
    sieve = target.sieve
    found: i64 = NOBODY
    for player in range(state.player_count):
        if zones >> PLAYERS & 1 and not state.has_lost(player) and sieve.admits(state, you, player):
            found = player
        elif zones >> BATTLEFIELD & 1 and is_on_side(sieve.controller, you, player):
            found = first_admitted(state, you, sieve, state.first(player, BATTLEFIELD)) or i64(
                NOBODY
            )
        if found != NOBODY:
            is_shielded = state.has_keyword(found, SHROUD | HEXPROOF) or _may_be_barred(state)
            return i64(UNCLEAR) if is_shielded or len(sieve.rest) else i64(HAS_TARGETS)
    may_be_on_stack = zones & (1 << STACK | 1 << ABILITIES) and state.count(0, STACK)
    return i64(UNCLEAR) if may_be_on_stack else i64(NO_TARGET)


def fits_group(state: State, ctx: Context, target: Target, refs: tuple[int, ...]) -> bool:
    group = target.together
    return group is None or group.allows(state, ctx, [state.recall(ref) for ref in refs])


def pin_controllers(state: State, ctx: Context, target: Target, refs: tuple[int, ...]) -> None:
    if target.together is not None and target.together.pins_controllers():
        pairs = ctx.notes.refs_of(TARGET_HOLDERS)
        for ref in refs:
            pairs = (ref, state.controller(state.recall(ref)), *pairs)
        ctx.notes = ctx.notes.with_refs(TARGET_HOLDERS, pairs)


def _still_fits(state: State, ctx: Context, target: Target, slot: i64, entity: i64) -> bool:
    if target.together is None:
        return True
    if not target.together.pins_controllers():
        return fits_group(state, ctx, target, ctx.targets[slot])
    pairs = ctx.notes.refs_of(TARGET_HOLDERS)
    return pairs[pairs.index(state.ref(entity)) + 1] == state.controller(entity)


def candidates(state: State, ctx: Context, target: Target) -> list[int]:
    found: list[int] = []
    entity = next_candidate(state, ctx, target, NOBODY)
    while entity != NOBODY:
        found.append(entity)
        entity = next_candidate(state, ctx, target, entity)
    return found


def next_candidate(state: State, ctx: Context, target: Target, entity: i64) -> i64:
    while True:
        entity = next_match(state, ctx, target.sieve, target.zone_bits, entity)
        if entity == NOBODY or _is_exposed(state, ctx, entity):
            return entity


def can_choose(state: State, ctx: Context, targets: tuple[Target, ...], start: i64 = 0) -> bool:
    """Whether `targets[start:]` can all be chosen, given those in `ctx`, which stays as it is."""
    if start == len(targets):
        return True
    target = targets[start]
    is_last = start + 1 == len(targets)
    if is_last and target.is_single:
        return next_candidate(state, ctx, target, NOBODY) != NOBODY
    least = _least(state, ctx, target)
    if least > _most(state, ctx, target):
        return False
    if target.chooser is not None:  # any of them might be asked
        ctx.notes = ctx.notes.with_refs(TARGET_CHOOSER, tuple(target.chooser.players(state, ctx)))
    if is_last and least == 0:
        return True
    if is_last and least == 1 and target.together is None:
        return next_candidate(state, ctx, target, NOBODY) != NOBODY
    return _can_fill(state, ctx, targets, start, (), least)


def _can_fill(
    state: State,
    ctx: Context,
    targets: tuple[Target, ...],
    slot: i64,
    chosen: tuple[int, ...],
    missing: i64,
) -> bool:
    """Whether `missing` more can join `chosen` in this slot, leaving the later ones fillable."""
    before = ctx.targets
    if missing <= 0:
        ctx.targets = with_last(before, chosen)
        can_go_on = can_choose(state, ctx, targets, slot + 1)
        ctx.targets = before
        return can_go_on
    left = [state.ref(each) for each in candidates(state, ctx, targets[slot])]
    left = [ref for ref in left if ref not in chosen]
    if targets[slot].together is not None:
        return _can_fill_group(state, ctx, targets, slot, chosen, missing, left)
    for first in range(len(left) - missing + 1):
        if _can_fill(state, ctx, targets, slot, chosen + tuple(left[first : first + missing]), 0):
            return True
    return False


def _can_fill_group(
    state: State,
    ctx: Context,
    targets: tuple[Target, ...],
    slot: i64,
    chosen: tuple[int, ...],
    missing: i64,
    left: list[int],
) -> bool:
    """Any part of a group is one, so what does not fit `chosen` need not be tried again."""
    if missing <= 0:
        return _can_fill(state, ctx, targets, slot, chosen, 0)
    fitting = [ref for ref in left if fits_group(state, ctx, targets[slot], (*chosen, ref))]
    for index in range(len(fitting) - missing + 1):
        larger = (*chosen, fitting[index])
        if _can_fill_group(state, ctx, targets, slot, larger, missing - 1, fitting[index + 1 :]):
            return True
    return False


def _least(state: State, ctx: Context, target: Target) -> i64:
    return max(target.least.value(state, ctx), 0)


def _most(state: State, ctx: Context, target: Target) -> i64:
    most = target.most.value(state, ctx)
    if target.divide is not None:  # each gets at least one
        most = min(most, target.divide.value(state, ctx))
    return max(most, 0)


def choose_targets(
    state: State, ctx: Context, targets: tuple[Target, ...], budget: TargetBudget | None
) -> bool:
    """Add one slot to `ctx.targets` for each of `targets`. Says whether that was possible."""
    for slot in range(len(targets)):
        target = targets[slot]
        if target.is_single and slot + 1 == len(targets) and budget is None:
            if not state.is_answered(MUST_BE_TARGETED):
                return _choose_the_last(state, ctx, target)
        least = _least(state, ctx, target)
        most = _most(state, ctx, target)
        chooser = _chooser(state, ctx, target)
        chosen: tuple[int, ...] = ()
        while target.at_random and len(chosen) < most:
            options = _options(state, ctx, targets, slot, chosen, budget)
            if not options:
                break
            chosen = with_last(chosen, state.ref(options[state.random_below(len(options))]))
        while len(chosen) < most and not target.at_random:
            catch_up(state)
            entity = recorded_answer(state)
            if entity == UNANSWERED:
                options = _options(state, ctx, targets, slot, chosen, budget)
                may_stop = len(chosen) >= least
                if state.is_answered(MUST_BE_TARGETED) and not isinstance(ctx.ability, Triggered):
                    due = _demanded(state, ctx, options, chosen)
                    may_stop = may_stop and not due
                    options = due if due and len(chosen) + 1 == most else options
                entity = ask_entity(state, ctx, chooser, "target", options, may_stop)
            if entity == NOBODY:
                break
            chosen = with_last(chosen, state.ref(entity))
        if len(chosen) < least:
            return False
        ctx.targets = with_last(ctx.targets, chosen)
        pin_controllers(state, ctx, target, chosen)
        if target.divide is not None:
            _divide(state, ctx, chosen, target.divide.value(state, ctx), target.divide_less)
    return True


def _choose_the_last(state: State, ctx: Context, target: Target) -> bool:
    """The usual case: one target, on which nothing else depends."""
    catch_up(state)
    entity = recorded_answer(state)
    if entity == UNANSWERED:
        twins = Twins(state, ctx)
        options: list[int] = []
        entity = next_candidate(state, ctx, target, NOBODY)
        while entity != NOBODY:
            if state.is_player(entity) or not twins.repeats(entity, options):
                options.append(entity)
            entity = next_candidate(state, ctx, target, entity)
        options = options or [NOBODY]
        entity = sampled(state, ctx.controller, options)
        if entity == UNANSWERED:
            entity = ask(state, question(ctx, ctx.controller, "target", ENTITIES, options))
    if entity != NOBODY:
        chosen: tuple[int, ...] = (state.ref(entity),)
        ctx.targets = with_last(ctx.targets, chosen)
    return entity != NOBODY


def _demanded(state: State, ctx: Context, options: list[int], chosen: tuple[int, ...]) -> list[int]:
    """The options of which one must be a target, if this is the last slot that can (CR 601.2c)."""
    earlier = [state.recall(ref) for slot in (*ctx.targets, chosen) for ref in slot]
    ability = ctx.ability
    if not isinstance(ability, Resolvable) or _must_be_targeted(state, ctx, earlier):
        return []
    for _, later in slots_of(ability, ctx.modes)[len(ctx.targets) + 1 :]:
        if _most(state, ctx, later) and _must_be_targeted(
            state, ctx, candidates(state, ctx, later)
        ):
            return []
    return _must_be_targeted(state, ctx, options)


def _must_be_targeted(state: State, ctx: Context, entities: list[int]) -> list[int]:
    source = state.recall(ctx.source)
    outer = state.propose(ctx)
    found = [entity for entity in entities if applies(state, MUST_BE_TARGETED, entity, source)]
    state.propose(outer)
    return found


def _options(
    state: State,
    ctx: Context,
    targets: tuple[Target, ...],
    slot: i64,
    chosen: tuple[int, ...],
    budget: TargetBudget | None,
) -> list[int]:
    options = candidates(state, ctx, targets[slot])
    if chosen:
        options = [entity for entity in options if state.ref(entity) not in chosen]
    if slot + 1 == len(targets) and budget is None and targets[slot].together is None:
        return options
    return [
        entity
        for entity in options
        if _is_viable(state, ctx, targets, slot, (*chosen, state.ref(entity)), budget)
    ]


def _chooser(state: State, ctx: Context, target: Target) -> i64:
    if target.chooser is None:
        return ctx.controller
    able = []
    for player in target.chooser.players(state, ctx):
        ctx.notes = ctx.notes.with_refs(TARGET_CHOOSER, (player,))
        if len(candidates(state, ctx, target)) >= _least(state, ctx, target):
            able.append(player)
    chooser = ask_entity(state, ctx, ctx.controller, "player", able)
    if chooser == NOBODY:
        return ctx.controller
    ctx.notes = ctx.notes.with_refs(TARGET_CHOOSER, (chooser,))
    return chooser


def _is_viable(
    state: State,
    ctx: Context,
    targets: tuple[Target, ...],
    slot: i64,
    chosen: tuple[int, ...],
    budget: TargetBudget | None,
) -> bool:
    if not fits_group(state, ctx, targets[slot], chosen):
        return False
    if budget is not None:
        before = ctx.targets
        ctx.targets = with_last(before, chosen)
        is_allowed = budget.allows()
        ctx.targets = before
        if not is_allowed:
            return False
    return _can_fill(
        state, ctx, targets, slot, chosen, _least(state, ctx, targets[slot]) - len(chosen)
    )


def _divide(state: State, ctx: Context, chosen: tuple[int, ...], total: i64, up_to: bool) -> None:
    """CR 601.2d."""
    shares = []
    for index in range(len(chosen)):
        others = len(chosen) - index - 1
        least = i64(1) if others or up_to else total
        subject = state.entity_of(chosen[index])
        share = ask_number(state, ctx, ctx.controller, "divide", least, total - others, subject)
        shares.append(share)
        total -= share
    while len(ctx.shares) < len(ctx.targets) - 1:
        ctx.shares = (*ctx.shares, ())
    ctx.shares = (*ctx.shares, tuple(shares))


def announce_targets(state: State, item: i64, play: Context, is_played: bool = True) -> None:
    """Each target becomes the target once, however often it was chosen (CR 601.2c)."""
    if play.targets and state.is_heard(TARGET):
        refs = {ref: True for slot in play.targets for ref in slot}
        events = [Event(TARGET, ref, state.ref(item), play.controller, 0) for ref in refs]
        for event in events if is_played else []:
            event.amount = 1 if _is_a_crime(state, event.player, event.card) else 0
        emit_all(state, events)


def _is_a_crime(state: State, player: i64, target: i64) -> bool:
    """CR 700.13."""
    entity = state.recall(target)
    if state.is_player(entity):
        return entity != player
    zone = state.last_zone(entity)
    if zone == GRAVEYARD:
        return state.owner(entity) != player
    return (zone == BATTLEFIELD or zone == STACK) and state.controller(entity) != player


def slots_of(ability: Resolvable, modes: tuple[int, ...]) -> list[tuple[int, Target]]:
    """Each slot's target, with the first slot of the mode that it belongs to."""
    slots = [(0, target) for target in ability.targets]
    if ability.modal is not None:
        for mode in modes:
            first = len(slots)
            slots += [(first, target) for target in ability.modal.modes[mode].targets]
    return slots


def drop_illegal(state: State, ctx: Context, ability: Resolvable) -> bool:
    """Blank the targets that have become illegal. False if all have (CR 608.2b)."""
    if ability.modal is None and _are_all_legal(state, ctx, ability.targets):
        return True
    had_any = False
    has_any = False
    checked = []
    slots = slots_of(ability, ctx.modes)
    for slot in range(len(slots)):
        ctx.first_slot, target = slots[slot]
        refs = []
        for ref in ctx.targets[slot]:
            entity = state.find(ref)
            is_still_legal = entity != NOBODY and is_legal(state, ctx, target, entity)
            is_still_legal = is_still_legal and _still_fits(state, ctx, target, slot, entity)
            refs.append(ref if is_still_legal else NOBODY)
            had_any = True
            has_any = has_any or is_still_legal or target.resolves_anyway
        checked.append(tuple(refs))
    ctx.first_slot = 0
    ctx.targets = tuple(checked)
    return has_any or not had_any


def _are_all_legal(state: State, ctx: Context, targets: tuple[Target, ...]) -> bool:
    if len(targets) == 0:
        return True
    if len(ctx.targets) != len(targets):
        return False
    for slot in range(len(targets)):
        target = targets[slot]
        for ref in ctx.targets[slot]:
            entity = state.find(ref)
            if entity == NOBODY or target.together is not None:
                return False
            if not is_legal(state, ctx, target, entity):
                return False
    return True
