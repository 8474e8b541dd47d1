"""The most that cards can do towards more mana, more lands and more cards."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.card import Card
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.traits import Traits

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
        # Cards of which it may get another use: those within reach, those that have been played,
        # and those that can have left the battlefield since.
        self.replays: list[Card] = []
        self.reuses: list[Card] = []
        self.recalls: list[Card] = []

    def quick_mana(self) -> i64:
        return self.burst + self.stock + self.fresh + self.sleepy

    def adds_up(self) -> bool:
        """Whether having it twice could be better than having it once."""
        return self._has_numbers() or any(use.gain.adds_up() for use in self.uses)

    def _has_numbers(self) -> bool:
        mana = self.burst or self.stock or self.flow or self.discount
        return bool(mana or self.lands or self.drops or self.depth or self.thinning)

    def is_nothing(self) -> bool:
        is_replay = self.replays or self.reuses or self.recalls
        is_minor = self.hastens or self.shuffles or self.sources or self.finds
        return not (self.is_productive() or is_replay or is_minor or self.uses)

    def is_productive(self) -> bool:
        """Whether it brings any mana, land or card of its own."""
        if self.is_wild or self.cards or self._has_numbers():
            return True
        return any(use.gain.is_productive() for use in self.uses)

    def flattened(self) -> Gain:
        """With all its uses taken as made. It is for one that is not productive."""
        whole = Gain()
        whole.add(self)
        for use in self.uses:
            whole.add(use.gain.flattened())
        whole.uses = []
        return whole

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
        self.reuses += other.reuses
        self.recalls += other.recalls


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
        self.is_wild_as_token = False  # what copies only tokens was not read as copying it
        self.is_lasting_land = False  # it stays, unless something `endangers_lands`
        self.endangers_lands = False
        self.acts_unplayed = False  # as by cycling
        self.is_sought = False  # a search may take it out of the library


@final
class Promises:
    """Looks up what has been read off the cards."""

    def __init__(
        self,
        of_card: Callable[[Card], Promise],
        of_permanent: Callable[[Traits], Promise],
        of_effect: Callable[[Active], Gain],
    ) -> None:
        self.of_effect = of_effect
        self._of_card = of_card
        self._of_permanent = of_permanent
        self._known: dict[object, Promise] = {}

    def of_card(self, card: Card) -> Promise:
        promise = self._known.get(card)
        if promise is None:
            promise = self._known[card] = self._of_card(card)
        return promise

    def of_permanent(self, state: State, entity: i64) -> Promise:
        details = state.details(entity)
        if details.base is details.card.traits:
            return self.of_card(details.card)
        return self._of_permanent(details.base)
