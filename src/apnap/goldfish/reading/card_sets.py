"""Sets of a deck's cards, as bit sets: those that could be something, and those that could do it.

Whatever does something that is not understood could be or do anything, and so could a card that
the deck does not show, such as a token that the rules define. So such sets are negative numbers.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property
from typing import Any

from apnap.engine.mechanics.tokens import Exceptions
from apnap.engine.state.abilities import Activated, ManaAbility, Morph
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Change, CostPart, Effect, Filter, Rewrite, Word
from apnap.goldfish.reading.harmless import names
from apnap.goldfish.reading.matching import could_match, is_of_commanders
from apnap.goldfish.search.gains import INTO_PLAY

_FIRST_BIT = INTO_PLAY << 1
_RESHAPING = names("ChangeTypes FaceDownAs")
COPYING = names("CreateCopies CopySpell CopyOf")


class CardSets:
    """`cards` are the player's, and `everything` takes in the tokens that they make."""

    def __init__(
        self, cards: Sequence[Card], commanders: Sequence[Card], understood: frozenset[str]
    ) -> None:
        self.cards = list(dict.fromkeys(cards))
        self.counts = Counter(cards)
        self._commanders = commanders
        self._understood = understood
        faces = {face for card in self.cards for face in card.faces}
        made = (word for card in self.cards for word in words_within(card))
        self.everything = list(
            dict.fromkeys(word for word in made if isinstance(word, Card) and word not in faces)
        )
        self._bits = {card: _FIRST_BIT << place for place, card in enumerate(self.everything)}

    def bit(self, card: Card) -> int:
        return self._bits.setdefault(card, _FIRST_BIT << len(self._bits))

    def of(self, cards: Iterable[Card]) -> int:
        return sum({self.bit(card) for card in cards})

    def among(self, bits: int) -> list[Card]:
        return [card for card, bit in self._bits.items() if bit & bits]

    def having(self, is_cause: Callable[[Any], bool]) -> int:
        """The cards that may have such a word."""
        return ~self.of(
            card for card, words in self._known.items() if not any(map(is_cause, words))
        )

    def able_to_be(self, *filters: Filter) -> int:
        """Until one of these has been played, no permanent or spell passes the filters."""
        if any(map(is_of_commanders, filters)):
            return self.of(self._commanders) or self.having(lambda word: False)
        return self.having(lambda word: _reshapes(word) or _matches(word, filters))

    def able_to_multiply(self, is_counted: Callable[[Card], bool]) -> int:
        """The cards that may bring about a permanent that is counted, other than by being one."""
        faces = {face for card in self.cards for face in (card, *card.faces)}
        tokens = {
            word
            for card in self.everything
            for each in words_within(card)
            for word in getattr(each, "tokens", ())
        }

        def is_cause(word: Any) -> bool:
            if isinstance(word, Card):
                return (word in tokens or word not in faces) and is_counted(word)
            is_changeling = "changeling" in getattr(word, "keywords", ())
            return _reshapes(word) or is_changeling or type(word).__name__ in COPYING

        return self.having(is_cause)

    def able_to_tap(self, filters: Sequence[Filter], besides: Container[Card]) -> int:
        """The same, for one that has an ability to tap for."""

        def is_cause(word: Any) -> bool:
            if _matches(word, filters):
                abilities = (*word.traits.kit.mana, *word.traits.kit.activated)
                return word not in besides and any(each.cost.tap for each in abilities)
            grants = words_within(word) if isinstance(word, Change) else []
            taps = any(isinstance(w, (Activated, ManaAbility)) and w.cost.tap for w in grants)
            return taps or _reshapes(word)

        return self.having(is_cause)

    def changing_counters(self, kind: str, besides: Iterable[Word]) -> int:
        """Other than as the rules do, as a permanent enters with its own, or by some words."""
        own = {
            word
            for card in self.everything
            for each in words_within(card)
            if isinstance(each, Replacement) and each.own
            for word in words_within(each)
            if type(word).__name__ == "EnterWithCounters"
        }
        own.update(besides)
        return self.having(lambda word: word not in own and _changes_counters(word, kind))

    @cached_property
    def _known(self) -> dict[Card, list[Word]]:
        """The words of each card that is wholly understood."""
        return {
            card: words
            for card in self.everything
            if all(map(self._is_understood, words := words_within(card)))
        }

    def _is_understood(self, word: Word) -> bool:
        is_active = isinstance(word, (Effect, CostPart, Rewrite, Change))
        return not is_active or type(word).__name__ in self._understood


def _reshapes(word: Word) -> bool:
    if isinstance(word, Exceptions):
        return bool(word.types or word.subtypes)
    return type(word).__name__ in _RESHAPING or isinstance(word, Morph)


def _matches(word: Word, filters: Sequence[Filter]) -> bool:
    return isinstance(word, Card) and all(could_match(each, word.traits) for each in filters)


def _changes_counters(word: Any, kind: str) -> bool:
    if "add_counters" in getattr(getattr(word, "when", None), "events", ()):
        return hasattr(word, "instead") and word.when.label in (kind, "")
    sort = type(word).__name__
    is_about_counters = ("Counter" in sort and sort != "Counter") or sort == "Proliferate"
    if not is_about_counters or isinstance(word, Filter) or sort == "Counters":
        return False
    return getattr(word, "kind", None) in (kind, "", None) and not getattr(word, "by_rule", False)
