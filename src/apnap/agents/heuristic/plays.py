"""What to do with priority."""

from typing import Final

from mypy_extensions import i64

from apnap.agents.heuristic import reading as deeds
from apnap.agents.heuristic.appraising import WINS, score_target, worth
from apnap.agents.heuristic.reading import Aim, aim_of_aura, purpose_of
from apnap.engine.mechanics.cost_parts import PayLife, PayWith
from apnap.engine.mechanics.measures import mana_value
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.rules.mana_sources import hand_colors
from apnap.engine.rules.surveying import means_of
from apnap.engine.rules.targeting import next_candidate
from apnap.engine.state.abilities import Cost, Resolvable, Spell, Target
from apnap.engine.state.choice import (
    ACTIVATE_ABILITY,
    CAST_SPELL,
    PLAY,
    card_of,
    index_in,
    verb_of,
)
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    END,
    HAND,
    LAND,
    LARGEST_NUMBER,
    LEGENDARY,
    LIBRARY,
    MAIN2,
    NOBODY,
    PERMANENT_TYPES,
    STACK,
    count_bits,
)
from apnap.engine.state.words import Effect

_LAND_FIRST: Final = 500
_WORTH_A_CARD: Final = 3
_FULL_HAND: Final = 6
_SPARE_LIFE: Final = 10
_THIN_LIBRARY: Final = 6


def waits_for_own_play(state: State, player: i64) -> bool:
    top = state.top(0, STACK)
    return top != 0 and state.controller(top) == player


def score_action(state: State, player: i64, action: i64) -> i64:
    """Above 0 if it is better than passing."""
    if waits_for_own_play(state, player):
        return 0
    verb = verb_of(action)
    if verb == PLAY:
        return _LAND_FIRST + _score_land(state, player, card_of(action))
    if verb == CAST_SPELL:
        return _score_spell(state, player, card_of(action))
    if verb == ACTIVATE_ABILITY:
        return _score_ability(state, player, card_of(action), index_in(action))
    return 0


def _score_land(state: State, player: i64, land: i64) -> i64:
    wanted = hand_colors(state, player)
    have: i64 = 0
    card = state.first(player, BATTLEFIELD)
    while card:
        have |= state.kit(card).mana_types
        card = state.after(card)
    kit = state.traits(land).kit
    new_colors = count_bits(kit.mana_types & wanted & ~have)
    return 4 * new_colors + count_bits(kit.mana_types & wanted) - 2 * len(kit.own_replacements)


def _is_a_quiet_moment(state: State, player: i64) -> bool:
    """Whether mana that is not spent now will be wasted."""
    if state.active_player() == player:
        return state.step() == MAIN2 and state.count(0, STACK) == 0
    return state.step() == END


def _plan(state: State, player: i64, card: i64, ability: Resolvable, cost: Cost | None) -> Context:
    ctx = Context(state.ref(card), player, ability)
    if cost is not None and cost.mana_cost.x_count:
        ctx.x = (means_of(state, player).capacity - cost.mana_cost.least) // cost.mana_cost.x_count
    return ctx


def _score_spell(state: State, player: i64, card: i64) -> i64:
    traits = state.traits(card)
    spell = traits.kit.spell
    ctx = _plan(state, player, card, spell, traits.cost)
    is_main = has_sorcery_timing(state, player)
    has_small_x = traits.cost is not None and traits.cost.mana_cost.x_count > 0 and ctx.x < 2
    if traits.types & PERMANENT_TYPES:
        if has_small_x or not (is_main or _is_a_quiet_moment(state, player)):
            return 0
        if traits.types & LEGENDARY and _controls_namesake(state, player, traits.name):
            return 0
        if traits.kit.enchant is not None:
            return best_target_score(state, ctx, traits.kit.enchant, aim_of_aura(traits.kit))
        return 6 + 2 * mana_value(state, card) + (_LAND_FIRST if _is_free_mana(state, card) else 0)

    purpose = purpose_of(spell.effect)
    if purpose.adds_mana and not purpose.aims:
        return 20 if is_main and _wants_more_mana(state, player) else 0
    score = score_resolvable(state, ctx, spell)
    if score >= WINS or (score > _WORTH_A_CARD and not has_small_x and purpose.aims):
        return score
    if has_small_x or not (is_main or _is_a_quiet_moment(state, player)):
        return 0
    is_flush = _is_a_quiet_moment(state, player) and state.count(player, HAND) >= _FULL_HAND - 2
    return score if score >= _WORTH_A_CARD or is_flush else i64(0)


