"""Activating mana abilities, which do not use the stack (CR 605.3)."""

from typing import cast

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_mana
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.mana_pool import add_mana, change_pool
from apnap.engine.rules.permanents import is_held_back, tap
from apnap.engine.rules.proposals import answering_for_play, applies_to_play
from apnap.engine.rules.questions import applies
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce, emit
from apnap.engine.rules.uses import count_use, uses_ever, uses_this_turn
from apnap.engine.state.abilities import Cost, ManaAbility, ManaRewrite
from apnap.engine.state.context import MANA_FOR, Context
from apnap.engine.state.event import ACTION, ACTIVATE, ADD_MANA, TAP_FOR_MANA, Event
from apnap.engine.state.permissions import ActivatesTwice
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ACTIVATES_AS_IF_HASTY,
    CANT_ACTIVATE_MANA,
    EXTRA_ACTIVATIONS,
    Replacement,
    RuleChange,
)
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, NOBODY
from apnap.engine.state.yields import Yield


def can_tap(state: State, card: i64) -> bool:
    """Whether it can pay {T} (CR 107.5)."""
    if state.is_tapped(card) or state.zone(card) != BATTLEFIELD:
        return False
    return not is_held_back(state, card) or applies(state, ACTIVATES_AS_IF_HASTY, card)


def is_met(state: State, card: i64, ability: ManaAbility) -> bool:
    """Whether its condition, if it has one, holds for the source's controller."""
    condition = ability.condition
    if condition is None:
        return True
    player = state.controller(card)
    seen = condition.glance(state, player)
    return seen > 0 or (
        seen < 0 and ability.holds(state, Context(state.ref(card), player, ability))
    )


def varying_unit(state: State, card: i64) -> i64:
    """The types of the one mana that such a source could add now, or -1 if it is not so simple."""
    kit = state.kit(card)
    if not kit.has_varying_unit:
        return -1
    ability = kit.mana[0]
    return ability.adds.types_of_one(
        state, Context(state.ref(card), state.controller(card), ability)
    )


def can_pay_besides_mana(state: State, ctx: Context, cost: Cost) -> bool:
    if cost.tap:
        source = state.find(ctx.source)
        if source == NOBODY or not can_tap(state, source):
            return False
    for part in cost.part_list:
        if not part.can_pay(state, ctx):
            return False
    return True


def pay_besides_mana(state: State, ctx: Context, cost: Cost) -> bool:
    if cost.tap:
        source = state.find(ctx.source)
        if source == NOBODY or not tap(state, source):
            return False
    for part in cost.part_list:
        if not part.can_pay(state, ctx):
            return False
        part.pay(state, ctx)
    return True


def is_usable(state: State, ctx: Context, card: i64, index: i64) -> bool:
    """Whether a mana ability can be activated, its mana cost apart."""
    ability = state.kit(card).mana[index]
    if not ability.zone_bits >> state.zone(card) & 1:
        return False
    if ability.per_turn and uses_this_turn(state, card, f"mana {index}") >= ability.per_turn:
        return False
    if ability.per_object and is_used_up(
        state, ctx, uses_ever(state, card, f"mana {index}"), ability.per_object
    ):
        return False
    if applies_to_play(state, CANT_ACTIVATE_MANA, ctx):
        return False
    return ability.holds(state, ctx) and can_pay_besides_mana(state, ctx, ability.cost)


def is_used_up(state: State, play: Context, uses: i64, limit: i64) -> bool:
    """Whether an ability has been activated as often as it can be (CR 602.5b)."""
    if uses < limit:
        return False
    is_twice = False
    for active in answering_for_play(state, EXTRA_ACTIVATIONS, play):
        if isinstance(active.ability, ActivatesTwice):
            is_twice = True
        else:
            limit += cast(RuleChange, active.ability).number(state, active.ctx)
    return uses >= limit + i64(is_twice)


def foreseen(state: State, player: i64, card: i64, mana: i64) -> list[int]:
    """What tapping a permanent for `mana` can produce once that is replaced (CR 106.12b)."""
    outcomes: list[int] = [mana]
    for active in state.roster().replacements:
        ability = cast(Replacement, active.ability)
        rewrite = ability.instead
        if isinstance(rewrite, ManaRewrite) and ability.holds(state, active.ctx):
            before = outcomes
            outcomes = []
            for each in before:
                event = Event(TAP_FOR_MANA, state.ref(card), NOBODY, player, each)
                is_replaced = ability.when.matches(state, active.ctx, event)
                outcomes += rewrite.outcomes(each) if is_replaced else [each]
    return outcomes


def are_activations_watched(state: State) -> bool:
    return state.may_trigger(ACTIVATE)


def tap_plainly(state: State, player: i64, card: i64, mana: i64) -> None:
    """The whole of "{T}: Add ...", when nothing watches."""
    tap(state, card)
    change_pool(state, player, mana, 1)


def finish_activation(state: State, ctx: Context, card: i64, index: i64, way: Yield | None) -> bool:
    """Pay the rest of a mana ability's cost and resolve it, in that `way` if a payment has one."""
    ability = state.kit(card).mana[index]
    if ability.per_turn or ability.per_object:
        count_use(state, card, f"mana {index}")
    if not pay_besides_mana(state, ctx, ability.cost):
        return False
    if ability.name or are_activations_watched(state):
        taps = 1 if ability.cost.tap else 0  # there is no item on the stack to tell that by
        announce(state, ACTIVATE, ctx.source, NOBODY, ctx.controller, taps, ability.name)
    if ability.zone_bits >> GRAVEYARD & 1:
        announce_graveyard_use(state, ctx)
    _resolve(state, ctx, ability, way)
    return True


def announce_graveyard_use(state: State, play: Context) -> None:
    """An ability that works in a graveyard was activated, perhaps from another zone (CR 113.6)."""
    row = state.recall(play.source)
    if state.ref(row) != play.source or state.last_zone(row) == GRAVEYARD:
        announce(state, ACTION, play.source, NOBODY, play.controller, 0, "activate in graveyard")


def _resolve(state: State, ctx: Context, ability: ManaAbility, way: Yield | None) -> None:
    player = ctx.controller
    mana = i64(0) if way is None else way.named
    state.note_use(ability)
    alternatives = ability.fixed or ability.adds.alternatives(state, ctx)
    if ability.adds.is_piecemeal():
        mana = ability.adds.choose(state, ctx)
        for other in ctx.notes.refs_of(MANA_FOR):
            player = other
    elif mana not in alternatives:
        mana = ask_mana(state, ctx, player, "add_mana", alternatives) if alternatives else i64(0)
    ability.adds.note_choice(ctx, mana)
    event = None
    if ability.cost.tap and mana:  # CR 106.12
        event = Event(TAP_FOR_MANA, ctx.source, NOBODY, ctx.controller, mana)
        if way is not None and state.is_replaced(TAP_FOR_MANA):
            event.under_way().mana_needed = way.mana
        mana = event.amount if survives(state, event) else i64(0)
    add_mana(state, ctx, player, mana, ability.spend_only, ability.rider)
    if ability.effect is not None:
        ability.effect.resolve(state, ctx)
    refresh(state)
    if event is not None and mana:
        emit(state, event)
    elif mana:
        announce_mana(state, ctx, player, mana)


def announce_mana(state: State, ctx: Context, player: i64, mana: i64) -> None:
    """Mana that nothing was tapped for. Whatever watches for it watches for tapping too."""
    if state.may_trigger(TAP_FOR_MANA):
        announce(state, ACTION, ctx.source, NOBODY, player, mana, ADD_MANA)
