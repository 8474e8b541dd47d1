"""Finding the abilities that function where their objects are (CR 113.6)."""

from typing import cast

from mypy_extensions import i64

from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import LOSE_GAME, STATE
from apnap.engine.state.inputs import LEAVING, ZONES
from apnap.engine.state.perpetual import Perpetual
from apnap.engine.state.records import Active
from apnap.engine.state.roster import Bearer, Roster
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ACTIVATES_AS_INSTANT,
    ACTIVATES_FREE,
    CANT_ATTACH,
    CANT_LOSE,
    COST_CHANGE,
    HAS_FLASH_TIMING,
    LETHAL_BY_POWER,
    MANA_COST_CHANGE,
    MAY_LOOK_AT,
    MAY_PLAY,
    PROTECTION,
    SPELLS_HAVE,
    SPENDS_AS_ANY_COLOR,
    SPENDS_AS_ANY_TYPE,
    SURVIVES_WITHOUT_LIFE,
    CostRule,
    Replacement,
    RuleChange,
)
from apnap.engine.state.terms import BATTLE, BATTLEFIELD, NOBODY


def own_context(state: State, card: i64, ability: Ability) -> Context:
    """The context of an object's own static or triggered ability."""
    ctx = Context(state.ref(card), state.controller(card), ability)
    ctx.x = _x_of(state, card)
    return ctx


def _x_of(state: State, card: i64) -> i64:
    """CR 107.3m."""
    play = state.play(card)
    return i64(0) if play is None else play.x


def bearers(state: State, altered: list[int]) -> list[Bearer]:
    """The objects that have a static or triggered ability that works in their zone."""
    found: list[Bearer] = []
    for player in range(state.player_count):
        card = state.bearer_from(state.first(player, BATTLEFIELD))
        while card:
            found.append(_bearer(state, card))
            card = state.bearer_from(state.after(card))
    roamers = state.roamers()
    for card in roamers:
        if _works_elsewhere(state, card):
            found.append(_bearer(state, card))
    for card in altered:
        if _works_elsewhere(state, card) and _bearer(state, card) not in found:
            found.append(_bearer(state, card))
    return found


def _works_elsewhere(state: State, card: i64) -> bool:
    zone = state.zone(card)
    return zone != BATTLEFIELD and state.kit(card).roster_zones >> zone & 1 != 0


def _bearer(state: State, card: i64) -> Bearer:
    """An object has two places in the cache: for its own abilities, and for what layers leave."""
    kit = state.kit(card)
    place = 2 * card + (0 if kit is state.details(card).base.kit else 1)
    cache = state.bearers
    if place >= len(cache):
        cache.extend([None] * (2 * state.entity_count() - len(cache)))
    ref = state.ref(card)
    controller = state.controller(card)
    timestamp = state.timestamp(card)
    x = _x_of(state, card)
    zone = state.zone(card)
    bearer = cache[place]
    if bearer is not None and bearer.kit is kit and bearer.ref == ref and bearer.zone == zone:
        if bearer.controller == controller and bearer.timestamp == timestamp and bearer.x == x:
            return bearer
    bearer = cache[place] = Bearer(ref, zone, controller, timestamp, x, kit)
    for static in kit.continuous:
        if static.zone_bits >> zone & 1:
            since = static.since if isinstance(static, Perpetual) else timestamp
            bearer.add_continuous(Active(static, own_context(state, card, static), since))
    for ability in kit.watching:
        if ability.zone_bits >> zone & 1:
            bearer.add_watching(Active(ability, own_context(state, card, ability), timestamp))
    return bearer


def enlist(state: State, roster: Roster, found: list[Bearer]) -> None:
    """Index the triggered abilities, replacement effects and rule changes now in force."""
    for bearer in found:
        kit = bearer.kit
        if kit.is_open_to_others:
            roster.has_open_abilities = True
        if state.has_type(state.entity_of(bearer.ref), BATTLE):
            roster.has_battles = True
            roster.is_precarious = True
        if kit.enchant is not None and kit.enchant.inputs:
            roster.is_precarious = True
        for active in bearer.watching:
            _index(roster, active)
    for active in state.lasting():
        if len(active.changes) == 0:
            _index(roster, active)
        note_duration(state, roster, active)
    roster.widens_options = (
        roster.widens_options or roster.has_open_abilities or roster.watches_mana()
    )
    is_looking = roster.answers(MAY_LOOK_AT) or roster.answers(MAY_PLAY)
    has_state_trigger = roster.triggering_events >> STATE & 1 != 0
    roster.is_restless = roster.is_precarious or is_looking or has_state_trigger


def note_duration(state: State, roster: Roster, active: Active) -> None:
    duration = active.duration
    roster.add_duration_inputs(duration.inputs)
    for ref in active.affected:  # it ends when they have all gone
        is_permanent = state.zone(state.entity_of(ref)) == BATTLEFIELD
        roster.add_duration_inputs(i64(LEAVING) if is_permanent else i64(ZONES))
    roster.has_conditions = roster.has_conditions or duration.as_long_as is not None
    roster.endings |= 1 << duration.ending


def _index(roster: Roster, active: Active) -> None:
    ability = active.ability
    if isinstance(ability, Triggered):
        roster.add_trigger(active, ability)
    elif isinstance(ability, Replacement):
        roster.add_replacement(active, ability.kinds, ability.facets)
        if ability.kinds >> LOSE_GAME & 1:
            roster.is_precarious = True
    elif ability.question != NOBODY:
        question = ability.question
        inputs = cast(RuleChange, ability).inputs
        roster.add_rule_change(active, question)
        roster.rule_inputs |= inputs
        if _widens_options(question):
            roster.widens_options = True
        if question == COST_CHANGE or question == MANA_COST_CHANGE:
            roster.cost_stages |= 1 << cast(CostRule, ability).stage()
        if (
            question == CANT_LOSE
            or question == SURVIVES_WITHOUT_LIFE
            or question == CANT_ATTACH
            or question == LETHAL_BY_POWER
            or (question == PROTECTION and (active.is_lasting or inputs))
        ):
            roster.is_precarious = True


def _widens_options(question: i64) -> bool:
    return question in (
        HAS_FLASH_TIMING,
        MAY_PLAY,
        COST_CHANGE,
        SPENDS_AS_ANY_COLOR,
        SPENDS_AS_ANY_TYPE,
        ACTIVATES_AS_INSTANT,
        ACTIVATES_FREE,
        SPELLS_HAVE,
    )
