"""Effects on hands and libraries: drawing, discarding, looking, searching and shuffling."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.mechanics.noting import note_refs
from apnap.engine.mechanics.selectors import YOU, Every, Pick, in_turn_order
from apnap.engine.rules import library
from apnap.engine.rules.asking import ask_yes_no, pick, put_in_order
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce
from apnap.engine.state.context import PICKED_SO_FAR, Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_DRAW
from apnap.engine.state.terms import (
    GRAVEYARD,
    HAND,
    LARGEST_NUMBER,
    LIBRARY,
    NOBODY,
    SIDEBOARD,
    index_of,
    zone_named,
)
from apnap.engine.state.words import (
    ANYTHING,
    NEEDS_SIDEBOARDS,
    ONE,
    Amount,
    Effect,
    Filter,
    Selector,
)

FOUND: Final = "found"
_SHUFFLINGS: Final[tuple[str, ...]] = ("after", "before", "never")


@dataclass(eq=False)
class Draw(Effect):
    """Each of some players draws `count` cards, the active player first (CR 121.2, 121.2c)."""

    count: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for player in in_turn_order(state, self.player.players(state, ctx)):
            library.draw(state, player, count, ctx)

    def is_possible(self, state: State, ctx: Context) -> bool:
        """An empty library does not keep a player from choosing to draw (CR 121.3)."""
        if not state.is_answered(CANT_DRAW) or isinstance(self.player, Pick):
            return True
        for player in self.player.players(state, ctx):
            if not applies(state, CANT_DRAW, player):
                return True
        return False


@dataclass(eq=False)
class Discard(Effect):
    """The owners of some cards in hand discard them, all at once (CR 701.9a)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for event in library.discard(state, self.what.present_in(state, ctx, HAND), ctx):
            ctx.acted_on(event.card)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return not isinstance(self.what, Pick) or self.what.finds_any(state, ctx)


@dataclass(eq=False)
class Mill(Effect):
    """Each of some players mills `count` cards, all at once (CR 701.17a, 701.17b)."""

    count: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for event in library.mill_each(state, self.player.players(state, ctx), count, ctx):
            ctx.acted_on(event.card)

    def is_possible(self, state: State, ctx: Context) -> bool:
        count = self.count.value(state, ctx)
        for player in self.player.players(state, ctx):
            if state.count(player, LIBRARY) < count:
                return False
        return True


@dataclass(eq=False)
class Scry(Effect):
    """A player puts any of their top `count` cards on the bottom, and the rest back (CR 701.22)."""

    count: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        asked = self.count.value(state, ctx)
        for player in in_turn_order(state, self.player.players(state, ctx)):
            count = library.replaced_count(state, ACTION, player, asked, "scry")
            if count <= 0:
                continue  # CR 701.22b
            cards = state.top_cards(player, count)
            library.look_at(state, player, cards)
            unwanted = _sift(state, ctx, player, cards, "bottom")
            for card in unwanted:
                state.reposition(card, LARGEST_NUMBER)
            library.keep_secret(state, player, cards)
            refresh(state)
            announce(state, ACTION, NOBODY, NOBODY, player, len(cards), "scry")
            if unwanted:
                announce(state, ACTION, NOBODY, NOBODY, player, len(unwanted), "scry_bottom")


@dataclass(eq=False)
class Surveil(Effect):
    """A player puts any of their top `count` cards into the graveyard (CR 701.25).

    Those that are put back are noted as `kept_as`.
    """

    count: Amount = ONE
    player: Selector = YOU
    kept_as: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        if count <= 0:
            return  # CR 701.25c
        for player in in_turn_order(state, self.player.players(state, ctx)):
            cards = state.top_cards(
                player, library.replaced_count(state, ACTION, player, count, "surveil")
            )
            library.look_at(state, player, cards)
            unwanted = _sift(state, ctx, player, cards, "graveyard")
            kept = [card for card in cards if card not in unwanted]
            library.keep_secret(state, player, kept)
            if self.kept_as:
                refs = tuple([state.ref(card) for card in kept])
                ctx.notes = ctx.notes.with_refs(self.kept_as, refs)
            for event in move_cards(state, unwanted, GRAVEYARD, ctx):
                ctx.acted_on(event.card)
            refresh(state)
            announce(state, ACTION, NOBODY, NOBODY, player, len(cards), "surveil")


def _sift(state: State, ctx: Context, player: i64, cards: list[int], kind: str) -> list[int]:
    """Returns the top cards that the player does not want, and puts the rest back in order."""
    unwanted = pick(state, ctx, player, kind, cards, 0, len(cards))
    kept = put_in_order(state, ctx, player, "order", [c for c in cards if c not in unwanted])
    for card in reversed(kept):
        state.reposition(card, 0)
    return unwanted


@dataclass(eq=False)
class Shuffle(Effect):
    """Some players shuffle their libraries (CR 701.24a)."""

    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            library.shuffle(state, player)


