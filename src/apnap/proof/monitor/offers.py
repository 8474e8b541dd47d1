"""Each action that is offered comes at a legal time, and can be carried through."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.faces import traits_of_face
from apnap.engine.rules.permits import option_of
from apnap.engine.rules.priority import use_priority
from apnap.engine.rules.triggering import EndlessLoop
from apnap.engine.state import choice as shapes
from apnap.engine.state import statics
from apnap.engine.state.choice import (
    Choice,
    Policy,
    UniformPolicy,
    card_of,
    face_in,
    index_in,
    verb_of,
)
from apnap.engine.state.keywords import FLASH
from apnap.engine.state.state import State
from apnap.engine.state.terms import HAND, INSTANT, MAIN1, MAIN2, NOBODY, STACK
from apnap.engine.state.zones import TooManyObjects
from apnap.proof.monitor.finding import Finding, named

_TRIES: Final = 200  # of random ways through an action, before it is called a dead end


def check_offers(state: State, choice: Choice) -> None:
    step = state.step()
    player = choice.player if choice.on_behalf_of == NOBODY else choice.on_behalf_of
    is_own_main = player == state.active_player() and (step == MAIN1 or step == MAIN2)
    for action in choice.values:
        if action == shapes.PASS:
            continue
        if not is_own_main or state.count(0, STACK):
            clause = _clause_against_timing(state, action)
            if clause:
                detail = f"{named(state, card_of(action))} is offered without sorcery timing"
                raise Finding("timing", clause, detail)
        if verb_of(action) != shapes.PLAY and not _can_finish(state, action):
            detail = f"a play of {named(state, card_of(action))} is offered and cannot be finished"
            raise Finding("dead end", "601.2", detail)


def _clause_against_timing(state: State, action: i64) -> str:
    verb, card = verb_of(action), card_of(action)
    if verb == shapes.PLAY:
        return "305.1"
    if verb == shapes.ACTIVATE_ABILITY:
        ability = state.traits(card).kit.activated[index_in(action)]
        is_slow = ability.sorcery_speed or ability.loyalty
        return "602.5d" if is_slow and not state.is_answered(statics.ACTIVATES_AS_INSTANT) else ""
    if verb != shapes.CAST_SPELL:
        return ""
    traits = traits_of_face(state, card, face_in(action))
    option = option_of(state, card, index_in(action))
    if traits.types & INSTANT or traits.keywords & FLASH or traits.kit.may_buy_flash:
        return ""
    if state.is_answered(statics.HAS_FLASH_TIMING) or (option is not None and option.as_instant):
        return ""
    is_by_permission = state.zone(card) != HAND or index_in(action) != shapes.NORMALLY
    return "" if is_by_permission and state.roster().rule_changes else "117.1a"


def _can_finish(state: State, action: int) -> bool:
    for attempt in range(_TRIES):
        twin = state.clone()
        policy: Policy | None = UniformPolicy(attempt)
        twin.policies = [policy] * state.player_count
        twin.choice = None
        twin.answers = [action]
        try:
            use_priority(twin)
        except (EndlessLoop, TooManyObjects):
            return True
        if action not in twin.withdrawn():
            return True
    return False
