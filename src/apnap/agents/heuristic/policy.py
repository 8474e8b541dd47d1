"""The heuristic's answer to each kind of choice: it scores the options and takes the best."""

from typing import Final, final

from mypy_extensions import i64

from apnap.agents.heuristic.appraising import score_target, want, worth
from apnap.agents.heuristic.fighting import score_attack, score_block
from apnap.agents.heuristic.plays import score_action, score_effect, waits_for_own_play
from apnap.agents.heuristic.reading import NO_AIM, Aim, aim_of_aura, purpose_of
from apnap.engine.rules.damage import lethal_damage
from apnap.engine.rules.mana_sources import hand_colors
from apnap.engine.state.abilities import Mode, Resolvable
from apnap.engine.state.choice import ENTITIES, MANA, NUMBERS, Choice, Policy
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import total_of, types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import HAND, LAND, NOBODY, count_bits

_GIVING_UP: Final = frozenset(
    {"discard", "sacrifice", "bottom", "exile", "tap", "return", "graveyard"}
)
_SMALLEST_MULLIGAN: Final = 6


@final
class HeuristicPolicy(Policy):
    def choose(self, state: State, choice: Choice) -> i64:
        best = 0
        best_score = score_option(state, choice, choice.values[0])
        for index in range(1, len(choice.values)):
            score = score_option(state, choice, choice.values[index])
            if score > best_score:
                best = index
                best_score = score
        return best

    def is_sure_to_pass(self, state: State, player: i64) -> bool:
        return waits_for_own_play(state, player)


def score_option(state: State, choice: Choice, value: i64) -> i64:
    """Ties go to the first option, which is passing, yes, or playing first."""
    kind = choice.kind
    ctx = choice.ctx
    if choice.on_behalf_of != NOBODY and kind in ("priority", "attack", "block"):
        return 0  # a player whom it controls does nothing
    if kind == "priority":
        return score_action(state, choice.player, value)
    if kind == "attack":
        return score_attack(state, choice.subject, value)
    if kind == "block":
        return score_block(state, choice.subject, value)
    if kind == "mulligan":
        return value if _is_unkeepable(state, choice.player) else -value
    if kind == "target" and ctx is not None:
        score = (
            i64(0) if value == NOBODY else score_target(state, ctx, _aim_of_next(state, ctx), value)
        )
        return score if choice.player == ctx.controller else -score
    if kind == "mode" and ctx is not None and choice.items is not None and value != NOBODY:
        mode = choice.items[value]
        return (
            score_effect(state, ctx, mode.effect, mode.targets)
            if isinstance(mode, Mode)
            else i64(0)
        )
    if kind == "assign_damage" and ctx is not None:
        lethal = lethal_damage(state, state.entity_of(ctx.source), choice.subject)
        return -abs(value - lethal)
    if choice.shape == ENTITIES:
        return _score_pick(state, choice, value)
    if choice.shape == MANA:
        return _score_mana(state, choice, value)
    return value if choice.shape == NUMBERS else i64(0)


def _is_unkeepable(state: State, player: i64) -> bool:
    size = state.count(player, HAND)
    lands = state.count_of_type(player, HAND, LAND)
    return size >= _SMALLEST_MULLIGAN and not 2 <= lands <= size - 2


def _aim_of_next(state: State, ctx: Context) -> Aim:
    """What will be done to the target that is being chosen."""
    ability = ctx.ability
    if not isinstance(ability, Resolvable):
        return NO_AIM
    kit = state.traits(state.recall(ctx.source)).kit
    if kit.enchant is not None and ability is kit.spell:
        return aim_of_aura(kit)
    slot = len(ctx.targets)
    if slot < len(ability.targets) or ability.modal is None:
        return purpose_of(ability.effect).aim(slot)
    slot -= len(ability.targets)
    for index in ctx.modes:
        mode = ability.modal.modes[index]
        if slot < len(mode.targets):
            return purpose_of(mode.effect).aim(slot)
        slot -= len(mode.targets)
    return NO_AIM


def _score_pick(state: State, choice: Choice, entity: i64) -> i64:
    if entity == NOBODY or choice.kind == "new_target":
        return 0 if entity == NOBODY else -1
    player = choice.player
    if state.is_player(entity):
        return 1 if entity != player else 0
    if not state.is_seen_by(entity, player):
        return 1
    if state.controller(entity) != player:
        return worth(state, entity)
    value = want(state, player, entity)
    return 2 - value if choice.kind in _GIVING_UP else 1 + value


def _score_mana(state: State, choice: Choice, mana: i64) -> i64:
    score = total_of(mana) + count_bits(types_in(mana) & hand_colors(state, choice.player))
    return -score if choice.kind == "spend_mana" else score
