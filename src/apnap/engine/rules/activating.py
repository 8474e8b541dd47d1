"""Activating abilities (CR 602, 605.3, 606)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.announcing import (
    can_announce,
    carry_through,
    choose_all_targets,
    choose_modes,
    choose_x,
    is_foregone,
    is_plainly_affordable,
)
from apnap.engine.rules.asking import ask_listed, ask_number, ask_yes_no
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.costs import Bill
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.mana_abilities import (
    announce_graveyard_use,
    can_pay_besides_mana,
    can_tap,
    finish_activation,
    is_usable,
    is_used_up,
)
from apnap.engine.rules.mana_sources import is_mana_ruled
from apnap.engine.rules.proposals import answering_for_play, applies_to_play
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import applies
from apnap.engine.rules.targeting import (
    HAS_TARGETS,
    NO_TARGET,
    announce_targets,
    can_choose,
    glance_at_targets,
)
from apnap.engine.rules.triggering import announce
from apnap.engine.rules.uses import count_use, uses_ever, uses_this_turn
from apnap.engine.state.abilities import NO_COST, Activated, Cost
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTIVATE
from apnap.engine.state.permissions import ActivationCostRule, CostInstead
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ACTIVATES_AS_INSTANT,
    ACTIVATES_FREE,
    CANT_ACTIVATE,
    COST_CHANGE,
)
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, NOBODY

_LOYALTY_ABILITY: Final = "loyalty ability"


def can_activate(state: State, player: i64, card: i64, index: i64, purse: Purse) -> bool:
    """Whether it could be carried through. Timing and zone are the caller's to check."""
    ability = state.kit(card).activated[index]
    targets = glance_at_targets(state, player, ability)
    if targets == NO_TARGET:
        return False
    if targets == HAS_TARGETS and ability.is_unconditional and purse.is_as_printed:
        is_free = state.controller(card) == player and not state.is_answered(CANT_ACTIVATE)
        tapped = card if ability.cost.tap else i64(NOBODY)
        if is_free and purse.surely_pays(ability.cost.mana_cost, None, tapped):
            return tapped == NOBODY or can_tap(state, card)
    if ability.activators is None:
        if state.controller(card) != player:
            return False  # CR 602.2
    else:
        owners_view = Context(state.ref(card), state.controller(card), ability)
        if not ability.activators.matches(state, owners_view, player):
            return False
    play = Context(state.ref(card), player, ability)
    if ability.loyalty and is_used_up(
        state, play, uses_this_turn(state, card, _LOYALTY_ABILITY), 1
    ):
        return False  # CR 606.3
    if ability.per_turn:
        if is_used_up(
            state, play, uses_this_turn(state, card, f"ability {index}"), ability.per_turn
        ):
            return False
    if ability.per_object:
        if is_used_up(state, play, uses_ever(state, card, f"ability {index}"), ability.per_object):
            return False
    is_forbidden = not ability.special and applies(state, CANT_ACTIVATE, card, player)
    if is_forbidden or not ability.holds(state, play):
        return False
    cost = ability.cost
    if ability.modal is None and is_plainly_affordable(state, play, cost, purse):
        if can_choose(state, play, ability.targets):
            return True
        if cost.is_plain:
            return False
    elif cost.is_simple and purse.is_as_printed and not can_pay_besides_mana(state, play, cost):
        return False
    if state.is_answered(ACTIVATES_FREE) and _other_costs(state, play, ability, purse):
        return True
    return can_announce(state, play, ability, _bill_for(state, play, cost), purse)


def _bill_for(state: State, play: Context, cost: Cost) -> Bill:
    if state.is_answered(COST_CHANGE):
        for active in state.roster().rule_changes:
            rule = active.ability
            if isinstance(rule, ActivationCostRule) and rule.holds(state, active.ctx):
                cost = rule.added_to(state, active.ctx, play, cost)
    return Bill(state, play, cost)


def _other_costs(state: State, play: Context, ability: Activated, purse: Purse) -> list[Cost]:
    """The alternatives to its cost that could be paid (CR 118.9)."""
    costs: list[Cost] = []
    for active in answering_for_play(state, ACTIVATES_FREE, play):
        rule = active.ability
        cost = rule.cost if isinstance(rule, CostInstead) else NO_COST
        if cost not in costs and can_announce(
            state, play, ability, _bill_for(state, play, cost), purse
        ):
            costs.append(cost)
    return costs


