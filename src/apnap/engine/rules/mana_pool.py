"""Adding mana to a pool and spending it from there (CR 106.4, 106.6)."""

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_mana, ask_number
from apnap.engine.rules.proposals import play_matches
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Activated, Cost, ManaAbility, ManaRider, Spell, SpendOnly
from apnap.engine.state.context import COLORLESS_IN_COST, MANA_SOURCES, X_IN_COST, Context
from apnap.engine.state.event import BOOKKEEPING, POOL
from apnap.engine.state.mana_cost import common_part, count_in, is_within, mana_of, total_of
from apnap.engine.state.permissions import KeepsMana
from apnap.engine.state.records import RestrictedMana
from apnap.engine.state.settings import AUTO_MANA
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_SPEND_MANA_FROM, KEEPS_MANA
from apnap.engine.state.terms import (
    BEGIN_COMBAT,
    CLEANUP,
    COLORLESS,
    END_COMBAT,
    MANA_LETTERS,
    MANA_TYPES,
    NOBODY,
)
from apnap.engine.state.words import Effect


def add_mana(
    state: State,
    ctx: Context,
    player: i64,
    mana: i64,
    spend_only: SpendOnly | None,
    rider: ManaRider | None = None,
) -> None:
    if spend_only is None and rider is None and not keeps_books(state):
        change_pool(state, player, mana, 1)
    elif mana:
        added = RestrictedMana(player, mana, spend_only, ctx.copy(), rider)
        state.set_restricted_mana((*state.restricted_mana(), added), player, total_of(mana))
    announce_pool(state, player, total_of(mana))
    state.wake_players()


def announce_pool(state: State, player: i64, change: i64) -> None:
    """Only observers listen to this."""
    if state.observer is not None and change:
        announce(state, POOL, NOBODY, NOBODY, player, change)


def keeps_books(state: State) -> bool:
    """Whether some card in the game asks where mana came from, or which spell was cast first."""
    return state.settings.remembered_events & BOOKKEEPING != 0


def unrestricted(state: State, player: i64) -> i64:
    """The mana in a pool that can be spent on anything."""
    mana = state.pool(player)
    for pool in state.restricted_mana():
        if pool.player == player and pool.spend_only is None:
            mana += pool.mana
    return mana


def change_pool(state: State, player: i64, mana: i64, sign: i64) -> None:
    for mana_type in range(i64(MANA_TYPES)):
        count = count_in(mana, mana_type)
        if count:
            state.change_pool(player, mana_type, sign * count)


def may_spend(
    state: State, maker: Context, spend_only: SpendOnly | None, play: Context | None
) -> bool:
    """Whether restricted mana can pay for `play`, which is None for a payment of any other kind."""
    if play is not None and state.is_answered(CANT_SPEND_MANA_FROM):
        outer = state.propose(play)
        source = state.recall(maker.source)
        is_barred = applies(state, CANT_SPEND_MANA_FROM, source, state.recall(play.source))
        state.propose(outer)
        if is_barred:
            return False
    if spend_only is None:
        return True
    ability = None if play is None else play.ability
    if spend_only.x_costs and play is not None:
        if isinstance(ability, (Activated, ManaAbility)) and ability.cost.mana_cost.x_count:
            return True
        if play.notes.has(X_IN_COST):
            return True
    if spend_only.noted and play is not None and _is_noted(play, spend_only.noted):
        return True
    allowed = None
    if isinstance(ability, Activated) and spend_only.special is not None and ability.special:
        allowed = spend_only.special
    elif isinstance(ability, Spell):
        allowed = spend_only.spells
    elif isinstance(ability, ManaAbility) or (
        isinstance(ability, Activated) and not ability.special
    ):
        allowed = spend_only.abilities
    else:
        return spend_only.other_costs
    if play is None or allowed is None:
        return False
    return play_matches(state, maker, allowed, play)


def _is_noted(play: Context, name: str) -> bool:
    ability = play.ability
    if name == COLORLESS_IN_COST and isinstance(ability, (Activated, ManaAbility)):
        return count_in(ability.cost.mana_cost.pips, COLORLESS) > 0
    return play.notes.has(name)


def note_symbols_in(play: Context, cost: Cost) -> None:
    """For mana that may be spent only on costs with them."""
    if cost.mana_cost.pip_types >> COLORLESS:
        play.notes = play.notes.with_number(COLORLESS_IN_COST, 1)
    if cost.mana_cost.x_count:
        play.notes = play.notes.with_number(X_IN_COST, 1)


def rider_effect(
    state: State, maker: Context, rider: ManaRider | None, play: Context | None
) -> Effect | None:
    """What spending the mana on `play` would set off."""
    if rider is None or play is None or not isinstance(play.ability, Spell):
        return None
    return rider.effect if play_matches(state, maker, rider.spells, play) else None


def restricted_for(state: State, player: i64, play: Context | None) -> list[RestrictedMana]:
    return [
        pool
        for pool in state.restricted_mana()
        if pool.player == player and may_spend(state, pool.ctx, pool.spend_only, play)
    ]


def spendable(state: State, player: i64, play: Context | None) -> i64:
    mana = state.pool(player)
    if state.pool_total(player) and state.restricted_mana():
        for pool in restricted_for(state, player, play):
            mana += pool.mana
    return mana


