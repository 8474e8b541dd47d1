"""Finding the abilities that function where their objects are (CR 113.6)."""

from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import LOSE_GAME
from apnap.engine.state.records import Active, Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_LOSE,
    PROTECTION,
    SHARED_QUESTION_BIT,
    SURVIVES_WITHOUT_LIFE,
    Replacement,
    RuleChange,
)
from apnap.engine.state.terms import BATTLE, BATTLEFIELD


def own_context(state: State, card: int, ability: Ability) -> Context:
    """The context of an object's own static or triggered ability."""
    ctx = Context(state.ref(card), state.controller(card), ability)
    play = state.play(card)
    if play is not None:
        ctx.x = play.x  # CR 107.3m
    return ctx


def bearers(state: State, altered: list[int]) -> list[int]:
    """The objects that have a static or triggered ability that works in their zone."""
    found = []
    card = state.first_permanent()
    while card:
        if state.traits(card).kit.roster_zones >> BATTLEFIELD & 1:
            found.append(card)
        card = state.next_permanent(card)
    for card in state.roamers():
        if _works_elsewhere(state, card):
            found.append(card)
    for card in altered:
        if _works_elsewhere(state, card) and card not in found:
            found.append(card)
    return found


def _works_elsewhere(state: State, card: int) -> bool:
    zone = state.zone(card)
    return zone != BATTLEFIELD and state.traits(card).kit.roster_zones >> zone & 1 != 0


def enlist(state: State, roster: Roster) -> None:
    """Index the triggered abilities, replacement effects and rule changes now in force."""
    for card in bearers(state, roster.altered):
        kit = state.traits(card).kit
        zone = state.zone(card)
        roster.has_open_abilities = roster.has_open_abilities or kit.is_open_to_others
        if state.has_type(card, BATTLE):
            roster.has_battles = True
            roster.is_precarious = True
        if kit.enchant is not None and not kit.enchant.filter.is_steady():
            roster.is_precarious = True
        for ability in kit.watching:
            if ability.zone_bits >> zone & 1:
                ctx = own_context(state, card, ability)
                _index(roster, Active(ability, ctx, state.timestamp(card)))
    for active in state.lasting():
        _index(roster, active)
        if active.duration.as_long_as is not None:
            roster.is_volatile = True


def _index(roster: Roster, active: Active) -> None:
    ability = active.ability
    if isinstance(ability, Triggered):
        roster.triggers.append(active)
        roster.triggering_events |= ability.kinds
    elif isinstance(ability, Replacement):
        roster.replacements.append(active)
        roster.replaced_events |= ability.kinds
        if ability.kinds >> LOSE_GAME & 1:
            roster.is_precarious = True
    elif isinstance(ability, RuleChange):
        roster.rule_changes.append(active)
        roster.answered_questions |= 1 << min(ability.question, SHARED_QUESTION_BIT)
        comes_and_goes = active.is_lasting or ability.condition is not None
        is_lifeline = ability.question == CANT_LOSE or ability.question == SURVIVES_WITHOUT_LIFE
        if is_lifeline or (ability.question == PROTECTION and comes_and_goes):
            roster.is_precarious = True
