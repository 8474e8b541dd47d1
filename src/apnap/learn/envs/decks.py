"""The decks that an environment is given, and the games that are dealt from them."""

import functools
import os
from collections.abc import Sequence
from typing import Any

from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.origins import Deal
from apnap.api.starter import deck_names
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath
from apnap.core.rng import Random
from apnap.core.spelling import did_you_mean, quoted
from apnap.decks.finding import find_decks

Pool = Deck | StrPath | Sequence[Deck | StrPath]
Decks = Deck | StrPath | Sequence[Pool] | None

GAME_OPTIONS = ("variant", "stops", "mana", "first_player", "mulligans", "turn_limit")
_MOST_MATCHUPS_KEPT = 4096


class Matchups:
    """A pool of decks for each seat. Raises at once for any deck that a game would refuse."""

    def __init__(self, decks: Decks, cards: Cards | None, options: dict[str, Any]) -> None:
        for name in options:
            if name not in GAME_OPTIONS:
                hint = did_you_mean(
                    name, (*GAME_OPTIONS, "max_objects", "max_options", "max_steps")
                )
                raise InvalidInput(f"an environment has no option {quoted(name)}{hint}")
        self._options = options
        self._deals: dict[tuple[int, ...], Deal] = {}
        load = _Loader(cards)
        self.pools = [load.pool(entry) for entry in entries_of(decks)]
        for number in range(max(map(len, self.pools), default=1)):
            self._first_deal(tuple(number % len(pool) for pool in self.pools))

    def deal(self, seed: int, stops_everywhere: bool = False) -> Deal:
        """The seed also picks the decks."""
        chance = Random(-1 - seed)
        picks = tuple(chance.below(len(pool)) for pool in self.pools)
        if stops_everywhere:
            deal = self._new_deal(picks, self._options | {"stops": "all"})
        else:
            deal = self._first_deal(picks)
        return Deal(
            deal.settings,
            deal.libraries,
            seed,
            deal.first_player,
            deal.has_mulligans,
            deal.commanders,
            deal.sideboards,
        )

    def _first_deal(self, picks: tuple[int, ...]) -> Deal:
        if picks not in self._deals:
            if len(self._deals) == _MOST_MATCHUPS_KEPT:
                self._deals.clear()
            self._deals[picks] = self._new_deal(picks, self._options)
        return self._deals[picks]

    def _new_deal(self, picks: tuple[int, ...], options: dict[str, Any]) -> Deal:
        decks = [pool[pick] for pool, pick in zip(self.pools, picks, strict=True)]
        deal = Game(decks, 0, **options)._timeline.origin
        assert isinstance(deal, Deal)
        return deal

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_deals": {}}


def entries_of(decks: Decks) -> list[list[Deck | StrPath]]:
    """What each seat may play, as it was given."""
    if decks is None:
        return [list(deck_names())] * 2
    entries: Sequence[Any] = decks if isinstance(decks, (list, tuple)) else [decks, decks]
    return [list(entry) if isinstance(entry, (list, tuple)) else [entry] for entry in entries]


class _Loader:
    def __init__(self, cards: Cards | None) -> None:
        self._cards = functools.cache(Cards.load if cards is None else lambda: cards)
        self._at = functools.cache(lambda path: find_decks(path, self._cards()))

    def pool(self, entry: list[Deck | StrPath]) -> list[Deck]:
        if not entry:
            raise InvalidInput("a pool of decks is empty")
        return [deck for each in entry for deck in self._decks(each)]

    def _decks(self, given: object) -> list[Deck]:
        if isinstance(given, Deck):
            return [given]
        if not isinstance(given, (str, os.PathLike)):
            raise InvalidInput(f"{given!r:.80} is not a Deck, a starter deck's name or a path")
        return self._at(os.fspath(given))
