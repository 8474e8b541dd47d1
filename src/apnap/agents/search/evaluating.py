"""How good a position is for one player, as a weighted sum of named terms.

Each term counts something of the player's, less the same of their opponents'. It reads public zones
and the player's own hand.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from apnap.agents.weights import TERM_NAMES, WEIGHTS
from apnap.engine.rules.counters import LOYALTY, POISON, STUN
from apnap.engine.rules.questions import applies
from apnap.engine.state import keywords as words
from apnap.engine.state.flags import BY_A_LIMIT, SKIPS_UNTAP
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_ATTACK, DOESNT_UNTAP
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CREATURE,
    END_COMBAT,
    HAND,
    LAND,
    LIBRARY,
    NOBODY,
    PLANESWALKER,
    count_bits,
)

WON: Final = 1_000_000
SCALE: Final = 1000.0  # a lead of this much is a win chance of 85%

# Places in `TERM_NAMES`.
_LIFE: Final = 0
_LAST_LIFE: Final = 1
_POISON: Final = 2
_CARDS: Final = 3
_THEIR_CARDS: Final = 4
_SPARE_LANDS: Final = 5
_DISTANT_SPELLS: Final = 6
_THIN_LIBRARY: Final = 7
_CREATURES: Final = 8
_POWER: Final = 9
_TOUGHNESS: Final = 10
_EVASIVE_POWER: Final = 11
_KEYWORDS: Final = 12
_ABILITIES: Final = 13
_OTHER_PERMANENTS: Final = 14
_MANA_VALUE: Final = 15
_LOYALTY: Final = 16
_FIRST_MANA: Final = 17
_MANA: Final = 18
_COLORS: Final = 19
_TEMPO: Final = 20
_NEXT_ATTACK: Final = 21
_LATER_ATTACK: Final = 22
_LETHAL_ATTACK: Final = 23

# Counts stop here, so that no loop is worth going round for ever and no sum comes near `WON`.
_MOST_LIFE: Final = 60
_MOST_CARDS: Final = 9
_MOST_SIZE: Final = 12
_MOST_MANA: Final = 8
_EARLY_MANA: Final = 4
_ENOUGH_LANDS: Final = 5
_FEW_CARDS_LEFT: Final = 8
_EVASION: Final = words.FLYING | words.SHADOW | words.HORSEMANSHIP | words.FEAR | words.INTIMIDATE


@final
@mypyc_attr(free_list_len=1)
class _Army:
    """A player's creatures, as far as they will be able to attack and block."""

    def __init__(self) -> None:
        self.walkers: i64 = 0
        self.walkers_power: i64 = 0
        self.fliers: i64 = 0
        self.fliers_power: i64 = 0
        self.blockers: i64 = 0
        self.high_blockers: i64 = 0

    def damage_past(self, foes: "_Army") -> i64:
        """If each blocker stops an attacker of average power."""
        stopped = min(self.fliers, foes.high_blockers)
        damage = self.fliers_power * (self.fliers - stopped) // max(self.fliers, 1)
        unblocked = max(self.walkers - (foes.blockers - stopped), 0)
        return damage + self.walkers_power * unblocked // max(self.walkers, 1)


