"""The deck, and the ability of it that is being read."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from apnap.engine.mechanics.amounts import Arithmetic, Measured, X
from apnap.engine.mechanics.measures import Power
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.selectors import (
    ControllerOf,
    FromEvent,
    Noted,
    Opponents,
    OwnerOf,
    Pick,
    Targeted,
    Those,
    TopOfLibrary,
    You,
)
from apnap.engine.state.abilities import (
    Ability,
    Target,
    Triggered,
)
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.terms import (
    BATTLEFIELD,
    TYPE_NAMES,
    bits_of,
)
from apnap.engine.state.words import Amount, Number, Selector, Word
from apnap.goldfish.reading.card_sets import CardSets
from apnap.goldfish.reading.causes import Causes
from apnap.goldfish.reading.matching import Scope
from apnap.goldfish.reading.sums import times
from apnap.goldfish.search.gains import Gain, Use

_HUGE_EXPONENT = 10
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "*": operator.mul,
    "/down": operator.floordiv,
    "/up": lambda left, right: -(-left // right),
}


class Setting(ABC):
    """For one deck, against an opponent who has nothing but blank cards.

    Its subclasses each read one more kind of word, and say what the words above them are worth.
    """

    understood: ClassVar[frozenset[str]]  # the sorts of word that they read

    def __init__(
        self, cards: Sequence[Card], commanders: Sequence[Card], has_instants: bool
    ) -> None:
        self.sets = CardSets(cards, commanders, self.understood)
        self._causes = Causes(self.sets)
        self._cards = self.sets.cards
        self._commanders = list(commanders)
        self._in_library = [c for c, n in self.sets.counts.items() if n > commanders.count(c)]
        self._targets: Sequence[Target] = ()
        self._names: dict[str, Scope] = {}
        self._has_instants = has_instants
        self._everything = self.sets.everything
        self._changeable = _changeable_among(self._everything)
        self._reading: set[Card] = set()  # for the sake of another card
        # Of the ability that is being read.
        self.bearer: str | None = None
        self.x: int | None = None
        self.exiles_only_from_library = False
        self._whole: list[Word] = []
        self._counters: dict[str, int | None] = {}  # on the bearer
        self._power: int | None = None  # with which it has died
        self._mana_for_counter: dict[str, Gain] = {}  # of a kind that its mana is counted by
        self._grantee: Scope | None = None  # that bears it, if it is granted

    @contextmanager
    def _bearing(self, name: str | None) -> Iterator[None]:
        """Read the abilities of another object."""
        outer = self.bearer, self.x, self._counters, self._names, self._whole, self._targets
        self.bearer, self.x, self._counters = name, None, {}
        self._names, self._whole, self._targets = {}, [], ()
        known = self._power, self._mana_for_counter
        self._power, self._mana_for_counter = None, {}
        try:
            yield
        finally:
            self.bearer, self.x, self._counters, self._names, self._whole, self._targets = outer
            self._power, self._mana_for_counter = known

    @abstractmethod
    def arriving(self, card: Card, is_tapped: bool) -> Gain:
        """What a permanent brings by entering the battlefield."""

    @abstractmethod
    def in_force(self, ability: Ability, uses: Amount | None) -> Gain: ...

    @abstractmethod
    def held(self, card: Card) -> list[Use]: ...

    @abstractmethod
    def granted(self, abilities: tuple[Ability, ...]) -> Gain:
        """What one permanent brings by having some abilities."""

    @abstractmethod
    def stays_put(self) -> int:
        """The lands that leave the battlefield only if something `endangers` them."""

    @abstractmethod
    def endangers(self) -> int: ...

    def amount(self, count: Any) -> int | None:
        """None if there is no telling."""
        if isinstance(count, (Number, X)):
            return count.number if isinstance(count, Number) else self.x
        if isinstance(count, Measured) and isinstance(count.measure, Power):
            return self._power if self._is_own_event(count.of) else None
        if type(count).__name__ == "PowerOfTwo":
            exponent = self.amount(count.exponent)
            return None if exponent is None else 1 << max(0, min(exponent, _HUGE_EXPONENT))
        if not isinstance(count, Arithmetic) or count.operator not in _OPERATIONS:
            return None
        left, right = self.amount(count.left), self.amount(count.right)
        return None if left is None or not right else _OPERATIONS[count.operator](left, right)

    def repeated(self, gain: Gain, count: Amount) -> Gain:
        return times(gain, self.amount(count))

    def needed_by(self, targets: Sequence[Target]) -> int:
        """Cards of which one must have been played for there to be targets, or 0."""
        for target in targets:
            if target.zone_bits == 1 << BATTLEFIELD and self.amount(target.least):
                return self.sets.able_to_be(target.filter)
        return 0

    def _scope(self, what: Selector) -> Scope:
        scope = Scope(what, self._targets, self._names)
        scope.is_source = scope.is_source or self._is_own_event(what)
        return scope

    def _is_own_event(self, what: Selector) -> bool:
        """Whether it names the source, as the card whose move has triggered the ability."""
        ability = self._whole[0] if self._whole else None
        if not (isinstance(what, FromEvent) and isinstance(ability, Triggered)):
            return False
        when = ability.when
        if isinstance(when, Moves):
            return what.role != "player" and Sieve(when.card).is_of_source
        return isinstance(when, On) and what.role == "card" and Sieve(when.card).is_of_source

    def _is_foe(self, player: Selector | None) -> bool:
        if isinstance(player, Targeted):
            return self._scope(player).is_the_opponents()
        return isinstance(player, Opponents)

    def _is_single(self, what: Selector) -> bool:
        return self._most_of(what) == 1

    def _most_of(self, what: Selector) -> int | None:
        """How many objects it can name."""
        while isinstance(what, (Those, OwnerOf, ControllerOf)):
            what = what.of
        if isinstance(what, Targeted) and what.slot < len(self._targets):
            return self.amount(self._targets[what.slot].most)
        if isinstance(what, Pick) and isinstance(what.chooser, You):
            return self.amount(what.count)
        if isinstance(what, TopOfLibrary) and isinstance(what.of, You):
            return self.amount(what.count)
        if isinstance(what, Noted) and what.name in self._names and not what.on_source:
            return self._names[what.name].most
        return 1 if what.is_source() or self._is_own_event(what) else None

    @abstractmethod
    def of(self, word: Word | None) -> Gain: ...

    @abstractmethod
    def _parts(self, word: Word) -> Gain: ...


def _changeable_among(cards: list[Card]) -> dict[Card, int]:
    """Those that may have other types on the battlefield than are printed, with those gained."""
    gained: dict[Card, int] = {}
    for card in cards:
        for word in words_within(card):
            subject = getattr(word, "to", getattr(word, "affected", None))
            for change in getattr(word, "changes", ()):
                if type(change).__name__ in ("ChangeTypes", "CopyOf"):
                    for each in [card] if subject is not None and subject.is_source() else cards:
                        gained[each] = gained.get(each, 0) | _types_given(change)
    return gained


def _types_given(change: Any) -> int:
    """A copy, or a type that is chosen, may have any."""
    is_any = not hasattr(change, "types") or change.chosen
    return -1 if is_any else bits_of(change.types, TYPE_NAMES, "type")