def covers(mana: i64, pips: i64, generic: i64) -> bool:
    return is_within(pips, mana) and total_of(mana) >= total_of(pips) + generic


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

    if state.restricted_mana():
        _spend_from_pools(state, player, play, paid)
    else:
        change_pool(state, player, paid, -1)
    announce_pool(state, player, -total_of(paid))
    state.wake_players()
    return paid


def _choose_generic(state: State, player: i64, play: Context | None, pool: i64, count: i64) -> i64:
    chosen: i64 = 0
    for still_to_pay in range(count, 0, -1):
        if total_of(pool) == still_to_pay:
            return chosen + pool
        if state.mana_mode(player) == AUTO_MANA:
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


def _spend_from_pools(state: State, player: i64, play: Context | None, owed: i64) -> None:
    """Mana that is restricted, or does something for this spell, goes before the plain mana."""
    first: list[RestrictedMana] = []
    last: list[RestrictedMana] = []
    for pool in restricted_for(state, player, play):
        is_useful = rider_effect(state, pool.ctx, pool.rider, play) is not None
        (first if is_useful or pool.spend_only is not None or pool.rider is None else last).append(
            pool
        )
    others = spendable(state, player, play)
    for pool in first:
        others -= pool.mana
        owed -= _take(state, play, pool, _share_of(state, play, pool, owed, others))
    plain = common_part(state.pool(player), owed)
    change_pool(state, player, plain, -1)
    owed -= plain
    for pool in last:
        owed -= _take(state, play, pool, common_part(pool.mana, owed))


def _share_of(
    state: State, play: Context | None, pool: RestrictedMana, owed: i64, others: i64
) -> i64:
    """How much comes from a pool. The player says, if it has an effect and other mana would do."""
    most = common_part(pool.mana, owed)
    if state.mana_mode(pool.player) == AUTO_MANA or pool.rider is None or pool.rider.effect is None:
        return most
    share = 0
    source = state.entity_of(pool.ctx.source)
    for each in range(MANA_TYPES):
        count = count_in(most, each)
        least = max(count_in(owed, each) - count_in(others, each), 0)
        if least < count:
            count = ask_number(state, play, pool.player, "special_mana", least, count, source)
        share += mana_of(each, count)
    return share


def spend_from(state: State, play: Context, pool: RestrictedMana, mana: i64) -> None:
    announce_pool(state, pool.player, -total_of(_take(state, play, pool, mana)))
    state.wake_players()


def _take(state: State, play: Context | None, pool: RestrictedMana, mana: i64) -> i64:
    if not mana:
        return 0
    pools = []
    for other in state.restricted_mana():
        if other is not pool:
            pools.append(other)
        elif pool.mana != mana:
            pools.append(pool.with_mana(pool.mana - mana))
    state.set_restricted_mana(tuple(pools), pool.player, -total_of(mana))
    if play is not None:
        _note_spending(state, play, pool, total_of(mana))
    return mana


def _note_spending(state: State, play: Context, pool: RestrictedMana, count: i64) -> None:
    if keeps_books(state):
        sources = play.notes.refs_of(MANA_SOURCES) + tuple([pool.ctx.source] * count)
        play.notes = play.notes.with_refs(MANA_SOURCES, sources)
    effect = rider_effect(state, pool.ctx, pool.rider, play)
    if effect is not None:
        for _ in range(count):  # CR 106.6a
            view = pool.ctx.copy()
            view.notes = view.notes.with_refs("it", (play.source,))
            effect.resolve(state, view)


def lose_unspent_mana(state: State) -> bool:
    """A step ends (CR 106.4, 500.5). Says whether any pool held mana."""
    if not state.restricted_mana() and not state.is_answered(KEEPS_MANA):
        return state.empty_pools()
    plain = [state.pool(player) for player in range(state.player_count)]
    pools = state.restricted_mana()
    if not state.empty_pools():
        return False
    for player in state.players():
        change_pool(state, player, _kept(state, player, plain[player]), 1)
    for pool in pools:
        mana = pool.mana if _lasts(state, pool.rider) else _kept(state, pool.player, pool.mana)
        if mana:
            kept = (*state.restricted_mana(), pool.with_mana(mana))
            state.set_restricted_mana(kept, pool.player, total_of(mana))
    return True


def _lasts(state: State, rider: ManaRider | None) -> bool:
    if rider is None or not rider.until:
        return False
    if rider.until == "end_of_turn":
        return state.step() != CLEANUP
    return BEGIN_COMBAT <= state.step() < END_COMBAT


def _kept(state: State, player: i64, mana: i64) -> i64:
    """What is left of mana that would be lost, which may have become mana of another type."""
    kept = 0
    becomes = NOBODY
    for active in state.roster().rule_changes:
        rule = active.ability
        if isinstance(rule, KeepsMana) and rule.applies(state, active.ctx, player, NOBODY):
            if rule.holds(state, active.ctx):
                state.note_use(rule)
                if rule.becomes:
                    becomes = MANA_LETTERS.index(rule.becomes)
                else:
                    kept |= rule.type_bits
    left = 0
    for each in range(MANA_TYPES):
        if kept >> each & 1:
            left += mana_of(each, count_in(mana, each))
    if becomes != NOBODY:
        count = count_in(left, becomes)
        left += mana_of(becomes, count + total_of(mana - left)) - mana_of(becomes, count)
    return left