def _chosen_cost(state: State, play: Context, ability: Activated) -> Cost:
    if not state.is_answered(ACTIVATES_FREE):
        return ability.cost
    purse = Purse(state, play.controller)
    costs = _other_costs(state, play, ability, purse)
    if not costs or can_announce(state, play, ability, _bill_for(state, play, ability.cost), purse):
        costs.append(ability.cost)
    if len(costs) == 2 and costs[0] is NO_COST and costs[1] is ability.cost:
        return NO_COST if ask_yes_no(state, play, play.controller, "free") else ability.cost
    if len(costs) == 1:
        return costs[0]
    return costs[ask_listed(state, play, play.controller, "which_cost", list(costs))]


def is_quickened(state: State, player: i64, card: i64, ability: Activated) -> bool:
    """Whether an effect lets it be activated at instant speed, though it says otherwise."""
    if not state.is_answered(ACTIVATES_AS_INSTANT):
        return False
    return applies_to_play(state, ACTIVATES_AS_INSTANT, Context(state.ref(card), player, ability))


def activate(state: State, player: i64, card: i64, index: i64) -> bool:
    """Says whether it was activated. If not, the game is as it was (CR 733.1)."""
    ability = state.kit(card).activated[index]
    is_usual = state.zone(card) == BATTLEFIELD and not ability.is_limited and not ability.special
    if is_usual and is_foregone(state, player, card, ability, ability.cost):
        play = Context(state.ref(card), player, ability)
        carry_through(state, play, ability, ability.cost)
        _become_activated(state, play, ability)
        return True
    attempt = Attempt(state)
    return attempt.finish(_announce_and_pay(state, player, card, index))


def _announce_and_pay(state: State, player: i64, card: i64, index: i64) -> bool:
    ability = state.kit(card).activated[index]
    if state.zone(card) != BATTLEFIELD and not ability.special:
        state.set_seen_by(card, state.every_seat())  # CR 602.2a
    play = Context(state.ref(card), player, ability)
    bill = _bill_for(state, play, _chosen_cost(state, play, ability))
    if not choose_modes(state, play, ability, bill) or not choose_x(state, play, ability, bill):
        return False
    if not choose_all_targets(state, play, ability, bill):
        return False
    if ability.loyalty:
        count_use(state, card, _LOYALTY_ABILITY)
    if ability.per_turn or ability.per_object:
        count_use(state, card, f"ability {index}")
    if not bill.pay():
        return False
    if ability.special:
        state.note_use(ability)
        ability.effect.resolve(state, play)
        refresh(state)
    else:
        _become_activated(state, play, ability)
    return True


def _become_activated(state: State, play: Context, ability: Activated) -> None:
    name = "loyalty" if ability.loyalty else ability.name
    item = state.create_ability(play)
    refresh(state)
    announce(state, ACTIVATE, play.source, state.ref(item), play.controller, play.x, name)
    if ability.zone_bits >> GRAVEYARD & 1:
        announce_graveyard_use(state, play)
    announce_targets(state, item, play)


def can_activate_mana(state: State, player: i64, card: i64, index: i64, purse: Purse) -> bool:
    ability = state.kit(card).mana[index]
    if ability.is_plain and purse.is_as_printed and not is_mana_ruled(state):
        return ability.zone_bits >> BATTLEFIELD & 1 != 0 and can_tap(state, card)
    play = Context(state.ref(card), player, ability)
    if not is_usable(state, play, card, index):
        return False
    if not is_mana_ruled(state) and is_plainly_affordable(state, play, ability.cost, purse):
        return True
    play.x = ability.cost.least_x
    return Bill(state, play, ability.cost).is_affordable(purse)


def activate_mana(state: State, player: i64, card: i64, index: i64) -> bool:
    """Activate a mana ability at priority, with no payment in view."""
    ability = state.kit(card).mana[index]
    if ability.is_plain and state.zone(card) == BATTLEFIELD and not is_mana_ruled(state):
        return finish_activation(
            state, Context(state.ref(card), player, ability), card, index, None
        )
    attempt = Attempt(state)
    if state.zone(card) != BATTLEFIELD:
        state.set_seen_by(card, state.every_seat())
    play = Context(state.ref(card), player, ability)
    bill = Bill(state, play, ability.cost)
    largest = bill.largest_x(Purse(state, player))
    if largest >= 0:
        play.x = ask_number(state, play, player, "x", bill.least_x(), largest)
    return attempt.finish(bill.pay_in_mana() and finish_activation(state, play, card, index, None))
