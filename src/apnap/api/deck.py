"""A deck: names and counts, and the pool that gives the names a meaning."""

from __future__ import annotations

import copy
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from apnap.api import deck_reading, listed_cards
from apnap.api.cards import Cards
from apnap.core.errors import InvalidInput, not_modelled
from apnap.core.files import StrPath, read_text, write_text
from apnap.core.spelling import quoted
from apnap.engine.state.card import Card
from apnap.formats.dck import MAX_CARDS, MAX_DECK_BYTES
from apnap.formats.decklists.forms import form_for, read_listing, tidy_name
from apnap.formats.decklists.listing import Listing, Zone

if TYPE_CHECKING:
    from apnap.api.deck_writing import Written


class Deck:
    """`main`, `sideboard` and `commanders` are `{name: count}`, with the pool's spellings.

    A deck may name unsupported cards: `unsupported` lists them, and a game refuses them.
    `maybeboard` and `tokens` hold what its list set aside, and no game uses them. `recipe` is any
    JSON object that tells how it was built. With no `cards`, the pool is `Cards.load()`.
    """

    def __init__(
        self,
        main: Mapping[str, int],
        cards: Cards | None = None,
        name: str = "",
        *,
        sideboard: Mapping[str, int] | None = None,
        commanders: Mapping[str, int] | None = None,
        recipe: Mapping[str, Any] | None = None,
    ) -> None:
        self.name = name
        self.cards = cards = _pool(cards)
        self.main = _respelled(main, cards)
        self.sideboard = _respelled(sideboard or {}, cards)
        self.commanders = _respelled(commanders or {}, cards)
        self.maybeboard: dict[str, int] = {}
        self.tokens: dict[str, int] = {}
        self.recipe = None if recipe is None else dict(recipe)
        self._as_read: Listing | None = None
        self._parts: dict[str, tuple[dict[str, int], list[Card]]] = {}
        self._pack: object = None  # see `origins.Seating`

    @classmethod
    def load(cls, path: StrPath, cards: Cards | None = None) -> Deck:
        """The deck in a file, of any form that its content shows, or the starter deck of that name.

        A starter deck uses the starter pool if `cards` cannot play all of it.
        """
        pool = _pool(cards)
        built_in = deck_reading.starter_file(path)
        listing = read_listing(read_text(built_in or path, MAX_DECK_BYTES), str(path))
        names = listing.counts(Zone.MAIN) | listing.counts(Zone.COMMANDERS)
        if built_in and not all(name in pool and not pool.missing(name) for name in names):
            pool = Cards.starter()
        return deck_from(listing, pool, PurePath(path).stem)

    @classmethod
    def parse(cls, text: str, cards: Cards | None = None, *, source: str = "<deck>") -> Deck:
        """The deck in `text`, as `load` would read it. Messages call it `source`."""
        if len(text) > MAX_DECK_BYTES:
            raise InvalidInput(f"{source}: is larger than the limit of {MAX_DECK_BYTES:,} bytes")
        listing = read_listing(text, source)
        return deck_from(listing, _pool(cards), "deck")

    def save(self, path: StrPath, form: str | None = None) -> None:
        """Write it in that form, or else in the suffix's. It warns of cards that the form loses.

        An unchanged Forge deck keeps its comments and metadata.
        """
        written = written_as(self, form_for(path, form))
        for loss in written.lost:
            warnings.warn(f"{path}: {loss}", stacklevel=2)
        write_text(path, written.text)

    def unsupported(self) -> dict[str, list[str]]:
        """The missing pieces of each commander, and card of the main deck, that is not modelled."""
        return self.unsupported_among([*self.commanders, *self.main])

    def unsupported_among(self, names: Iterable[str]) -> dict[str, list[str]]:
        """The same for any cards of its pool."""
        return {name: pieces for name in names if (pieces := self.cards.missing(name))}

    def library(self) -> list[Card]:
        """The main deck's cards, in an order that does not depend on the list's. Do not change it.

        Raises Unsupported, naming every card that is not modelled.
        """
        return self._kept("main", self.main, self._definitions)

    def command_zone(self) -> list[Card]:
        """The same for the commanders."""
        return self._kept("commanders", self.commanders, self._definitions)

    def outside(self) -> list[Card]:
        """The same for the sideboard."""
        return self._kept("sideboard", self.sideboard, self._definitions)

    def companions(self) -> list[Card]:
        """The cards of the sideboard that have companion (CR 702.139a)."""
        return self._kept("companions", self.sideboard, self._companions)

    def _kept(
        self, part: str, counts: dict[str, int], build: Callable[[dict[str, int]], list[Card]]
    ) -> list[Card]:
        """Built again only when the counts have been changed."""
        if part not in self._parts or self._parts[part][0] != counts:
            self._parts[part] = dict(counts), build(_respelled(counts, self.cards))
        return self._parts[part][1]

    def _definitions(self, counts: dict[str, int]) -> list[Card]:
        if reasons := self.unsupported_among(counts):
            raise not_modelled(reasons)
        return [c for name, n in sorted(counts.items()) for c in [self.cards.definition(name)] * n]

    def _companions(self, counts: dict[str, int]) -> list[Card]:
        return self._definitions(
            {name: n for name, n in counts.items() if listed_cards.has_companion(name, self.cards)}
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_parts": {}, "_pack": None}

    def __repr__(self) -> str:
        return f"<Deck {self.name!r} of {sum(self.main.values())} cards>"


def deck_from(listing: Listing, cards: Cards, default_name: str) -> Deck:
    """Where the list can be read in two ways, a warning says which was taken."""
    listing, cards = deck_reading.understood(listing, cards)
    deck = Deck(
        listing.counts(Zone.MAIN),
        cards,
        listing.name or default_name,
        sideboard=listing.counts(Zone.SIDEBOARD),
        commanders=listing.counts(Zone.COMMANDERS),
        recipe=copy.deepcopy(listing.recipe),
    )
    deck.maybeboard = listing.counts(Zone.MAYBEBOARD)
    deck.tokens = listing.counts(Zone.TOKENS)
    deck._as_read = replace(listing, name=tidy_name(deck.name))
    for note in listing.notes:
        warnings.warn(note, stacklevel=3)
    return deck


def written_as(deck: Deck, form: str) -> Written:
    """Its text in one of the `forms.FORMS`, and what that loses."""
    from apnap.api.deck_writing import listing_of, written

    zones = {
        Zone.COMMANDERS: _respelled(deck.commanders, deck.cards),
        Zone.MAIN: _respelled(deck.main, deck.cards),
        Zone.SIDEBOARD: _respelled(deck.sideboard, deck.cards),
        Zone.MAYBEBOARD: deck.maybeboard,
        Zone.TOKENS: deck.tokens,
    }
    listing = listing_of(tidy_name(deck.name), zones, deck.recipe, deck._as_read)
    return written(listing, form_for(None, form), deck.cards)


def decks_at(path: str, cards: Cards, load: Callable[[str, Cards], Deck] = Deck.load) -> list[Deck]:
    """The deck that `load` finds, or all those under a folder."""
    if not os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        return [load(path, cards)]
    return [Deck.load(file, cards) for file in deck_reading.deck_files(path)]


def _pool(cards: object) -> Cards:
    if cards is not None and not isinstance(cards, Cards):
        raise InvalidInput(f"{cards!r:.80} is not a pool of cards: make one with Cards.load")
    return Cards.load() if cards is None else cards


def _respelled(counts: object, cards: Cards) -> dict[str, int]:
    if not isinstance(counts, Mapping):
        raise InvalidInput(f"cards are given as {{name: count}}, not as {counts!r:.80}")
    total: Counter[str] = Counter()
    unknown: dict[str, str] = {}
    for name, count in counts.items():
        if not isinstance(name, str):
            raise InvalidInput(f"a card's name must be text, not {name!r}")
        if isinstance(count, bool) or not hasattr(count, "__index__") or count < 0:
            raise InvalidInput(f"{quoted(name)}: a count is a whole number from 0, not {count!r}")
        if (found := listed_cards.card_named(name, cards)) is None:
            unknown[name] = ""
        else:
            total[found] += int(count)
    if unknown:
        raise listed_cards.unknown_names(unknown, cards)
    if total.total() > MAX_CARDS:
        raise InvalidInput(f"the deck has over {MAX_CARDS:,} cards")
    return dict(+total)


def card_data(decks: Iterable[Deck]) -> dict[str, str]:
    """The part of a verdict's `limits` that says where these decks' cards came from."""
    return {"card_data": "; ".join(dict.fromkeys(deck.cards.revision for deck in decks))}
