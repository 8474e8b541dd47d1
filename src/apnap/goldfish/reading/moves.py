"""The most that finding, moving, copying or casting cards can gain."""

from collections.abc import Callable
from typing import Any

from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.filters import AllOf, Among
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.selectors import (
    Every,
    Noted,
    Opponents,
    Pick,
    You,
)
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import (
    Spell,
)
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    EVERY_ZONE,
    HAND,
    LIBRARY,
    STACK,
    zone_bits,
)
from apnap.engine.state.words import Filter, Selector, Word
from apnap.goldfish.reading.card_sets import COPYING
from apnap.goldfish.reading.matching import (
    Scope,
    could_match,
    is_land,
)
from apnap.goldfish.reading.setting import Setting
from apnap.goldfish.reading.sums import either, gain_of, given, times, total, wild
from apnap.goldfish.search.gains import INTO_PLAY, Gain, Use

_IN_REACH = 1 << HAND | 1 << LIBRARY


class Moving(Setting):
    def _pick(self, word: Pick) -> Gain:
        """A pick from the library is harmless among cards that something else has come upon."""
        parts = word.filter.filters if isinstance(word.filter, AllOf) else [word.filter]
        is_noted = any(isinstance(each, Among) and isinstance(each.of, Noted) for each in parts)
        return Gain() if is_noted and isinstance(word.among, Every) else self._parts(word)

    def _search(self, word: Search) -> Gain:
        if isinstance(word.player, Opponents) and word.library_of is None:
            return Gain()
        if word.also:
            return wild()
        found = [card for card in self._in_library if could_match(word.filter, card.traits)]
        if self._is_foe(word.library_of):
            return self.of(word.then)
        moves = [part for part in words_within(word.then) if isinstance(part, Move)]
        each = gain_of(thinning=1, shuffles=True)
        each.add(self._found(found, moves))
        return total([self.of(word.then), self.repeated(each, word.count)])

    def _found(self, cards: list[Card], moves: list[Move]) -> Gain:
        """The best of the cards, in the best of the places that it may go to."""
        bits = self.sets.of(cards)
        is_into_play = bool(moves) and all(move.to == "battlefield" for move in moves)
        if is_into_play and not all(map(is_land, cards)):
            return gain_of(picks=(bits | INTO_PLAY,))
        gain = either(
            total([self.arriving(card, move.arrival.tapped), gain_of(lands=int(is_land(card)))])
            for move in moves
            if move.to == "battlefield"
            for card in cards
        )
        if any(move.to == "battlefield" for move in moves):
            gain.add(gain_of(finds=bits, sought=bits))
        if not cards or is_into_play:
            return gain
        if not all(map(is_land, cards)):
            # With no instants, a spell comes after the turn's draw.
            is_late = isinstance(self._whole[0], Spell) if self._whole else False
            is_on_top = bool(moves) and all(move.to == "library" for move in moves)
            waits = is_late and is_on_top and not self._has_instants
            return total([gain, gain_of(top_picks=(bits,)) if waits else gain_of(picks=(bits,))])
        uses = [use for land in cards for use in self.held(land)]
        played = Use(either(use.gain for use in uses if use.is_land))
        played.is_land = True
        uses = [played, *(use for use in uses if not use.is_land)]
        return total([gain, gain_of(uses=tuple(uses), finds=bits, sought=bits)])

    def _move(self, word: Move) -> Gain:
        scope = self._scope(word.what)
        origins = scope.zones & zone_bits(word.origins)
        parts = self._parts(word)
        is_plain = not word.arrival.transformed and word.arrival.face_down_as is None
        if word.to != "battlefield" and origins == 1 << COMMAND:
            commanders = self.sets.of(self._commanders)  # which could be cast from there anyway
            return total([parts, gain_of(held=commanders, returns=(commanders,))])
        if word.to in ("graveyard", "exile"):
            return parts
        if word.to != "battlefield" and not origins & ~_IN_REACH:
            return parts
        if not is_plain or not (word.controller is None or isinstance(word.controller, You)):
            return wild()
        if word.to == "battlefield" and scope.is_found:
            return parts
        are_lands = all(is_land(card) for card in self._cards if scope.could_hold(card.traits))
        if not origins & ~_IN_REACH and are_lands and isinstance(word.what, Pick):
            return total([parts, self.repeated(gain_of(drops=1), word.what.count)])
        again, count = self._replaying(scope, origins), self._most_of(word.what)
        if word.to == "battlefield" or again.is_wild:
            return total([parts, _revived(again, count)])
        # What has yet to be used counts as in hand already.
        is_in_play = origins & (1 << BATTLEFIELD | 1 << STACK)
        staying = 0 if is_in_play else again.replays & self.stays_put()
        returned = (
            again.replays & ~staying & ~(0 if scope.is_source else self._resolving_card(scope))
        )
        gain = times(gain_of(returns=(returned,)), count)
        if staying and count != 0:
            lost = given(times(gain_of(returns=(staying,)), count), self.endangers())
            gain.add(total([lost, gain_of(recalls=staying)]))
        is_buried = word.to == "library" and word.bottom
        return total([parts, given(gain, self.sets.having(_stirs_library) if is_buried else 0)])

    def _resolving_card(self, scope: Scope) -> int:
        """A spell cannot target itself, nor another copy if the deck has none."""
        if not scope.is_targeted or not self._whole:
            return 0
        only = (card for card, count in self.sets.counts.items() if count == 1 and not card.faces)
        return self.sets.of(card for card in only if card.traits.kit.spell is self._whole[0])

    def reusing(self, is_concerned: Callable[[Card], bool]) -> Gain:
        return gain_of(reuses=self.sets.of(filter(is_concerned, self._everything)))

    def _replaying(self, scope: Scope, origins: int, is_spell: bool = False) -> Gain:
        if origins >> COMMAND & 1 and origins != EVERY_ZONE:
            return wild()
        if scope.is_the_opponents():
            return Gain()
        if scope.is_source and self.bearer is None and self._grantee is not None:
            scope, origins = self._grantee, 1 << BATTLEFIELD
        gained = self._changeable if origins >> BATTLEFIELD & 1 else {}
        cards = [
            card
            for card in self._everything
            if any(scope.could_hold(face.traits, gained.get(card)) for face in (card, *card.faces))
            if card.faces or not (is_spell and is_land(card))
            if not (scope.holds_only_tokens() and card in self._cards)
        ]
        if scope.is_source and self.bearer is not None:
            cards = [card for card in cards if self.bearer in _names_of(card)] or cards
        # A token that something else makes may be a copy of any card.
        copiers = self.sets.having(self._is_other_copying) if scope.holds_only_tokens() else 0
        return gain_of(replays=self.sets.of(cards), catalysts=copiers)

    def _is_other_copying(self, word: Word) -> bool:
        return type(word).__name__ in COPYING and word not in self._whole

    def leave_to_play(self, subject: Filter) -> Gain:
        """Wild, unless it is for the source alone."""
        for each in subject.filters if isinstance(subject, AllOf) else ():
            if isinstance(each, Among) and (scope := self._scope(each.of)).is_source:
                return gain_of(returns=(self._replaying(scope, EVERY_ZONE).replays,))
        return wild()

    def _cast_now(self, word: Any) -> Gain:
        scope = self._scope(word.what)
        scope.filters.append(word.filter)
        count = self.amount(word.count) or self._most_of(word.what)
        again = self._replaying(scope, scope.zones)
        return total([self._parts(word), _revived(again, None if word.copies else count)])

    def _copy_spell(self, word: Any) -> Gain:
        scope = self._scope(word.what)
        is_cast = any(isinstance(each, On) and each.events == ("cast",) for each in self._whole)
        return self._replaying(scope, EVERY_ZONE, is_cast or scope.zones == 1 << STACK)

    def _create_copies(self, word: Any) -> Gain:
        unlike = word.exceptions
        if unlike is not None and (unlike.name or unlike.abilities or "land" in unlike.types):
            return wild()
        each = _revived(self._replaying(self._scope(word.of), EVERY_ZONE), self._most_of(word.of))
        count = self.amount(word.count) if _is_single_player(word.player) else None
        return total([self._parts(word), times(each, count)])

    def _copy_of(self, word: Any, count: int | None = None) -> Gain:
        unlike, scope = word.exceptions, self._scope(word.of)
        if unlike is not None and (unlike.name or self.bearer) != self.bearer:
            return wild()
        if unlike is not None and (unlike.abilities or "land" in unlike.types):
            return wild()
        again = self._replaying(scope, EVERY_ZONE)
        # What only becomes a copy does not enter tapped.
        again.catalysts |= again.replays & self.sets.having(_taps_on_entering)
        return total([self.of(word.of), _revived(again, count)])

    def _create_tokens(self, word: Any) -> Gain:
        if any(map(is_land, word.tokens)):
            return wild()
        each = total([self.arriving(token, word.arrival.tapped) for token in word.tokens])
        if not _is_single_player(word.player):
            return wild()
        each.finds |= 0 if each.is_nothing() else self.sets.of(word.tokens)
        return total([self.repeated(each, word.count), self.of(word.arrival)])


def _revived(again: Gain, count: int | None) -> Gain:
    """What comes back may have haste, or may be no creature."""
    if again.is_wild or not again.replays:
        return again
    once = gain_of(revivals=(again.replays,), hastens=True, catalysts=again.catalysts)
    return times(once, count)


def _taps_on_entering(word: Word) -> bool:
    return type(word).__name__ == "EnterTapped"


def _stirs_library(word: Word) -> bool:
    return type(word).__name__ in ("Search", "Shuffle")


def _is_single_player(player: Selector) -> bool:
    return type(player).__name__ in ("You", "ControllerOf", "OwnerOf")


def _names_of(card: Card) -> list[str]:
    return [each.name for each in (card, *card.faces)]
