"""The cards without which some events cannot happen, against an opponent who does nothing."""

from functools import cached_property
from typing import Any

from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.drawing import Draw, Search
from apnap.engine.mechanics.selectors import Opponents, You
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.card import Card, words_in, words_within
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import (
    ARTIFACT,
    BATTLEFIELD,
    CARD_TYPES,
    CREATURE,
    LEGENDARY,
    zone_bits,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Change, CostPart, Effect, Filter, Number, Rewrite, Word
from apnap.goldfish.reading.card_sets import CardSets
from apnap.goldfish.reading.harmless import SPARING
from apnap.goldfish.reading.kits import faces_of
from apnap.goldfish.reading.matching import Scope, could_match

_RESIZING = ("Boost", "SetSize", "SwitchSize", "CopyOf", "Exceptions", "Monstrosity", "Explore")
_COUNTER_PUTTERS = ("PutCounters", "EnterWithCounters", "WithCounters", "PayByAddingCounters")


class Causes:
    def __init__(self, sets: CardSets) -> None:
        self._sets = sets

    @cached_property
    def killing(self) -> int:
        """Of the death of a creature that is sturdy."""
        return self._sets.having(_may_kill)

    @cached_property
    def dying(self) -> int:
        """Of the death of any creature."""
        return self.killing | self._sets.having(self._is_frail)

    @cached_property
    def growing(self) -> int:
        """Of a creature's having more power than it entered with."""
        return self._sets.having(_may_grow) | self._sets.changing_counters("+1/+1", ())

    @cached_property
    def feeding(self) -> int:
        """Of the opponent's drawing, other than for their turn."""
        return self._sets.having(lambda w: isinstance(w, Draw) and not isinstance(w.player, You))

    def is_sturdy(self, creature: Traits) -> bool:
        """Whether only `killing` or a printed toughness of 0 can be the end of it."""
        copies = sum(n for card, n in self._sets.counts.items() if card.name == creature.name)
        if creature.types & LEGENDARY and copies != 1:  # CR 704.5j
            return False
        is_plain = creature.types & CARD_TYPES & ~ARTIFACT == CREATURE and creature.toughness >= 0
        return is_plain and not any(map(_wears_out_source, creature.kit.abilities))

    def _is_frail(self, word: Word) -> bool:
        faces = faces_of(word) if isinstance(word, Card) else []
        creatures = (face for face in faces if face.types & CREATURE)
        return not all(self.is_sturdy(each) and each.toughness > 0 for each in creatures)

    def bringing(self, wanted: Filter) -> int:
        """Of the arrival of such a permanent, other than by its being played."""

        def is_wanted(card: Card) -> bool:
            return any(could_match(wanted, face) for face in faces_of(card))

        cards = list(filter(is_wanted, self._sets.cards))

        def puts_one(word: Word) -> bool:
            words = words_within(word) if isinstance(word, Card) else []
            searches = [each for each in words if isinstance(each, Search)]
            idle = [s for s in searches if not any(could_match(s.filter, c.traits) for c in cards)]
            found = [move for each in idle for move in words_within(each) if _puts_found(move)]
            return any(
                isinstance(each, Move) and each.to == "battlefield" and each not in found
                for each in words
            )

        return self._sets.able_to_multiply(is_wanted) | self._sets.having(puts_one)


def _puts_found(word: Word) -> bool:
    return isinstance(word, Move) and not word.arrival.transformed and Scope(word.what, ()).is_found


def _wears_out_source(word: Word) -> bool:
    if isinstance(word, PayWith):
        return word.filter is None and word.zone == "battlefield"
    is_own = not isinstance(word, Card)  # and not that of a token
    return type(word).__name__ == "PayCounters" or (
        is_own and any(map(_wears_out_source, words_in(word)))
    )


def _may_grow(word: Any) -> bool:
    kind = getattr(word, "kind", None)
    is_odd_counter = isinstance(kind, str) and "/" in kind and kind != "+1/+1"
    return is_odd_counter or type(word).__name__ in _RESIZING


def _may_kill(word: Any) -> bool:
    """What a static ability gives to a creature's size, it can also take away."""
    sort = type(word).__name__
    if isinstance(word, Continuous):
        return any(type(change).__name__ == "Boost" for change in word.changes)
    if sort in _COUNTER_PUTTERS:
        return word.kind != "+1/+1" and (word.kind in ("", "decayed") or "/" in word.kind)
    if sort == "Boost":
        return not (isinstance(word.toughness, Number) and word.toughness.number >= 0)
    if sort == "CreateTokens":
        return word.toughness is not None
    if sort == "Gain":
        return bool(word.abilities)
    if sort == "DealDamage":
        return not isinstance(word.to, (You, Opponents))
    if isinstance(word, Move):
        return word.to == "graveyard" and zone_bits(word.origins) >> BATTLEFIELD & 1 == 1
    if isinstance(word, PayWith):
        return word.filter is not None and word.action == "sacrifice"
    return isinstance(word, (Effect, CostPart, Rewrite, Change)) and sort not in SPARING