@dataclass(eq=False)
class Reveal(Effect):
    """Shows cards to all players (CR 701.20a)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present(state, ctx)
        library.reveal(state, cards)
        for card in cards:
            ctx.acted_on(state.ref(card))

    def is_possible(self, state: State, ctx: Context) -> bool:
        """A hand can be revealed even if it is empty."""
        return isinstance(self.what, Every) or self.what.finds_any(state, ctx)


@dataclass(eq=False)
class LookAt(Effect):
    """Shows cards to some players only (CR 701.20e)."""

    what: Selector
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present(state, ctx)
        for player in self.player.players(state, ctx):
            library.look_at(state, player, cards)
        for card in cards:
            ctx.acted_on(state.ref(card))


@dataclass(eq=False)
class Search(Effect):
    """Each `player` searches a library, and `then` is done with the cards `found` (CR 701.23).

    It is their own library unless `library_of` is given. `also` lists that player's other zones to
    search, and makes the library optional unless they search `every_zone`. They shuffle `after` or
    `before` `then`, or `never`. What is found `secretly` is not shown to others, whatever it is.
    Those who search a library are added to the note `searchers_as`.
    """

    then: Effect
    filter: Filter = ANYTHING
    count: Amount = ONE
    up_to: bool = False
    player: Selector = YOU
    library_of: Selector | None = None
    also: tuple[str, ...] = ()
    optional: bool = False
    reveal: bool = False
    shuffle: str = "after"
    every_zone: bool = False
    secretly: bool = False
    searchers_as: str = ""

    def __post_init__(self) -> None:
        index_of(self.shuffle, _SHUFFLINGS, "time to shuffle")
        self.other_zones = [zone_named(name) for name in self.also]

    def resolve(self, state: State, ctx: Context) -> None:
        searched: list[int] = []
        found = self.find(state, ctx, searched)
        if self.shuffle == "before":
            shuffle_around(state, searched, found)
        resolve_naming(state, ctx, FOUND, [state.ref(card) for card in found], self.then)
        if self.shuffle == "after":
            shuffle_around(state, searched, [])

    def needs(self) -> i64:
        return NEEDS_SIDEBOARDS if "sideboard" in self.also else 0

    def find(self, state: State, ctx: Context, searched: list[int]) -> list[int]:
        """The cards found. The owners of the libraries to shuffle are added to `searched`."""
        found: list[int] = []
        for player in in_turn_order(state, self.player.players(state, ctx)):
            owners = [player] if self.library_of is None else self.library_of.players(state, ctx)
            if self.optional and not self.other_zones:  # CR 608.2d
                owners = [each for each in owners if library.can_search(state, ctx, player, each)]
            if self.optional and not (owners and ask_yes_no(state, ctx, player, "may")):
                continue
            for owner in owners:
                found += self._find(state, ctx, player, owner, searched)
        if self.reveal:
            library.reveal(state, found)
        return found

    def _find(
        self, state: State, ctx: Context, player: i64, owner: i64, searched: list[int]
    ) -> list[int]:
        most = max(self.count.value(state, ctx), 0)
        is_open = self.reveal or (self.filter is not ANYTHING and not self.secretly)
        found: list[int] = []
        pool = [card for zone in self.other_zones for card in state.cards(owner, zone)]
        if state.settings.is_commander:  # CR 903.11
            pool = [card for card in pool if state.zone(card) != SIDEBOARD]
        library.look_at(state, player, pool)
        is_allowed = library.can_search(state, ctx, player, owner)
        if self.other_zones and not (self.every_zone and is_allowed):
            found = pick(state, ctx, player, "search", pool, 0, most, self.filter, is_open)
            if not self.every_zone and not (
                is_allowed and self._goes_on(state, ctx, player, [] if found or not most else pool)
            ):
                return found
            most -= len(found)
            pool = []
        searched.append(owner)  # one who is told to search and shuffle, and cannot, still shuffles
        if not is_allowed:
            return found
        if self.searchers_as:
            note_refs(state, ctx, self.searchers_as, False, [player])
        least = i64(0) if self.up_to else most
        found += library.search(state, ctx, player, owner, self.filter, least, most, is_open, pool)
        while self.every_zone and len(found) < least:  # only a hidden card can be missed
            view = ctx.copy()
            view.notes = ctx.notes.with_refs(PICKED_SO_FAR, tuple([state.ref(c) for c in found]))
            left = [card for card in pool if state.zone(card) == GRAVEYARD and card not in found]
            more = pick(state, view, player, "search", left, 1, 1, self.filter)
            if not more:
                break
            found += more
        return found

    def _goes_on(self, state: State, ctx: Context, player: i64, passed_over: list[int]) -> bool:
        """To the library. Who leaves a card in a graveyard has not searched there (CR 701.23b)."""
        for card in passed_over:
            if state.zone(card) == GRAVEYARD and self.filter.matches(state, ctx, card):
                if not self.up_to:
                    return True
        return ask_yes_no(state, ctx, player, "search_library")


def shuffle_around(state: State, owners: list[int], set_aside: list[int]) -> None:
    """Cards that were found are not shuffled, so whoever knew them still does (CR 701.24b)."""
    seen = [state.seen_by(card) for card in set_aside]
    for owner in owners:
        library.shuffle(state, owner)
    for index in range(len(set_aside)):
        state.set_seen_by(set_aside[index], seen[index])


@dataclass(eq=False)
class RevealedUntil(Selector):
    """A library's top cards, revealed until `count` of them have matched (CR 701.20a).

    With a `total`, it is that measure of the matching cards which must add up to `count`.
    No more than `most` are revealed.
    """

    filter: Filter
    count: Amount = ONE
    of: Selector = YOU
    total: Measure | None = None
    most: Amount | None = None

    def refs(self, state: State, ctx: Context) -> list[int]:
        revealed = []
        for player in self.of.players(state, ctx):
            missing = self.count.value(state, ctx)
            card = state.top(player, LIBRARY)
            room = i64(LARGEST_NUMBER) if self.most is None else self.most.value(state, ctx)
            while card and missing > 0 and room > 0:
                room -= 1
                revealed.append(card)
                if self.filter.matches(state, ctx, card):
                    missing -= i64(1) if self.total is None else self.total.of(state, ctx, card)
                card = state.before(card)
        library.reveal(state, revealed)
        return [state.ref(card) for card in revealed]

    def finds_any(self, state: State, ctx: Context) -> bool:
        return True
