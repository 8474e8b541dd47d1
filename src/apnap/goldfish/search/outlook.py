"""Proves that a line cannot reach what a property needs, by playing a kinder game ahead.

In that game every card within reach is in the hand at once, a spell costs nothing once there is
mana enough for it, conditions hold, and nothing is ever lost. What cannot be reached there cannot
be reached at all. If anything wild can be done, nothing is proved.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from apnap.engine.rules.mana_abilities import can_tap
from apnap.engine.state.card import Card
from apnap.engine.state.flags import LANDS_PLAYED, PHASED_OUT, UNPLACED
from apnap.engine.state.mana_cost import PLENTY, count_in, total_of, types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    DRAW,
    EXILE,
    GRAVEYARD,
    HAND,
    LAND,
    LIBRARY,
    MAIN2,
    MANA_TYPES,
    PAST,
    SIDEBOARD,
)
from apnap.goldfish.search.chronicle import CAST, ENTER, OPPONENT, PLAYER, entries
from apnap.goldfish.search.gains import (
    AS_OFTEN_AS_PAID,
    FOR_EACH_LAND,
    FOR_EACH_SPELL,
    Gain,
    Promises,
    Use,
    amount_from,
    source_of,
    types_from,
)
from apnap.goldfish.search.replays import Replays

# What a property can need.
TO_PLAY: Final = 0  # one of some cards
TO_HOLD: Final = 1  # one of some cards, anywhere but in the library
LANDS: Final = 2
MANA: Final = 3

_BOUNDLESS: Final = 40  # of mana, cards in reach or rounds of uses, past which nothing is proved
_MOST_USES: Final = 300


@final
class Need:
    """The property at `index` cannot be true unless this has come about by the end of `turn`."""

    def __init__(self, index: i64, turn: i64, sort: i64, cards: list[Card], count: i64) -> None:
        self.index = index
        self.turn = turn
        self.sort = sort
        self.cards = cards
        self.count = count


@final
class _Open:
    """A use, and how often it has been made: in this turn, if that is what limits it."""

    def __init__(self, use: Use, made: i64) -> None:
        self.use = use
        self.made = made


@final
class Outlook:
    """For a game that waits between steps, with the stack empty."""

    def __init__(self, state: State, promises: Promises, needs: list[Need]) -> None:
        self._state = state
        self._promises = promises
        self._needs = needs
        self.is_wild = False
        self._is_boundless = False
        self._open: list[_Open] = []
        self._investments: list[Use] = []  # that add to the flow of mana
        self._earners: list[Use] = []  # that add mana at once, made in this turn
        self._savers: list[Use] = []  # the same, made in earlier turns
        self._sum = Gain()  # of all that has been used; its mana is that which had no price
        self._flow: i64 = 0  # of what is on the battlefield
        self._mana: i64 = 0  # in this turn, from that flow and from what has been bought
        self._spendable: i64 = 0  # in the turns before this one
        # Lands that are yet to be played.
        self._land_flows: list[int] = []
        self._land_firsts: list[int] = []  # what each can add in the turn that it is played
        self._played: i64 = 0  # before this turn
        self._played_flow: i64 = 0
        self._drops: i64 = 0  # in this turn, and `_all_drops` so far, without any extra ones
        self._all_drops: i64 = 0
        # The window on the library.
        self._next = state.top(PLAYER, LIBRARY)
        self._seen: i64 = 0
        self._seen_in_place: i64 = 0
        self._has_thin_window = False
        self._has_known_cards = False
        self._lands_in_play: i64 = 0
        self._spells: i64 = 0
        self._replays = Replays(promises)

    def first_hopeless(self) -> Need | None:
        need = self.first_unreached()
        return None if self.is_wild else need

    def first_unreached(self) -> Need | None:
        """As if what is wild gained nothing. `is_wild` then says whether there was any."""
        state = self._state
        if state.has_extra_steps() or state.flagged_from(state.first(0, PAST), PHASED_OUT):
            return None
        if state.count(OPPONENT, BATTLEFIELD):  # The cards were read as if there were none.
            return None
        self._take_stock()
        turn = state.turns_taken(PLAYER)
        while True:
            self._use_everything()
            if self._is_boundless:
                return None
            mana = self._available()
            self._needs = [need for need in self._needs if not self._has_enough(need, mana)]
            for need in self._needs:
                if need.turn <= turn:
                    return need
            if not self._needs:
                return None
            turn += 1
            self._begin_turn(mana)

    def _take_stock(self) -> None:
        state = self._state
        for active in state.lasting():
            self._have(self._promises.of_effect(active), False)
        for entry in entries(state, 1 << CAST | 1 << ENTER):
            self._note_played(entry.card)
            self.is_wild = self.is_wild or _is_another_name(entry.traits.name, entry.card)
        card = state.first_permanent()
        while card:
            self._take_permanent(card)
            card = state.next_permanent(card)
        for zone in (HAND, EXILE, COMMAND, SIDEBOARD, GRAVEYARD):
            for owner in (PLAYER, OPPONENT):
                self._take_pile(owner, zone)
        self._mana += state.pool_total(PLAYER)
        if state.pool_total(PLAYER):
            self._sum.sources.append(source_of(types_in(PLENTY), state.pool_total(PLAYER)))
        if state.active_player() == PLAYER and state.step() <= MAIN2:
            self._drops = self._all_drops = 1 - min(state.tally(PLAYER, LANDS_PLAYED), 1)
            self._sum.depth += 1 if state.step() < DRAW else 0

    def _take_permanent(self, card: i64) -> None:
        state = self._state
        promise = self._promises.of_permanent(state, card)
        is_spent = state.is_tapped(card)
        self._note_played(state.card(card))
        self._have(promise.in_play, is_spent)
        printed = self._promises.of_card(state.card(card))
        self._offer_all(printed.in_graveyard, False)
        self.is_wild = self.is_wild or (printed.is_wild_as_token and state.is_token(card))
        if state.controller(card) == PLAYER:
            tapping = promise.tapping
            self._lands_in_play += 1 if state.has_type(card, LAND) else 0
            self._flow += tapping.flow
            self._sum.sources += tapping.sources
            if can_tap(state, card):
                self._mana += tapping.flow
            elif not is_spent:
                self._sum.sleepy += tapping.flow

    def _have(self, gain: Gain, is_tapped: bool) -> None:
        self._flow += gain.flow
        self._mana += gain.fresh
        self._sum.sleepy += gain.sleepy
        self._collect_free(gain, is_tapped)

    def _take_pile(self, owner: i64, zone: i64) -> None:
        state = self._state
        card = state.first(owner, zone)
        while card:
            if owner == PLAYER and zone == COMMAND:  # from where nothing but its own cost plays it
                self._offer_all(self._promises.of_card(state.card(card)).in_hand, False)
            elif owner == PLAYER and zone != GRAVEYARD:
                self._reach(state.card(card))
            elif zone == GRAVEYARD or zone == COMMAND:
                self._offer_all(self._promises.of_card(state.card(card)).in_graveyard, False)
                self._meet(state.card(card))
                self._replays.lose(state.card(card))
            card = state.after(card)

    def _begin_turn(self, mana: i64) -> None:
        total = self._sum
        self._spendable += mana
        self._played = self._lands_played()
        self._played_flow = _best(self._land_flows, self._played)
        self._drops = 1
        self._all_drops += 1
        self._savers += self._earners
        self._earners = []
        self._mana = self._flow + self._bought_flow()
        total.sleepy = 0
        total.depth += 1
        for each in self._open:
            if each.use.times > 0 or each.use.times == AS_OFTEN_AS_PAID:
                each.made = 0

    def _use_everything(self) -> None:
        rounds: i64 = 0
        has_changed = True
        while has_changed and self._needs and not self._is_boundless:
            self._widen_window()
            has_changed = False
            mana = self._available()
            for index in range(len(self._open)):
                has_changed = self._try(self._open[index], mana) or has_changed
            has_changed = self._replay() or has_changed
            rounds += 1
            if max(rounds, mana, self._seen) > _BOUNDLESS or len(self._open) > _MOST_USES:
                self._is_boundless = True

    def _replay(self) -> bool:
        cards = self._replays.take_new()
        for card in cards:
            self._note_played(card)
            self._collect(self._promises.of_card(card).replayed, False)
        return len(cards) > 0

    def _try(self, each: _Open, mana: i64) -> bool:
        use = each.use
        gain = use.gain
        if use.times != AS_OFTEN_AS_PAID and each.made >= self._most(use):
            return False
        price = self._price(use)
        if use.is_land:
            if self._drops + self._sum.drops == 0:
                return False
        elif price > mana or not self._has_colors(use.pips):
            return False
        if use.times == AS_OFTEN_AS_PAID:
            outlay = price - gain.quick_mana()
            if outlay <= 0:
                self.is_wild = True
                if each.made:
                    return False
            elif each.made * outlay + price > mana:
                return False
        each.made += 1
        if use.card is not None:
            self._spells += 0 if use.is_land else 1
            self._note_played(use.card)
        if use.is_land:
            self._land_flows.append(gain.flow)
            self._land_firsts.append(gain.fresh + gain.sleepy)
            self._collect_free(gain, False)
            return True
        if gain.flow:
            self._investments.append(use)
        if gain.quick_mana():
            self._earners.append(use)
        self._collect(gain, False)
        return True

    def _most(self, use: Use) -> i64:
        if use.times == FOR_EACH_LAND:
            return self._lands_played() + self._sum.lands + self._sum.thinning
        if use.times == FOR_EACH_SPELL:
            return i64(_BOUNDLESS) if self._replays.done else self._spells
        return max(use.times, 1)

    def _price(self, use: Use) -> i64:
        return max(use.price - self._sum.discount, total_of(use.pips))

    def _collect_free(self, gain: Gain, is_tapped: bool) -> None:
        self._sum.stock += gain.stock + gain.burst
        self._collect(gain, is_tapped)

    def _collect(self, gain: Gain, is_tapped: bool) -> None:
        """All but its mana."""
        total = self._sum
        self.is_wild = self.is_wild or gain.is_wild
        total.discount += gain.discount
        total.lands += gain.lands
        total.drops += gain.drops
        total.depth += gain.depth
        total.thinning += gain.thinning
        total.hastens = total.hastens or gain.hastens
        total.shuffles = total.shuffles or gain.shuffles
        self._replays.allow(gain)
        if gain.sources:
            total.sources += gain.sources
        self._offer_all(gain.uses, is_tapped)
        for card in gain.cards if len(self._open) <= _MOST_USES else []:
            self._reach(card)
        for card in gain.finds:
            self._note_played(card)

    def _offer_all(self, uses: list[Use], is_tapped: bool) -> None:
        for use in uses:
            is_spent = use.times > 0 and (use.waits or (is_tapped and use.taps))
            self._open.append(_Open(use, use.times if is_spent else i64(0)))

    def _meet(self, card: Card) -> None:
        self._replays.meet(card)
        self._note(TO_HOLD, card)

    def _reach(self, card: Card) -> None:
        promise = self._promises.of_card(card)
        self._meet(card)
        self._offer_all(promise.in_hand, False)
        if promise.acts_unplayed:
            self._replays.lose(card)

    def _note_played(self, card: Card) -> None:
        self._note(TO_PLAY, card)
        self._meet(card)
        self._replays.use(card)

    def _note(self, sort: i64, card: Card) -> None:
        for need in self._needs:
            if need.sort == sort and any(each is card for each in need.cards):
                self._needs = [other for other in self._needs if other is not need]

    def _has_enough(self, need: Need, mana: i64) -> bool:
        if need.sort == LANDS:
            return self._lands_in_play + self._lands_played() + self._sum.lands >= need.count
        return need.sort == MANA and mana >= need.count

    # Mana

    def _available(self) -> i64:
        total = self._sum
        count = self._lands_played()
        newest = _best(self._land_firsts, min(self._drops + total.drops, count))
        from_lands = min(self._played_flow + newest, _best(self._land_flows, count))
        mana = self._mana + total.stock + from_lands + (total.sleepy if total.hastens else 0)
        for use in self._earners:
            quick = use.gain.quick_mana() - (i64(0) if total.hastens else use.gain.sleepy)
            mana += max(quick - self._price(use), 0)
        for use in self._savers:  # A burst can be put off, but its price with it.
            mana += use.gain.stock + max(use.gain.burst - self._price(use), 0)
        return mana

    def _lands_played(self) -> i64:
        """By the end of this turn. An extra drop may have waited for a land."""
        extra = self._sum.drops
        most = min(self._played + self._drops + extra, self._all_drops + extra)
        return min(most, len(self._land_flows))

    def _bought_flow(self) -> i64:
        """The most that the mana of the turns so far can have paid for: a knapsack."""
        budget = self._spendable
        best = vec[i64]([0] * (budget + 1))
        for use in self._investments:
            gain = use.gain
            weight = max(self._price(use) - gain.quick_mana(), 0)
            for left in range(budget, weight - 1, -1):
                best[left] = max(best[left], best[left - weight] + gain.flow)
        return best[budget]

    def _has_colors(self, pips: i64) -> bool:
        """By Hall's theorem, each set of the types must have sources for all of its pips."""
        wanted = types_in(pips)
        types = wanted
        while types:
            short: i64 = 0
            for mana_type in range(i64(MANA_TYPES)):
                short += count_in(pips, mana_type) if types >> mana_type & 1 else 0
            for source in self._sum.sources:
                short -= amount_from(source) if types_from(source) & types else 0
            if short > 0:
                return False
            types = types - 1 & wanted
        return True

    # The library

    def _widen_window(self) -> None:
        """A shuffle may bring up any card whose place is known, and keeps the others' order."""
        state = self._state
        total = self._sum
        if total.shuffles and not self._has_known_cards:
            self._has_known_cards = True
            card = self._next
            while card:
                if not _is_in_place(state, card):
                    self._reach(state.card(card))
                card = state.before(card)
        while self._next:
            card = self._next
            passed = self._seen_in_place if total.shuffles else self._seen
            if passed >= total.depth + (total.thinning if self._has_thin_window else 0):
                break
            self._next = state.before(card)
            self._seen += 1
            self._seen_in_place += 1 if _is_in_place(state, card) else 0
            if self._promises.of_card(state.card(card)).is_sought:
                self._has_thin_window = True
            if _is_in_place(state, card) or not self._has_known_cards:
                self._reach(state.card(card))


def _is_another_name(name: str, card: Card) -> bool:
    """As that of what it copied, which may be the name that is needed."""
    return name != card.name and not any(face.name == name for face in card.faces)


def _is_in_place(state: State, card: i64) -> bool:
    return state.has_flag(card, UNPLACED) and not state.seen_by(card)


def _best(numbers: list[int], count: i64) -> i64:
    """The sum of the `count` largest."""
    total: i64 = 0
    for number in numbers if count >= len(numbers) else sorted(numbers)[len(numbers) - count :]:
        total += number
    return total
