"""A position in a kinder game, where conditions hold and nothing but mana is ever lost."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.flags import UNPLACED
from apnap.engine.state.hashing import KEY_MASK, mix
from apnap.engine.state.mana_cost import count_in, total_of, types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import LIBRARY, MANA_TYPES
from apnap.goldfish.search.chronicle import PLAYER
from apnap.goldfish.search.gains import (
    AS_OFTEN_AS_PAID,
    FOR_EACH_LAND,
    FOR_EACH_SPELL,
    NEXT_TURN,
    ONCE,
    UNKNOWN,
    Gain,
    Promise,
    Promises,
    Use,
    amount_from,
    types_from,
    union,
)

_BOUNDLESS: Final = 40  # of mana, cards in reach or rounds of uses, past which nothing is proved
_MOST_USES: Final = 300


@final
class Sketch:
    """Whatever is free or gains nothing is done as soon as it can be, at no cost.

    If it `is_strict`, the rest are `offers`, which must be paid for, and picks are left to be
    made. If not, those are free as well once there is mana enough, and a pick gets every card.
    """

    def __init__(self, state: State, promises: Promises, wanted: int, is_strict: bool) -> None:
        self._state = state
        self._promises = promises
        self._wanted = wanted  # cards that are needed
        self._is_strict = is_strict
        self.turn: i64 = 0
        self.sum = Gain()  # Its burst and its fresh mana are all that this turn has had.
        self.spent: i64 = 0
        self._pips: i64 = 0  # among what is spent
        self.made: i64 = 0  # a hash of all that has been done, in whatever order
        self.offers: list[Use] = []
        self._free: list[Use] = []
        self._standing: tuple[Use, ...] = ()  # that come again
        self._repeated: tuple[Use, ...] = ()  # in this turn
        self._spells: i64 = 0
        self._has_untold_spells = False
        self.lands_before: i64 = 0
        self._arrivals: i64 = 0  # of lands
        self.lost = 0  # cards in a graveyard, or able to act from the hand
        self._replayed = 0
        self._plays: tuple[int, ...] = ()  # of cards that are needed, one for each
        self._unnumbered = 0  # cards that may have come in any number
        # Unless it is strict, the lands that are yet to be played.
        self._land_uses: tuple[Use, ...] = ()
        self._land_flows: list[int] = []
        self._land_firsts: list[int] = []  # what each can add in the turn that it is played
        self._played: i64 = 0  # before this turn
        self._played_flow: i64 = 0
        self.drops: i64 = 0  # in this turn, and `all_drops` so far, without any extra ones
        self.all_drops: i64 = 0
        # The window on the library.
        self.draws: i64 = 0  # in draw steps
        self._next = state.top(PLAYER, LIBRARY)
        self._window = 0
        self._seen: i64 = 0
        self._seen_in_place: i64 = 0
        self._has_known_cards = False

    def copy(self) -> Sketch:
        twin = Sketch(self._state, self._promises, self._wanted, self._is_strict)
        twin.sum.add(self.sum)
        twin.turn, twin.spent, twin._pips = self.turn, self.spent, self._pips
        twin.offers, twin._free = self.offers.copy(), self._free.copy()
        twin.made, twin._standing = self.made, self._standing
        twin._spells, twin._arrivals = self._spells, self._arrivals
        twin._has_untold_spells, twin.lands_before = self._has_untold_spells, self.lands_before
        twin.lost, twin._replayed = self.lost, self._replayed
        twin._plays, twin._unnumbered = self._plays, self._unnumbered
        twin._land_flows, twin._land_firsts = self._land_flows, self._land_firsts
        twin._land_uses = self._land_uses
        twin._played, twin._played_flow = self._played, self._played_flow
        twin.drops, twin.all_drops, twin.draws = self.drops, self.all_drops, self.draws
        twin._next, twin._window, twin._seen = self._next, self._window, self._seen
        twin._seen_in_place, twin._has_known_cards = self._seen_in_place, self._has_known_cards
        return twin

    def begin_turn(self) -> None:
        total = self.sum
        total.stock = min(total.stock, self.mana_left())
        total.fresh = total.flow
        total.burst = total.sleepy = self.spent = self._pips = 0
        total.sources += total.resting
        total.picks += total.top_picks
        total.resting = total.top_picks = self._repeated = ()
        self._played = self._lands_played()
        self._played_flow = _best(self._land_flows, self._played)
        self.turn += 1
        self.drops = 1
        self.all_drops += 1
        self.draws += 1
        if self._standing:
            self.offers = [use for use in self.offers if use.times <= 0]
            self._free = [use for use in self._free if use.times <= 0]
            for use in self._standing:
                self._open(use, 1 if use.times == NEXT_TURN else use.times)
            self._standing = tuple([use for use in self._standing if use.times != NEXT_TURN])

    def settle(self) -> bool:
        """Do all that is free. Says whether that came to an end."""
        total = self.sum
        for _ in range(i64(_BOUNDLESS)):
            if total.depth:
                total.picks += total.top_picks
                total.top_picks = ()
            while total.picks and not self._is_strict:
                for option in self.take_pick():
                    self.pick(option)
            self._widen_window()
            arrivals = self._lands_played() + total.lands + total.thinning
            self._reopen(FOR_EACH_LAND, arrivals - self._arrivals)
            self._arrivals = arrivals
            mana = self.mana_left()
            if max(mana, self._seen) > _BOUNDLESS or len(self._free) > _MOST_USES:
                return False
            uses, self._free = self._free, []
            has_changed = self._replay()
            for use in uses:
                if not self._is_in_reach(use, mana):
                    self._free.append(use)
                else:
                    self._make(use)
                    has_changed = True
            if not has_changed:
                return True
        return False

    # Uses

    def hold(self, promise: Promise) -> None:
        self.sum.held |= promise.bit
        self.lost = union(self.lost, promise.bit if promise.acts_unplayed else 0)
        self.offer(promise.in_hand, False)

    def take_pick(self) -> list[Promise]:
        picks = self.sum.picks
        self.sum.picks = picks[1:]
        return self._promises.options(picks[0], self._wanted)

    def pick(self, option: Promise) -> None:
        self.made = self.made + mix(0, id(option)) & KEY_MASK
        self.sum.sought = union(self.sum.sought, option.bit)
        self.hold(option)

    def collect(self, gain: Gain, is_tapped: bool, is_timed: bool = False) -> None:
        """Unless it `is_timed`, its mana may come whenever that is best."""
        total = self.sum
        total.add(gain)
        self._unnumbered = union(self._unnumbered, gain.finds)
        if not is_timed:
            total.burst -= gain.burst
            total.stock += gain.burst
        total.uses = ()
        self.offer(gain.uses, is_tapped)

    def offer(self, uses: tuple[Use, ...], is_tapped: bool) -> None:
        for use in uses:
            if use.times == ONCE or use.times == AS_OFTEN_AS_PAID:
                self._open(use, 1)
                continue
            self._standing += (use,)
            if use.times == FOR_EACH_SPELL or use.times == FOR_EACH_LAND:
                self._open(use, self._spells if use.times == FOR_EACH_SPELL else self._arrivals)
            elif not (use.waits or (is_tapped and use.taps)):
                self._open(use, use.times)

    def _open(self, use: Use, count: i64) -> None:
        is_wanted = use.cards != 0 and use.cards & self._wanted != 0
        is_paid = use.price > 0 and (is_wanted or not use.gain.is_idle())
        uses = self.offers if self._is_strict and (is_paid or use.is_land) else self._free
        for _ in range(count):
            uses.insert(0 if is_wanted else len(uses), use)

    def _reopen(self, times: i64, count: i64) -> None:
        for use in self._standing:
            if use.times == times and count > 0:
                self._open(use, count)

    def _is_in_reach(self, use: Use, mana: i64) -> bool:
        """An idle use may have been made before any of this turn's mana was spent."""
        if use.is_land and self._times_played(use) >= self.all_drops + self.sum.drops:
            return False  # A land that returns itself would go on for ever.
        if use.is_land or use.gain.is_wild or not self._has_needs(use):
            return self.can_pay(use, mana)
        for each in self._repeated:
            mana -= self.outlay(use) - use.gain.quick_mana() if each is use else 0
        return self._price(use) <= mana + self.spent and self._has_colors(use.pips)

    def _times_played(self, land: Use) -> i64:
        count: i64 = 0
        for each in self._land_uses:
            count += 1 if each is land else 0
        return count

    def can_pay(self, use: Use, mana: i64) -> bool:
        if use.is_land:
            return self.drops + self.sum.drops > 0
        is_paid = self._price(use) <= mana and self._has_needs(use)
        return is_paid and self._has_colors(use.pips + self._pips)

    def _has_needs(self, use: Use) -> bool:
        if use.least_lands > self.lands():
            return False
        return not use.needs or self.has_any(use.needs)

    def has_any(self, cards: int) -> bool:
        """Whether one of them has been played, or may have acted without that."""
        return cards & self.sum.finds != 0 or cards & self.lost != 0

    def count_play(self, cards: int) -> None:
        if cards and cards & self._wanted:
            self._plays += (cards,)

    def may_have(self, cards: int, count: i64) -> bool:
        """Whether so many of some needed cards may be on the battlefield."""
        for played in self._plays:
            count -= 1 if played & cards else 0
        return count <= 0 or cards & self._unnumbered != 0

    def pay(self, index: i64) -> None:
        use = self.offers.pop(index)
        self.spent += self.outlay(use)
        self._pips += use.pips
        self.sum.flow -= use.loss
        if use.is_land:
            self.sum.lands += 1
            self.sum.drops -= 1 - self.drops
            self.drops = 0
        self._make(use)

    def _make(self, use: Use) -> None:
        gain, total = use.gain, self.sum
        self.made = self.made + mix(0, id(use)) & KEY_MASK
        total.finds = union(total.finds, use.cards)
        self.count_play(use.cards)
        self.collect(gain, False, use.times > 0 or (self._is_strict and use.price > 0))
        if use.is_land and not self._is_strict:  # Only the best that there are drops for count.
            total.flow -= gain.flow
            total.fresh -= gain.fresh
            total.sleepy -= gain.sleepy
            self._land_uses += (use,)
            self._land_flows = _with(self._land_flows, gain.flow)
            self._land_firsts = _with(self._land_firsts, gain.fresh + gain.sleepy)
        elif use.cards and not use.is_land:
            self._spells += 1
            self._reopen(FOR_EACH_SPELL, 1)
        if use.times != AS_OFTEN_AS_PAID:
            return
        if gain.is_idle():
            self._has_untold_spells = self._has_untold_spells or use.cards != 0
        elif self.outlay(use) <= gain.quick_mana():
            total.is_wild = True
        if not gain.is_idle() and not total.is_wild:
            self._repeated += () if self._is_strict else (use,)
            self._open(use, 1)

    def _replay(self) -> bool:
        total = self.sum
        if self._has_untold_spells and any(use.times == FOR_EACH_SPELL for use in self._standing):
            total.is_wild = True
        is_counted = len(total.returns) + len(total.revivals) > 0
        if not (is_counted or total.catalysts or total.replays or total.reuses or total.recalls):
            return False
        active = total.finds | self.lost
        total.is_wild = total.is_wild or active & total.catalysts != 0
        within = active | total.held
        cards = within & total.replays | active & total.reuses | self.lost & total.recalls
        cards &= ~self._replayed
        self._replayed |= cards
        read = self._promises.of_replaying
        gains = [read(0, 0, cards)] if cards else []
        gains += [read(each & active, 0, 0) for each in total.returns if each & active]
        gains += [read(0, each & within, 0) for each in total.revivals if each & within]
        if gains:
            self._has_untold_spells = True
            total.returns = tuple([each & ~active for each in total.returns])
            total.revivals = tuple([each & ~within for each in total.revivals])
        for gain in gains:
            self.collect(gain, False)
        return len(gains) > 0

    # Mana

    def mana_left(self) -> i64:
        total = self.sum
        count = self._lands_played()
        newest = _best(self._land_firsts, min(self.drops + total.drops, count))
        mana = min(self._played_flow + newest, _best(self._land_flows, count))
        return mana + total.quick_mana() - (i64(0) if total.hastens else total.sleepy) - self.spent

    def _lands_played(self) -> i64:
        """By the end of this turn. An extra drop may have waited for a land."""
        most = min(self._played + self.drops, self.all_drops) + self.sum.drops
        return min(most, len(self._land_flows))

    def lands(self) -> i64:
        return self.lands_before + self._lands_played() + self.sum.lands

    def outlay(self, use: Use) -> i64:
        return max(self._price(use) - use.refund, 0)

    def _price(self, use: Use) -> i64:
        price = use.price
        for cards in self.sum.discounts:
            price -= 1 if cards < 0 or cards & use.cards else 0
        return max(price, total_of(use.pips))

    def _has_colors(self, pips: i64) -> bool:
        """By Hall's theorem, each set of the types must have sources for all of its pips."""
        wanted = types_in(pips)
        types = wanted
        while types:
            short: i64 = 0
            for mana_type in range(i64(MANA_TYPES)):
                short += count_in(pips, mana_type) if types >> mana_type & 1 else 0
            for source in self.sum.sources:
                short -= amount_from(source) if types_from(source) & types else 0
            if short > 0:
                return False
            types = types - 1 & wanted
        return True

    # The library

    def _widen_window(self) -> None:
        """A shuffle may bring up any card whose place is known, and keeps the others' order."""
        state, total = self._state, self.sum
        if total.shuffles and not self._has_known_cards:
            self._has_known_cards = True
            card = self._next
            while card:
                if not _is_in_place(state, card):
                    self.hold(self._promises.of_card(state.card(card)))
                card = state.before(card)
        while self._next:
            card = self._next
            beyond = (self._seen_in_place if total.shuffles else self._seen) - self.draws
            if beyond >= total.depth + (total.thinning if self._window & total.sought else 0):
                break
            promise = self._promises.of_card(state.card(card))
            self._next = state.before(card)
            self._window |= promise.bit
            self._seen += 1
            self._seen_in_place += 1 if _is_in_place(state, card) else 0
            if _is_in_place(state, card) or not self._has_known_cards:
                self.hold(promise)
        total.finds = total.finds if self._next else total.finds | UNKNOWN  # put on the bottom


def _is_in_place(state: State, card: i64) -> bool:
    return state.has_flag(card, UNPLACED) and not state.seen_by(card)


def _with(numbers: list[int], number: int) -> list[int]:
    return sorted([*numbers, number])


def _best(numbers: list[int], count: i64) -> i64:
    """The sum of the `count` largest, which come last."""
    total: i64 = 0
    for index in range(len(numbers) - count, len(numbers)):
        total += numbers[index]
    return total
