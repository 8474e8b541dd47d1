"""Adding mana to a pool and spending it from there (CR 106.4, 106.6)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_mana
from apnap.engine.state.abilities import Activated, ManaAbility, Spell, SpendOnly
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import common_part, count_in, mana_of, total_of
from apnap.engine.state.records import RestrictedMana
from apnap.engine.state.settings import AUTO_MANA
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLORLESS, MANA_TYPES


def add_mana(
    state: State, ctx: Context, player: i64, mana: i64, spend_only: SpendOnly | None
) -> None:
    if spend_only is None:
        change_pool(state, player, mana, 1)
    elif mana:
        added = RestrictedMana(player, mana, spend_only, ctx.copy())
        state.set_restricted_mana((*state.restricted_mana(), added), player, total_of(mana))
    state.wake_players()


def change_pool(state: State, player: i64, mana: i64, sign: i64) -> None:
    for mana_type in range(MANA_TYPES):
        count = count_in(mana, mana_type)
        if count:
            state.change_pool(player, mana_type, sign * count)


def may_spend(state: State, maker: Context, spend_only: SpendOnly, play: Context | None) -> bool:
    """Whether restricted mana can pay for `play`, which is None for a payment of any other kind."""
    ability = None if play is None else play.ability
    allowed = None
    if isinstance(ability, Spell):
        allowed = spend_only.spells
    elif isinstance(ability, (Activated, ManaAbility)):
        allowed = spend_only.abilities
    else:
        return spend_only.other_costs
    if play is None or allowed is None:
        return False
    return allowed.matches(state, maker, state.recall(play.source))


def restricted_for(state: State, player: i64, play: Context | None) -> list[RestrictedMana]:
    return [
        pool
        for pool in state.restricted_mana()
        if pool.player == player and may_spend(state, pool.ctx, pool.spend_only, play)
    ]


def spendable(state: State, player: i64, play: Context | None) -> i64:
    mana = state.pool(player)
    if state.restricted_mana():
        for pool in restricted_for(state, player, play):
            mana += pool.mana
    return mana


def covers(mana: i64, pips: i64, generic: i64) -> bool:
    return common_part(mana, pips) == pips and total_of(mana) >= total_of(pips) + generic


def spend(
    state: State, player: i64, play: Context | None, pips: i64, generic: i64, spare: i64
) -> i64:
    """Pay a cost that the pool covers, keeping `spare` if possible. Returns what was paid."""
    left = spendable(state, player, play) - pips
    if total_of(left) == generic:
        paid = pips + left
    else:
        kept = common_part(left, spare)
        if total_of(left - kept) >= generic:
            left -= kept
        paid = pips + _choose_generic(state, player, play, left, generic)

    owed = paid
    if state.restricted_mana():  # it is worth less than other mana, so it goes first
        for pool in restricted_for(state, player, play):
            part = common_part(pool.mana, owed)
            owed -= part
            _take_restricted(state, pool, part)
    change_pool(state, player, owed, -1)
    state.wake_players()
    return paid


def _choose_generic(state: State, player: i64, play: Context | None, pool: i64, count: i64) -> i64:
    chosen = 0
    for still_to_pay in range(count, 0, -1):
        if total_of(pool) == still_to_pay:
            return chosen + pool
        if state.settings.mana_mode == AUTO_MANA:
            unit = mana_of(_least_missed(pool), 1)
        else:
            units = [mana_of(each, 1) for each in range(MANA_TYPES) if count_in(pool, each)]
            unit = ask_mana(state, play, player, "spend_mana", units)
        chosen += unit
        pool -= unit
    return chosen


def _least_missed(pool: i64) -> i64:
    """Colourless mana, or else the colour that there is most of."""
    best = COLORLESS
    if not count_in(pool, COLORLESS):
        for color in range(COLORLESS):
            if count_in(pool, color) > count_in(pool, best):
                best = color
    return best


def _take_restricted(state: State, pool: RestrictedMana, mana: i64) -> None:
    pools = []
    for other in state.restricted_mana():
        if other is not pool:
            pools.append(other)
        elif pool.mana != mana:
            pools.append(RestrictedMana(pool.player, pool.mana - mana, pool.spend_only, pool.ctx))
    state.set_restricted_mana(tuple(pools), pool.player, -total_of(mana))
