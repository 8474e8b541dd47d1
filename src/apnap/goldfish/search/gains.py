"""The most that cards can do towards more mana, more lands and more cards."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.card import Card

# How often a use can be made, unless it is some number of times each turn.
ONCE: Final = 0
AS_OFTEN_AS_PAID: Final = -1
FOR_EACH_SPELL: Final = -2
FOR_EACH_LAND: Final = -3


@final
class Gain:
    """Every number is an upper bound. A wild gain has none: it may lead to anything."""

    def __init__(self) -> None:
        self.is_wild = False
        self.burst: i64 = 0  # mana that must be spent at once
        self.stock: i64 = 0  # mana that can wait, like a Treasure's
        self.flow: i64 = 0  # mana in every later turn
        self.fresh: i64 = 0  # how much of that flow comes in this turn too
        self.sleepy: i64 = 0  # and how much more with haste
        self.hastens = False
        self.sources: list[int] = []  # each a bit set of types of mana, with an amount above it
        self.discount: i64 = 0  # of generic mana, on everything
        self.lands: i64 = 0  # put onto the battlefield
        self.drops: i64 = 0  # lands that may be played or put there from the hand
        self.depth: i64 = 0  # cards reached from the top of the library
        self.thinning: i64 = 0  # cards searched out of it
        self.shuffles = False
        self.uses: list[Use] = []  # that become possible
        self.cards: list[Card] = []  # that come within reach
        self.finds: list[Card] = []  # of which it may get some, whose gains are counted here
        self.replays: list[Card] = []  # that it may play, or play again, once they are within reach

    def quick_mana(self) -> i64:
        return self.burst + self.stock + self.fresh + self.sleepy

    def adds_up(self) -> bool:
        """Whether having it twice could be better than having it once."""
        return self._has_numbers() or any(use.gain.adds_up() for use in self.uses)

    def _has_numbers(self) -> bool:
        mana = self.burst or self.stock or self.flow or self.discount
        return bool(mana or self.lands or self.drops or self.depth or self.thinning)

    def is_nothing(self) -> bool:
        return not (self.is_productive() or self.replays or self.finds)

    def is_productive(self) -> bool:
        """Whether it does more than replay cards."""
        if self.is_wild or self.hastens or self.shuffles or self.sources or self.cards:
            return True
        return self._has_numbers() or any(use.gain.is_productive() for use in self.uses)

    def all_replays(self) -> list[Card]:
        return self.replays + [card for use in self.uses for card in use.gain.all_replays()]

    def add(self, other: Gain) -> None:
        self._join(other)
        self.burst += other.burst
        self.stock += other.stock
        self.flow += other.flow
        self.fresh += other.fresh
        self.sleepy += other.sleepy
        self.discount += other.discount
        self.lands += other.lands
        self.drops += other.drops
        self.depth += other.depth
        self.thinning += other.thinning

    def allow(self, other: Gain) -> None:
        """Make it a bound on this or the other, but not both."""
        self._join(other)
        self.burst = max(self.burst, other.burst)
        self.stock = max(self.stock, other.stock)
        self.flow = max(self.flow, other.flow)
        self.sleepy = max(self.sleepy, other.sleepy)
        self.fresh = max(self.fresh, other.fresh)
        self.discount = max(self.discount, other.discount)
        self.lands = max(self.lands, other.lands)
        self.drops = max(self.drops, other.drops)
        self.depth = max(self.depth, other.depth)
        self.thinning = max(self.thinning, other.thinning)

    def _join(self, other: Gain) -> None:
        self.is_wild = self.is_wild or other.is_wild
        self.hastens = self.hastens or other.hastens
        self.shuffles = self.shuffles or other.shuffles
        self.sources += other.sources
        self.uses += other.uses
        self.cards += other.cards
        self.finds += other.finds
        self.replays += other.replays


def source_of(types: i64, amount: i64) -> i64:
    return types | amount << 8


def types_from(source: i64) -> i64:
    return source & 0xFF


def amount_from(source: i64) -> i64:
    return source >> 8


@final
class Use:
    """Something that can be done for at least `price` mana, among which must be `pips`.

    `card` is the one that is played by it, if any, and `is_land` says that it takes a land drop.
    """

    def __init__(self, gain: Gain, price: i64 = 0, pips: i64 = 0, times: i64 = ONCE) -> None:
        self.gain = gain
        self.price = price
        self.pips = pips
        self.times = times
        self.taps = False
        self.waits = False  # it cannot be made in the turn in which it is come upon
        self.card: Card | None = None
        self.is_land = False


@final
class Promise:
    """What one card has to offer, by where it is."""

    def __init__(self) -> None:
        self.in_hand: list[Use] = []  # playing it included
        self.in_graveyard: list[Use] = []
        self.in_play = Gain()  # besides tapping for mana
        self.tapping = Gain()
        self.replayed = Gain()  # by playing it for free, or again: wild, unless it only replays
        self.is_sought = False  # a search may take it out of the library
