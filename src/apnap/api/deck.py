"""A deck: names and counts, and the pool that gives the names a meaning."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from apnap.api import starter
from apnap.api.cards import Cards
from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.files import StrPath
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.state.card import Card
from apnap.engine.state.pregame import pregame_action
from apnap.formats.dck import MAX_CARDS, DeckList, parse_deck, read_deck, write_deck


class Deck:
    """`main`, `sideboard` and `commanders` are `{name: count}`, with the pool's spellings.

    A deck may name unsupported cards: `unsupported` lists them, and a game refuses them.
    """

    def __init__(
        self,
        main: Mapping[str, int],
        cards: Cards,
        name: str = "",
        *,
        sideboard: Mapping[str, int] | None = None,
        commanders: Mapping[str, int] | None = None,
        recipe: Mapping[str, Any] | None = None,
    ) -> None:
        self.name = name
        self.cards = cards
        self.main = _respelled(main, cards)
        self.sideboard = _respelled(sideboard or {}, cards)
        self.commanders = _respelled(commanders or {}, cards)
        self.recipe = None if recipe is None else dict(recipe)
        self._as_read: tuple[DeckList, DeckList] | None = None
        self._parts: dict[str, tuple[dict[str, int], list[Card]]] = {}
        self._pack: object = None  # see `origins.Seating`

    @classmethod
    def load(cls, path: StrPath, cards: Cards | None = None) -> Deck:
        """The deck in a Forge `.dck` file, or the starter deck of that name.

        A starter deck uses the starter pool if `cards` cannot play all of it.
        """
        pool = Cards.load() if cards is None else cards
        built_in = _starter_deck(path)
        listed = read_deck(built_in or path)
        if built_in and not all(name in pool and not pool.missing(name) for name in listed.main):
            pool = Cards.starter()
        return cls._from_list(listed, pool)

    @classmethod
    def parse(cls, text: str, cards: Cards, *, source: str = "<deck>") -> Deck:
        """The deck in `text`. Messages call it `source`."""
        return cls._from_list(parse_deck(text, source), cards)

    @classmethod
    def _from_list(cls, listed: DeckList, pool: Cards) -> Deck:
        path = listed.source
        if listed.variant_sections:
            pieces = [f"section [{title.title()}]" for title in listed.variant_sections]
            raise Unsupported(f"{path}: not modelled: {', '.join(pieces)}", {str(path): pieces})
        _check_names(listed, pool)
        deck = cls(
            listed.main, pool, listed.name, sideboard=listed.sideboard, commanders=listed.commanders
        )
        deck._as_read = deck._listed(), listed
        return deck

    def save(self, path: StrPath) -> None:
        """Write a `.dck` file. A loaded deck that is unchanged keeps its printings and comments."""
        listed = self._listed()
        if self._as_read is not None and self._as_read[0] == listed:
            listed = self._as_read[1]
        write_deck(path, listed)

    def unsupported(self) -> dict[str, list[str]]:
        """The missing pieces of each commander, and card of the main deck, that is not modelled."""
        return self.unsupported_among([*self.commanders, *self.main])

    def unsupported_among(self, names: Iterable[str]) -> dict[str, list[str]]:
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
            lines = [f"{name}: {'; '.join(pieces)}" for name, pieces in reasons.items()]
            raise Unsupported("\n".join(lines), reasons)
        return [c for name, n in sorted(counts.items()) for c in [self.cards.definition(name)] * n]

    def _companions(self, counts: dict[str, int]) -> list[Card]:
        return self._definitions(
            {name: n for name, n in counts.items() if self._has_companion(name)}
        )

    def _has_companion(self, name: str) -> bool:
        """Forge's scripts are only read, so that a sideboard costs next to nothing."""
        library = self.cards.forge
        if library is not None and library.find(name) and "K:Companion" not in library.script(name):
            return False
        if self.cards.missing(name):
            return True
        return pregame_action(self.cards.definition(name).traits, "companion") is not None

    def _listed(self) -> DeckList:
        return DeckList.of(self.name, self.main, self.sideboard, self.commanders)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_parts": {}, "_pack": None}

    def __repr__(self) -> str:
        return f"<Deck {self.name!r} of {sum(self.main.values())} cards>"


def decks_at(path: str, cards: Cards, load: Callable[[str, Cards], Deck] = Deck.load) -> list[Deck]:
    """The deck that `load` finds, or all those under a folder."""
    if not os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        return [load(path, cards)]
    files = sorted(Path(path).rglob("*.dck"))
    if not files:
        raise InvalidInput(f"{path}: the folder has no .dck files")
    return [Deck.load(file, cards) for file in files]


def _starter_deck(path: StrPath) -> StrPath | None:
    """A file of the user's wins over a starter deck of the same name."""
    name = os.fspath(path)
    if os.path.isfile(name):  # noqa: PTH113 (unlike Path.is_file, it never raises)
        return None
    found = starter.deck_path(name)
    if found is None and name.replace("-", "_").isidentifier():
        names = starter.deck_names()
        hint = did_you_mean(name, names) or f"; the starter decks are {', '.join(names)}"
        raise InvalidInput(f"{name}: is neither a file nor a starter deck{hint}")
    return found


def _check_names(listed: DeckList, cards: Cards) -> None:
    names = dict.fromkeys([*listed.commanders, *listed.main, *listed.sideboard])
    unknown = [name for name in names if name not in cards]
    if not unknown:
        return
    try:
        cards.spelled(unknown[0])
    except InvalidInput as error:
        others = ", ".join(map(quoted, unknown[1:6])) + (", ..." if unknown[6:] else "")
        more = f" (also unknown: {others})" if others else ""
        raise InvalidInput(f"{listed.where(unknown[0])}: {error}{more}") from None


def _respelled(counts: Mapping[str, int], cards: Cards) -> dict[str, int]:
    total: Counter[str] = Counter()
    for name, count in counts.items():
        if not isinstance(name, str):
            raise InvalidInput(f"a card's name must be text, not {name!r}")
        if isinstance(count, bool) or not hasattr(count, "__index__") or count < 0:
            raise InvalidInput(f"{quoted(name)}: a count is a whole number from 0, not {count!r}")
        total[cards.spelled(name)] += int(count)
    if total.total() > MAX_CARDS:
        raise InvalidInput(f"the deck has over {MAX_CARDS:,} cards")
    return dict(+total)
