"""The words that begin a clause, and those of passive abilities."""

from __future__ import annotations

from apnap.riftbound.kernel.model import Ability, Form, Speed
from apnap.riftbound.kernel.table import Scope
from apnap.riftbound.words.conditions import both
from apnap.riftbound.words.kinds import (
    Amount,
    Choice,
    Effect,
    Flag,
    Keyword,
    Number,
    Passive,
    Price,
    Rule,
    Test,
    Things,
    word,
)


@word
def keyword(_: None, name: Keyword, amount: Number = 1) -> Ability:
    return Ability(Form.KEYWORD, keyword=name, amount=amount)


@word
def spell(_: None, *effects: Effect, **slots: Choice) -> Ability:
    return Ability(Form.SPELL, effects, slots)


@word
def use(
    _: None,
    cost: Price,
    *effects: Effect,
    only: Test | None = None,
    action: Flag = False,
    reaction: Flag = False,
    **slots: Choice,
) -> Ability:
    speed = Speed.REACTION if reaction else Speed.ACTION if action else Speed.PLAIN
    return Ability(Form.ACTIVATED, effects, slots, cost, only=only, speed=speed)


@word
def when(
    _: None,
    trigger: Test,
    *effects: Effect,
    only: Test | None = None,
    cost: Price | None = None,
    may: Flag = False,
    theirs: Flag = False,
    first: Flag = False,
    **slots: Choice,
) -> Ability:
    """`only` is part of the condition (383.2.a.1). `may` and `cost` are settled at finalizing."""
    return Ability(
        Form.TRIGGERED, effects, slots, cost, trigger, only, may=may, theirs=theirs, first=first
    )


@word
def passive(_: None, *rules: Rule, only: Test | None = None) -> Ability:
    return Ability(Form.PASSIVE, rules, only=only)


@word
def instead_of_death(_: None, whose: Test, *effects: Effect) -> Ability:
    return Ability(Form.INSTEAD_OF_DEATH, effects, only=whose)


@word
def as_seen(_: None, *effects: Effect) -> Ability:
    """As its owner looks at it in their deck (370.1.b.1)."""
    return Ability(Form.AS_SEEN, effects)


@word
def extra(_: None, cost: Price) -> Ability:
    return Ability(Form.EXTRA, cost=cost)


@word
def mandatory(_: None, cost: Price) -> Ability:
    return Ability(Form.MANDATORY, cost=cost)


@word
def repeat(_: None, cost: Price) -> Ability:
    return Ability(Form.REPEAT, cost=cost)


@word
def flow(_: None, cost: Price) -> Ability:
    return Ability(Form.FLOW, cost=cost)


@word
def might_bonus(_: None, amount: Number) -> Ability:
    return Ability(Form.ATTACHED, amount=amount)


@word
def might(scope: Scope, amount: Amount, units: Things) -> Passive:
    return amount * (scope.each in units)


@word
def grant(scope: Scope, keyword: Keyword, things: Things, amount: Amount = 1) -> Passive:
    return amount * (scope.each in things)


@word
def bonus_damage(scope: Scope, amount: Amount, units: Things, yours: Flag = False) -> Passive:
    return amount * (scope.each in units and (not yours or scope.asker == scope.you))


@word
def unchoosable(scope: Scope, things: Things) -> Passive:
    """By enemy spells and abilities (757)."""
    return scope.each in things and scope.asker != scope.you


@word
def no_combat_damage(scope: Scope, units: Things) -> Passive:
    return scope.each in units


@word
def cannot_move_to_base(scope: Scope, units: Things) -> Passive:
    return scope.each in units


@word
def enter_ready(scope: Scope, *tests: Test) -> Passive:
    """Other permanents do."""
    return both(scope, *tests)


@word
def enters_ready(scope: Scope) -> Passive:
    return True


@word
def enters_exhausted(scope: Scope) -> Passive:
    return True


@word
def costs_less(scope: Scope, energy: Amount) -> Passive:
    return energy


@word
def friendly_spells_cost_less(scope: Scope, power: Amount, choosing: Things) -> Passive:
    """A spell does, if it chooses one of these that is friendly to it."""
    spell = scope.each
    friends = [each for each in scope.chosen if each.controller == spell.controller]
    return power * (spell.card.kind == "spell" and any(each in choosing for each in friends))


@word
def may_enter(scope: Scope, battlefields: Things) -> Passive:
    return any(each in battlefields for each in scope.chosen)


@word
def ambushes_enemies(scope: Scope) -> Passive:
    return True


@word
def no_units_played(scope: Scope) -> Passive:
    return scope.each is scope.source


@word
def no_scoring_before_turn(scope: Scope, turn: Number) -> Passive:
    return scope.each is scope.source and scope.state.turns_begun(scope.asker) < turn


@word
def victory_score(scope: Scope, more: Number) -> Passive:
    return more
