"""Targets: which are legal, choosing them, and checking them again (CR 115, 601.2c, 608.2b)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import UNANSWERED, ask_entity, ask_number, catch_up, recorded_answer
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import emit_all
from apnap.engine.state.abilities import Resolvable, Spell, Target
from apnap.engine.state.context import TARGET_CHOOSER, Context
from apnap.engine.state.event import TARGET, Event
from apnap.engine.state.keywords import HEXPROOF, SHROUD
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BE_TARGETED, HEXPROOF_FROM, PROTECTION
from apnap.engine.state.terms import ABILITIES, BATTLEFIELD, NOBODY, PLAYERS, STACK


class TargetBudget:
    """Limits the choice of targets where they change what a spell costs."""

    def allows(self) -> bool:
        raise NotImplementedError


def entities_in(state: State, zones: i64) -> list[int]:
    """Everything in some zones, and the players and abilities if those are among them."""
    found: list[int] = []
    if zones >> PLAYERS & 1:
        for player in range(state.player_count):
            if not state.has_lost(player):
                found.append(player)
    for zone in range(STACK):
        if zones >> zone & 1:
            for player in range(state.player_count):
                card = state.first(player, zone)
                while card:
                    found.append(card)
                    card = state.after(card)
    if zones & (1 << STACK | 1 << ABILITIES):
        item = state.top(0, STACK)
        while item:
            if zones >> (ABILITIES if state.is_ability(item) else STACK) & 1:
                found.append(item)
            item = state.before(item)
    return found


def is_legal(state: State, ctx: Context, target: Target, entity: i64) -> bool:
    if not target.filter.matches(state, ctx, entity):
        return False
    zone = state.zone(entity)
    if not target.zone_bits >> (ABILITIES if state.is_ability(entity) else zone) & 1:
        return False
    if state.ref(entity) == ctx.source and isinstance(ctx.ability, Spell):
        return False  # CR 115.5
    is_shielded = zone == BATTLEFIELD or zone == PLAYERS
    is_opposed = state.controller(entity) != ctx.controller
    if is_shielded and state.has_keyword(entity, SHROUD | (HEXPROOF if is_opposed else 0)):
        return False
    if not state.roster().answered_questions:
        return True
    source = state.recall(ctx.source)
    if is_shielded and applies(state, PROTECTION, entity, source):
        return False
    if is_shielded and is_opposed and applies(state, HEXPROOF_FROM, entity, source):
        return False
    return not applies(state, CANT_BE_TARGETED, entity, source)


def candidates(state: State, ctx: Context, target: Target) -> list[int]:
    pool = entities_in(state, target.zone_bits)
    return [entity for entity in pool if is_legal(state, ctx, target, entity)]


def can_choose(state: State, ctx: Context, targets: tuple[Target, ...], start: i64 = 0) -> bool:
    """Whether `targets[start:]` can all be chosen, given those in `ctx`, which stays as it is."""
    if start == len(targets):
        return True
    target = targets[start]
    least = _least(state, ctx, target)
    if least > _most(state, ctx, target):
        return False
    if target.chooser is not None:  # any of them might be asked
        ctx.notes = ctx.notes.with_refs(TARGET_CHOOSER, tuple(target.chooser.players(state, ctx)))
    is_last = start + 1 == len(targets)
    if is_last and least == 1:
        for player in range(state.player_count if target.zone_bits >> PLAYERS & 1 else 0):
            if is_legal(state, ctx, target, player):
                return True
        for entity in entities_in(state, target.zone_bits & ~(1 << PLAYERS)):
            if is_legal(state, ctx, target, entity):
                return True
        return False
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
        ctx.targets = (*before, chosen)
        can_go_on = can_choose(state, ctx, targets, slot + 1)
        ctx.targets = before
        return can_go_on
    left = [state.ref(each) for each in candidates(state, ctx, targets[slot])]
    left = [ref for ref in left if ref not in chosen]
    for first in range(len(left) - missing + 1):
        if _can_fill(state, ctx, targets, slot, chosen + tuple(left[first : first + missing]), 0):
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
        least = _least(state, ctx, target)
        most = _most(state, ctx, target)
        chooser = _chooser(state, ctx, target)
        chosen: tuple[int, ...] = ()
        while len(chosen) < most:
            catch_up(state)
            entity = recorded_answer(state)
            if entity == UNANSWERED:
                options = _options(state, ctx, targets, slot, chosen, budget)
                entity = ask_entity(state, ctx, chooser, "target", options, len(chosen) >= least)
            if entity == NOBODY:
                break
            chosen = (*chosen, state.ref(entity))
        if len(chosen) < least:
            return False
        ctx.targets = (*ctx.targets, chosen)
        if target.divide is not None:
            _divide(state, ctx, chosen, target.divide.value(state, ctx))
    return True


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
    if slot + 1 == len(targets) and budget is None:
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
    if budget is not None:
        before = ctx.targets
        ctx.targets = (*before, chosen)
        is_allowed = budget.allows()
        ctx.targets = before
        if not is_allowed:
            return False
    return _can_fill(
        state, ctx, targets, slot, chosen, _least(state, ctx, targets[slot]) - len(chosen)
    )


def _divide(state: State, ctx: Context, chosen: tuple[int, ...], total: i64) -> None:
    """CR 601.2d."""
    shares = []
    for index in range(len(chosen)):
        others = len(chosen) - index - 1
        least = 1 if others else total
        subject = state.entity_of(chosen[index])
        share = ask_number(state, ctx, ctx.controller, "divide", least, total - others, subject)
        shares.append(share)
        total -= share
    while len(ctx.shares) < len(ctx.targets) - 1:
        ctx.shares = (*ctx.shares, ())
    ctx.shares = (*ctx.shares, tuple(shares))


def announce_targets(state: State, item: i64, play: Context) -> None:
    """Each target becomes the target once, however often it was chosen (CR 601.2c)."""
    if play.targets and state.is_heard(TARGET):
        refs = {ref: True for slot in play.targets for ref in slot}
        emit_all(state, [Event(TARGET, ref, state.ref(item), play.controller, 0) for ref in refs])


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
    if not ability.targets and ability.modal is None:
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
            refs.append(ref if is_still_legal else NOBODY)
            had_any = True
            has_any = has_any or is_still_legal
        checked.append(tuple(refs))
    ctx.first_slot = 0
    ctx.targets = tuple(checked)
    return has_any or not had_any


def choose_new_targets(state: State, ctx: Context, ability: Resolvable, chooser: i64) -> None:
    """Each target may be left as it is, legal or not, or changed to a legal one (CR 115.7d)."""
    slots = slots_of(ability, ctx.modes)
    for slot in range(min(len(slots), len(ctx.targets))):
        ctx.first_slot, target = slots[slot]
        refs = list(ctx.targets[slot])
        for place in range(len(refs)):
            others = [e for e in candidates(state, ctx, target) if state.ref(e) not in refs]
            entity = ask_entity(state, ctx, chooser, "new_target", others, True)
            if entity != NOBODY:
                refs[place] = state.ref(entity)
        ctx.targets = (*ctx.targets[:slot], tuple(refs), *ctx.targets[slot + 1 :])
    ctx.first_slot = 0
