"""The most that cards can do towards more mana, more lands and more cards.

A set of cards is a bit set, in which each card has the `bit` of its promise.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.card import Card
from apnap.engine.state.records import Active, Details
from apnap.engine.state.state import State

# How often a use can be made, unless it is some number of times each turn.
ONCE: Final = 0
AS_OFTEN_AS_PAID: Final = -1
FOR_EACH_SPELL: Final = -2
FOR_EACH_LAND: Final = -3
NEXT_TURN: Final = -4  # once, and no sooner

# The bits of no card.
UNKNOWN: Final = 1  # stands for anything that was not foreseen
INTO_PLAY: Final = 2  # marks a pick whose card is put onto the battlefield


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
        self.sources: tuple[int, ...] = ()  # each a bit set of types of mana, under an amount
        self.resting: tuple[int, ...] = ()  # sources that are tapped until the next turn
        self.discounts: tuple[int, ...] = ()  # each the cards that cost one generic mana less
        self.lands: i64 = 0  # put onto the battlefield
        self.drops: i64 = 0  # lands that may be played or put there from the hand
        self.depth: i64 = 0  # cards reached from the top of the library
        self.thinning: i64 = 0  # cards searched out of it
        self.shuffles = False
        self.uses: tuple[Use, ...] = ()  # that become possible
        self.picks: tuple[int, ...] = ()  # each the cards of which one comes to hand
        self.top_picks: tuple[int, ...] = ()  # the same, once another card is reached
        # Each is some cards that can be used once more: from the hand if played, or else for free.
        self.returns: tuple[int, ...] = ()
        self.revivals: tuple[int, ...] = ()
        # The rest are sets of cards.
        self.sought = 0  # that the thinning may take
        self.finds = 0  # of which it may get some, whose gains are counted here
        self.held = 0  # that are anywhere but in the library or the command zone
        self.catalysts = 0  # with any of which it is wild
        # Of which it may get any number of uses once they are: held, played, or in a graveyard.
        self.replays = 0
        self.reuses = 0
        self.recalls = 0

    def quick_mana(self) -> i64:
        return self.burst + self.stock + self.fresh + self.sleepy

    def adds_up(self) -> bool:
        """Whether having it twice could be better than having it once."""
        is_counted = self.has_numbers() or len(self.returns) + len(self.revivals) > 0
        return is_counted or any(use.gain.adds_up() for use in self.uses)

    def has_numbers(self) -> bool:
        mana = self.burst or self.stock or self.flow or len(self.discounts)
        cards = self.depth or self.thinning or len(self.picks) or len(self.top_picks)
        return bool(mana or cards or self.lands or self.drops)

    def is_idle(self) -> bool:
        """Whether it gains nothing, or nothing but what is wild."""
        is_replay = self.replays or self.reuses or self.recalls or self.catalysts
        is_minor = self.hastens or self.shuffles or self.finds != 0 or self.held != 0
        parts = len(self.sources) + len(self.resting) + len(self.uses)
        return not (parts or is_replay or is_minor or self.adds_up())

    def is_nothing(self) -> bool:
        return self.is_idle() and not self.is_wild

    def add(self, other: Gain) -> None:
        self.is_wild = self.is_wild or other.is_wild
        self.hastens = self.hastens or other.hastens
        self.shuffles = self.shuffles or other.shuffles
        self.burst += other.burst
        self.stock += other.stock
        self.flow += other.flow
        self.fresh += other.fresh
        self.sleepy += other.sleepy
        self.lands += other.lands
        self.drops += other.drops
        self.depth += other.depth
        self.thinning += other.thinning
        if other.sources or other.resting or other.uses:
            self.sources += other.sources
            self.resting += other.resting
            self.uses += other.uses
        if other.discounts or other.picks or other.top_picks or other.returns or other.revivals:
            self.discounts += other.discounts
            self.picks += other.picks
            self.top_picks += other.top_picks
            self.returns += other.returns
            self.revivals += other.revivals
        self.sought = union(self.sought, other.sought)
        self.finds = union(self.finds, other.finds)
        self.held = union(self.held, other.held)
        self.catalysts = union(self.catalysts, other.catalysts)
        self.replays = union(self.replays, other.replays)
        self.reuses = union(self.reuses, other.reuses)
        self.recalls = union(self.recalls, other.recalls)


def union(cards: int, more: int) -> int:
    """Most sets are empty, and `|` would copy the other."""
    return cards | more if cards and more else cards or more


def source_of(types: i64, amount: i64) -> i64:
    return types | amount << 8


def types_from(source: i64) -> i64:
    return source & 0xFF


def amount_from(source: i64) -> i64:
    return source >> 8


@final
class Use:
    """Something that can be done for at least `price` mana, among which must be `pips`."""

    def __init__(self, gain: Gain, price: i64 = 0, pips: i64 = 0, times: i64 = ONCE) -> None:
        self.gain = gain
        self.price = price
        self.pips = pips
        self.times = times
        self.refund: i64 = 0  # of the price, as from a filter of mana
        self.loss: i64 = 0  # of flow, since its source is given up
        self.taps = False
        self.waits = False  # it cannot be made in the turn in which it is come upon
        self.cards = 0  # of which one is played by it
        self.needs = 0  # cards of which one must have been played, if any
        self.least_lands: i64 = 0  # that there must be
        self.is_land = False  # it takes a land drop


@final
class Promise:
    """What one card has to offer, by where it is. It may stand for any one of some like cards."""

    def __init__(self) -> None:
        self.bit = 0
        self.in_hand: tuple[Use, ...] = ()  # playing it included
        self.in_graveyard: tuple[Use, ...] = ()
        self.in_play = Gain()  # besides tapping for mana
        self.tapping = Gain()
        self.is_wild_as_token = False  # what copies only tokens was not read as copying it
        self.acts_unplayed = False  # as by cycling
        self.minds_counters = False


@final
class Promises:
    """Looks up what has been read off the cards.

    `options` are the ways to make a pick, when some cards are wanted for themselves.
    `of_replaying` is what some cards gain by being returned, revived or used without limit.
    """

    def __init__(
        self,
        of_card: Callable[[Card], Promise],
        of_permanent: Callable[[Details], Promise],
        of_effect: Callable[[State, Active], Gain],
        of_replaying: Callable[[int, int, int], Gain],
        options: Callable[[int, int], list[Promise]],
    ) -> None:
        self.of_effect = of_effect
        self.of_replaying = of_replaying
        self.options = options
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
        printed = self.of_card(details.card)
        is_plain = details.base is details.card.traits and not printed.minds_counters
        return printed if is_plain else self._of_permanent(details)