@final
class Evaluator:
    def __init__(self, weights: list[int]) -> None:
        self._weights = vec[i64](weights)

    def score(self, state: State, seat: i64) -> i64:
        """The sum of the terms, even if the game is over."""
        counts = count_terms(state, seat)
        weights = self._weights
        total: i64 = 0
        for term in range(len(counts)):
            total += counts[term] * weights[term]
        return max(1 - WON, min(total, WON - 1))

    def chance(self, state: State, seat: i64) -> float:
        """To win, by the score. With several opponents, the odds are against each of them."""
        if state.has_lost(seat):
            return 0.0
        rivals = max(state.players_left() - 1, 1)
        duel = win_chance(self.score(state, seat) // rivals)
        return duel if rivals == 1 else duel / (duel + float(rivals) * (1.0 - duel))


STANDARD: Final = Evaluator(list(WEIGHTS))
_NO_COUNTS: Final = vec[i64]([0] * len(TERM_NAMES))


def evaluate(state: State, seat: i64) -> i64:
    """The standard score, or `WON`, 0 or `-WON` once the game is over for the player."""
    if not state.is_over():
        return i64(-WON) if state.has_lost(seat) else STANDARD.score(state, seat)
    return 0 if is_drawn_for(state, seat) else WON if state.winner() == seat else -WON


def is_drawn_for(state: State, seat: i64) -> bool:
    """Of a game that is over. A player who left before a limit ended it has lost."""
    is_cut_off = BY_A_LIMIT >> state.ending() & 1 != 0
    return state.winner() == NOBODY and not (is_cut_off and state.has_lost(seat))


def share_of_win(state: State, seat: i64) -> float:
    """In a game that is over."""
    if is_drawn_for(state, seat):
        return 1.0 / float(max(state.players_left(), 2))
    return 1.0 if state.winner() == seat else 0.0


def win_chance(score: i64) -> float:
    """Its tails are long, so that a search still cares for small gains when far ahead or behind."""
    if abs(score) == WON:
        return 1.0 if score > 0 else 0.0
    lead = float(score) / SCALE
    return 0.5 + 0.5 * lead / math.sqrt(1.0 + lead * lead)


def count_terms(state: State, seat: i64) -> vec[i64]:
    """With several opponents, the sum of the player's counts against each."""
    counts = _NO_COUNTS[:]
    attacker = state.active_player()
    if state.step() > END_COMBAT:
        extra = state.extra_turns()
        attacker = extra[-1] if extra else state.next_player(state.turn_order())
    for rival in range(state.player_count):
        if rival != seat and not state.has_lost(rival):
            mine = _count_player(counts, 1, state, seat, seat, rival, attacker)
            theirs = _count_player(counts, -1, state, seat, rival, seat, attacker)
            _count_attack(counts, 1, mine.damage_past(theirs), state.life(rival), attacker == seat)
            threat = theirs.damage_past(mine)
            _count_attack(counts, -1, threat, state.life(seat), attacker == rival)
    return counts


def _count_attack(counts: vec[i64], sign: i64, damage: i64, life: i64, is_next: bool) -> None:
    tenths = min(10 * damage // max(life, 1), 10)
    if is_next:
        counts[_TEMPO] += sign
        counts[_NEXT_ATTACK] += sign * tenths
        counts[_LETHAL_ATTACK] += sign * (tenths // 10)
    else:
        counts[_LATER_ATTACK] += sign * tenths


def _count_player(
    counts: vec[i64], sign: i64, state: State, seat: i64, player: i64, foe: i64, attacker: i64
) -> _Army:
    life = max(0, min(state.life(player), _MOST_LIFE))
    counts[_LIFE] += sign * life
    counts[_LAST_LIFE] += sign * i64(int(10.0 * math.sqrt(float(life))))
    counts[_POISON] += sign * min(state.counters(player, POISON), 10)
    counts[_THIN_LIBRARY] += sign * max(_FEW_CARDS_LEFT - state.count(player, LIBRARY), 0)

    army = _Army()
    lands: i64 = 0
    mana: i64 = 0
    colors: i64 = 0
    card = state.first(player, BATTLEFIELD)
    while card:
        traits = state.traits(card)
        kit = traits.kit
        if traits.types & LAND:
            lands += 1
        else:
            counts[_ABILITIES] += sign * min(len(kit.abilities), 3)
            counts[_MANA_VALUE] += sign * _printed_value(state, card)
        if traits.types & CREATURE:
            _count_creature(counts, sign, state, card, foe, army, attacker != player)
        elif not traits.types & LAND:
            counts[_OTHER_PERMANENTS] += sign
        if traits.types & PLANESWALKER:
            counts[_LOYALTY] += sign * min(state.counters(card, LOYALTY), _MOST_SIZE)
        if traits.types & LAND or (kit.makes_mana and not state.is_token(card)):
            mana += 1
            colors |= kit.mana_types
        card = state.after(card)
    counts[_FIRST_MANA] += sign * min(mana, _EARLY_MANA)
    counts[_MANA] += sign * min(mana, _MOST_MANA)
    counts[_COLORS] += sign * min(count_bits(colors), 3)
    _count_cards(counts, sign, state, seat, player, lands)
    return army


def _printed_value(state: State, card: i64) -> i64:
    cost = state.traits(card).cost
    return i64(0) if cost is None else min(cost.mana_cost.mana_value(), _MOST_MANA)


def _count_creature(
    counts: vec[i64], sign: i64, state: State, card: i64, foe: i64, army: _Army, is_waiting: bool
) -> None:
    keywords = state.traits(card).keywords
    is_tapped = state.is_tapped(card)
    is_stuck = is_tapped and applies(state, DOESNT_UNTAP, card)
    if is_stuck or applies(state, CANT_ATTACK, card, foe):
        return
    power = max(0, min(state.power(card), _MOST_SIZE))
    power *= 2 if keywords & words.DOUBLE_STRIKE else 1
    counts[_CREATURES] += sign
    counts[_TOUGHNESS] += sign * max(0, min(state.toughness(card), _MOST_SIZE))
    counts[_KEYWORDS] += sign * count_bits(keywords & ~(words.DEFENDER | words.HASTE | words.FLASH))
    is_late = is_tapped and (state.has_flag(card, SKIPS_UNTAP) or state.counters(card, STUN) > 0)
    if not is_late and not (is_waiting and is_tapped):
        army.blockers += 1
        army.high_blockers += 1 if keywords & (words.FLYING | words.REACH) else 0
    if keywords & words.DEFENDER:
        return
    counts[_POWER] += sign * power
    if keywords & _EVASION:
        counts[_EVASIVE_POWER] += sign * power
    if power and not is_late:
        if keywords & _EVASION:
            army.fliers += 1
            army.fliers_power += power
        else:
            army.walkers += 1
            army.walkers_power += power


def _count_cards(
    counts: vec[i64], sign: i64, state: State, seat: i64, player: i64, lands: i64
) -> None:
    """A land counts alike in a hand and on the battlefield, so that playing one loses nothing."""
    size = min(state.count(player, HAND), _MOST_CARDS)
    counts[_CARDS] += sign * (size + lands)
    counts[_THEIR_CARDS] += i64(0) if player == seat else size
    if player == seat:
        lands += state.count_of_type(player, HAND, LAND)
    counts[_SPARE_LANDS] += sign * max(lands - _ENOUGH_LANDS, 0)
    card = state.first(player, HAND) if player == seat else i64(0)
    while card:
        counts[_DISTANT_SPELLS] += sign * max(0, min(_printed_value(state, card) - lands, 3))
        card = state.after(card)
