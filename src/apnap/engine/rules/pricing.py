"""What effects make of a mana cost, and of the mana that may pay it (CR 601.2f, 609.4b)."""

from mypy_extensions import i64

from apnap.engine.rules.proposals import applies_to_play
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import MOST_OF_A_TYPE, ManaCost, in_any_mana, mana_of
from apnap.engine.state.permissions import AS_ANY_COLOR, AS_ANY_TYPE, AS_IT_IS
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    COST_CHANGE,
    INCREASING,
    MANA_COST_CHANGE,
    REDUCING,
    SPENDS_AS_ANY_COLOR,
    SPENDS_AS_ANY_TYPE,
    CostRule,
)
from apnap.engine.state.terms import COLORLESS


def price_of_mana_ability(state: State, play: Context, mana: ManaCost) -> ManaCost:
    """The total mana that a mana ability costs (CR 602.2b)."""
    price = mana
    if state.is_answered(MANA_COST_CHANGE):
        outer = state.propose(play)
        for stage in (INCREASING, REDUCING):
            price = adjusted_by_others(state, play, price, stage)
        state.propose(outer)
    return as_payable(price, freedom_of(state, play)) if price.pips else price


def adjusted_by_others(state: State, play: Context, mana: ManaCost, stage: i64) -> ManaCost:
    cost = mana
    for active in state.roster().rule_changes:
        question = active.ability.question
        if question == COST_CHANGE or question == MANA_COST_CHANGE:
            rule = active.ability
            if isinstance(rule, CostRule) and rule.stage() == stage:
                if rule.holds(state, active.ctx):
                    cost = adjusted_by(state, rule, active.ctx, play, cost)
    return cost


def adjusted_by(
    state: State, rule: CostRule, ctx: Context, play: Context, mana: ManaCost
) -> ManaCost:
    adjusted = rule.adjusted(state, ctx, play, mana)
    if adjusted.least != mana.least:
        state.note_use(rule)
    return adjusted


def freedom_of(state: State, play: Context) -> i64:
    """What mana may be spent as, for a spell, an ability or another payment (CR 609.4b)."""
    if applies_to_play(state, SPENDS_AS_ANY_TYPE, play):
        return AS_ANY_TYPE
    return AS_ANY_COLOR if applies_to_play(state, SPENDS_AS_ANY_COLOR, play) else AS_IT_IS


def is_spent_freely(state: State) -> bool:
    return state.is_answered(SPENDS_AS_ANY_COLOR) or state.is_answered(SPENDS_AS_ANY_TYPE)


def as_payable(cost: ManaCost, freedom: i64) -> ManaCost:
    if freedom == AS_IT_IS:
        return cost
    return in_any_mana(cost, mana_of(COLORLESS, MOST_OF_A_TYPE) if freedom == AS_ANY_COLOR else 0)
