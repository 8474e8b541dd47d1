"""Mana that is unspent (CR 106.4)."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.selectors import InSeat
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.mana_pool import add_mana, announce_pool, change_pool
from apnap.engine.state.abilities import ManaOutput
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import count_in, mana_of, parse_mana, total_of, types_in
from apnap.engine.state.permissions import KeepsMana
from apnap.engine.state.state import State
from apnap.engine.state.terms import MANA_LETTERS, MANA_TYPES, NOBODY
from apnap.engine.state.words import Effect, Selector


@dataclass(eq=False)
class UnspentMana(Measure):
    """How much mana of some `types` is in a player's pool (CR 106.4)."""

    types: str = MANA_LETTERS

    def __post_init__(self) -> None:
        self.type_bits = types_in(parse_mana(self.types))

    def of(self, state: State, ctx: Context, entity: int) -> int:
        if not state.is_player(entity):
            return 0
        special = [pool.mana for pool in state.restricted_mana() if pool.player == entity]
        return sum(
            state.pool_count(entity, each) + sum(count_in(mana, each) for mana in special)
            for each in range(MANA_TYPES)
            if self.type_bits >> each & 1
        )


@dataclass(eq=False)
class LoseMana(Effect):
    """Some players lose all their unspent mana, unless it becomes another type (CR 106.4)."""

    player: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            pools = state.restricted_mana()
            plain, had = state.pool(player), state.pool_total(player)
            theirs = [pool for pool in pools if pool.player == player]
            others = tuple(pool for pool in pools if pool.player != player)
            change_pool(state, player, plain, -1)
            state.set_restricted_mana(others, player, -sum(total_of(pool.mana) for pool in theirs))
            for becomes in _types_instead_of_loss(state, player)[-1:]:
                change_pool(state, player, mana_of(becomes, total_of(plain)), 1)
                for pool in theirs:
                    size = total_of(pool.mana)
                    kept = (*state.restricted_mana(), pool.with_mana(mana_of(becomes, size)))
                    state.set_restricted_mana(kept, player, size)
            announce_pool(state, player, state.pool_total(player) - had)
        refresh(state)


def _types_instead_of_loss(state: State, player: int) -> list[int]:
    return [
        MANA_LETTERS.index(rule.becomes)
        for active in state.roster().rule_changes
        if isinstance(rule := active.ability, KeepsMana)
        and rule.becomes
        and rule.applies(state, active.ctx, player, NOBODY)
        and rule.holds(state, active.ctx)
    ]


@dataclass(eq=False)
class ManaAsInPool(ManaOutput):
    """As much mana of each type as you have unspent (CR 106.4, 701.10f)."""

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        counts = [UnspentMana(letter).of(state, ctx, ctx.controller) for letter in MANA_LETTERS]
        mana = sum(mana_of(each, count) for each, count in enumerate(counts))
        return [mana] if mana else []

    def is_piecemeal(self) -> bool:
        """The solver cannot foresee it."""
        return True

    def choose(self, state: State, ctx: Context) -> int:
        return sum(self.alternatives(state, ctx))


@dataclass(eq=False)
class TakeMana(Effect):
    """Some players lose all their unspent mana, and you add what was lost (CR 106.4, 106.13)."""

    player: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            plain = state.pool(player)
            pools = [pool for pool in state.restricted_mana() if pool.player == player]
            LoseMana(InSeat(player)).resolve(state, ctx)
            if not state.pool_total(player):
                add_mana(state, ctx, ctx.controller, plain, None)
                for pool in pools:
                    add_mana(
                        state, pool.ctx, ctx.controller, pool.mana, pool.spend_only, pool.rider
                    )