def _is_free_mana(state: State, card: i64) -> bool:
    return mana_value(state, card) < state.traits(card).kit.most_mana


def _controls_namesake(state: State, player: i64, name: str) -> bool:
    return any(state.traits(card).name == name for card in state.cards(player, BATTLEFIELD))


def _wants_more_mana(state: State, player: i64) -> bool:
    capacity = means_of(state, player).capacity
    for card in state.cards(player, HAND):
        if state.has_type(card, PERMANENT_TYPES) and 0 < mana_value(state, card) - capacity <= 2:
            return True
    return False


def _score_ability(state: State, player: i64, card: i64, index: i64) -> i64:
    ability = state.traits(card).kit.activated[index]
    cost = ability.cost
    ctx = _plan(state, player, card, ability, cost)
    purpose = purpose_of(ability.effect)
    score = score_resolvable(state, ctx, ability)
    if ability.loyalty:
        return max(score, 0) + 1
    if purpose.aim(0).deed == deeds.EQUIPS:
        return 2 if state.host(card) == NOBODY and score > 0 else 0
    if not (cost.tap or cost.parts or cost.mana_cost.least):
        return 0  # it could be done for ever
    if score >= WINS:
        return score
    score -= _price_of_parts(state, player, card, cost)
    is_urgent = len(purpose.aims) > 0 and score > _WORTH_A_CARD
    is_trick = purpose.for_itself.deed == deeds.TRICKS
    is_fetch = state.has_type(card, LAND) and cost.mana_cost.least == 0
    return (
        score if is_urgent or is_trick or is_fetch or _is_a_quiet_moment(state, player) else i64(0)
    )


def _price_of_parts(state: State, player: i64, card: i64, cost: Cost) -> i64:
    price = 0
    for part in cost.parts:
        if isinstance(part, PayLife):
            price += 0 if state.life(player) > _SPARE_LIFE else WINS
        elif isinstance(part, PayWith) and part.filter is None:
            is_spent_anyway = state.has_type(card, LAND) and not state.traits(card).kit.mana
            price += i64(0) if is_spent_anyway else worth(state, card) - 1
        else:
            price += 4 if isinstance(part, PayWith) else 1
    return price


def score_resolvable(state: State, ctx: Context, ability: Resolvable) -> i64:
    score = score_effect(state, ctx, ability.effect, ability.targets)
    if ability.modal is not None:
        modes = ability.modal.modes
        score += max([score_effect(state, ctx, mode.effect, mode.targets) for mode in modes])
    return score


def score_effect(state: State, ctx: Context, effect: Effect, targets: tuple[Target, ...]) -> i64:
    purpose = purpose_of(effect)
    if purpose.draws and state.count(ctx.controller, LIBRARY) < _THIN_LIBRARY:
        return -1
    score = purpose.gain
    for slot in range(len(targets)):
        score += best_target_score(state, ctx, targets[slot], purpose.aim(slot))
    for group, aim in purpose.sweeps:
        for entity in group.present(state, ctx):
            score += score_target(state, ctx, aim, entity)
    if not isinstance(ctx.ability, Spell):
        score += score_target(state, ctx, purpose.for_itself, state.recall(ctx.source))
    return score


def best_target_score(state: State, ctx: Context, target: Target, aim: Aim) -> i64:
    entity = next_candidate(state, ctx, target, NOBODY)
    is_optional = not target.is_single and target.least.value(state, ctx) == 0
    if entity == NOBODY:
        return i64(0) if is_optional else i64(-WINS)
    best = i64(0) if is_optional else i64(-LARGEST_NUMBER)
    while entity != NOBODY:
        best = max(best, score_target(state, ctx, aim, entity))
        entity = next_candidate(state, ctx, target, entity)
    return best
