"""Which option to try first. It looks only at what the player can see."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.agents.heuristic.policy import score_option
from apnap.engine.mechanics.tapping import Untap
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.card import Card
from apnap.engine.state.choice import (
    ACTIVATE_ABILITY,
    ACTIVATE_MANA,
    CAST_SPELL,
    ENTITIES,
    PASS,
    PLAY,
    Choice,
    card_of,
    index_in,
    verb_of,
)
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, LAND, NOBODY, STACK, count_bits
from apnap.goldfish.search.chronicle import PLAYER
from apnap.goldfish.search.floats import Floats
from apnap.goldfish.search.gains import Gain, Promises, Use, types_from
from apnap.goldfish.search.peace import AFTERMATH, ATTACKS, Peace

# Passing is 0.
_WANTED: Final = 2000
_LAND: Final = 1000
_MANA: Final = 600
_CARDS: Final = 300
_IDLE: Final = 100
_LOSING: Final = frozenset({"discard", "sacrifice", "bottom", "exile", "graveyard", "pay_with"})


@final
class Taste:
    """What the conditions suggest: cards to play, to hold and to have many of, and whether all
    else is idle.
    """

    def __init__(
        self,
        promises: Promises,
        floats: Floats,
        to_play: set[Card],
        to_hold: set[Card],
        to_gather: set[Card],
        is_narrow: bool,
        peace: Peace,
    ) -> None:
        self.peace = peace
        self._promises = promises
        self._floats = floats
        self._to_play = to_play
        self._to_hold = to_hold
        self._to_gather = to_gather
        self._is_narrow = is_narrow
        self._colors: i64 = 0
        for card in to_play:
            cost = card.traits.cost
            self._colors |= i64(0) if cost is None else types_in(cost.mana_cost.pips)

    def order(self, state: State, choice: Choice, indexes: list[int]) -> list[int]:
        """The best last."""
        ranks: list[int] = [
            self._score(state, choice, choice.values[i]) << 16 | 0xFFFF - i for i in indexes
        ]
        ranks.sort()
        return [0xFFFF - (rank & 0xFFFF) for rank in ranks]

    def _score(self, state: State, choice: Choice, value: i64) -> i64:
        if choice.kind == "priority":
            return i64(0) if value == PASS else self._score_action(state, choice, value)
        if choice.kind == "attack":
            is_idle = self._is_narrow or not self.peace.minded(state) & (ATTACKS | AFTERMATH)
            return i64((value != NOBODY) != is_idle)
        if choice.kind == "trigger_order" and choice.items is not None:
            return -i64(_untaps(choice.items[value]))  # to resolve first
        score = score_option(state, choice, value)
        if choice.shape == ENTITIES and value >= state.player_count:
            if state.is_seen_by(value, PLAYER) and choice.kind != "target":
                liking = self._liking(state, value)
                score += -liking if choice.kind in _LOSING else liking
        return score

    def _liking(self, state: State, entity: i64) -> i64:
        card = state.card(entity)
        if card in self._to_play or card in self._to_hold:
            return _WANTED
        if state.has_type(entity, LAND):
            if state.zone(entity) == BATTLEFIELD:
                return 0
            flow = self._promises.of_card(card).tapping.flow
            return 20 * count_bits(self._new_colors(state, entity, True)) + 10 * flow
        worth = _worth(self._promises.of_card(card).in_hand)
        return (worth + (_MANA if card in self._to_gather else 0)) // 100

    def _score_action(self, state: State, choice: Choice, action: i64) -> i64:
        verb = verb_of(action)
        entity = card_of(action)
        card = state.card(entity)
        if verb == ACTIVATE_MANA:
            return i64(1) if self._is_next_to_go(state, entity) else i64(-_WANTED)
        if card in self._to_hold and state.zone(entity) == HAND:
            return -_LAND
        uses = self._promises.of_card(card).in_hand
        if not has_sorcery_timing(state, PLAYER):
            return _worth(uses) // 100 - _IDLE
        is_wanted = card in self._to_play
        if verb == PLAY:
            colors = count_bits(self._new_colors(state, entity, False))
            return (
                (_WANTED if is_wanted else _LAND)
                + 4 * colors
                + _timing(uses, not state.count(PLAYER, BATTLEFIELD))
            )
        if verb == CAST_SPELL and is_wanted:
            return _WANTED
        liking = max(min(score_option(state, choice, action), _IDLE // 2), 0)
        if verb == CAST_SPELL and card in self._to_gather:
            return _MANA + _IDLE + _worth(uses) // 4 + liking
        if verb == CAST_SPELL:
            return (_worth(uses) or (-_IDLE if self._is_narrow else _IDLE)) + liking
        if verb == ACTIVATE_ABILITY and state.zone(entity) == BATTLEFIELD:
            cost = state.kit(entity).activated[index_in(action)].cost
            gain = self._promises.of_permanent(state, entity).in_play
            if not gain.is_nothing() and (cost.tap or cost.mana or gain.flow):
                return (_MANA + _CARDS if gain.flow else i64(_CARDS - _IDLE)) + liking
        return liking if liking and not self._is_narrow else liking - _IDLE

    def _is_next_to_go(self, state: State, source: i64) -> bool:
        """Whether the ability on top of the stack is about the source, and may untap or take it."""
        item = state.top(0, STACK)
        play = state.play(item) if item else None
        if play is None or not self._floats.is_at_stake(state, source, []):
            return False
        event = play.event
        ref = state.ref(source)
        return play.source == ref or (event is not None and event.other == ref)

    def _new_colors(self, state: State, land: i64, counts_hand: bool) -> i64:
        colors = _colors_of(self._promises.of_card(state.card(land)).in_hand) & (self._colors or -1)
        hand = state.cards(PLAYER, HAND) if counts_hand else []
        for card in state.cards(PLAYER, BATTLEFIELD) + hand:
            if card != land:
                for source in self._promises.of_card(state.card(card)).tapping.sources:
                    colors &= ~types_from(source)
        return colors


def _untaps(item: object) -> bool:
    ability = item.ability if isinstance(item, Context) else None
    return isinstance(ability, Resolvable) and isinstance(ability.effect, Untap)


def _colors_of(uses: tuple[Use, ...]) -> i64:
    colors: i64 = 0
    for use in uses:
        for source in use.gain.sources if use.is_land else []:
            colors |= types_from(source)
    return colors


def _timing(uses: tuple[Use, ...], is_first: bool) -> i64:
    """A land that enters tapped is best played early. One that makes more may need another."""
    for use in uses:
        if use.is_land:
            flow = use.gain.flow
            if flow == 0 or (flow > 1 and is_first):
                return -10
            return 8 * flow + (0 if use.gain.fresh else 6)
    return 0


def _worth(uses: tuple[Use, ...]) -> i64:
    best: i64 = 0
    for use in uses:
        best = max(best, _worth_of(use.gain, use.price) if use.cards else i64(0))
    return best


def _worth_of(gain: Gain, price: i64) -> i64:
    if gain.quick_mana() > price or gain.discounts:
        return _MANA + _CARDS
    if gain.flow or gain.stock or gain.drops or gain.burst:
        return _MANA
    return i64(0) if gain.is_nothing() else i64(_CARDS)
