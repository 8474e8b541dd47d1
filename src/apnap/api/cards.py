"""A pool of cards, looked up by name."""

from __future__ import annotations

import functools
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from apnap.api.sources import ForgeSource, Source, StarterSource
from apnap.core import spelling
from apnap.core.errors import InvalidInput, Unsupported, not_modelled, pieces_of
from apnap.core.files import StrPath
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.card import Card
from apnap.engine.state.digest import fingerprint
from apnap.formats.forge.fetch import fetched_folder
from apnap.formats.forge.library import ForgeLibrary

if TYPE_CHECKING:
    from apnap.formats.card_json.files import CardFile

_TOKEN_AS_A_CARD = "a token among the cards of a deck"


class Cards:
    """Card definitions: Forge's or the starter pool's, and the user's own.

    A card is built when it is first asked for. Names are matched in any case and accents. A pool
    pickles as its folder and its files, and each process then keeps one copy of it.
    """

    def __init__(
        self, source: Source, files: Iterable[CardFile] = (), tokens: Iterable[str] = ()
    ) -> None:
        self._source = source
        self._files = tuple(files)
        self._tokens = frozenset(tokens)
        self._built: dict[str, Card | Unsupported] = {}
        self._own: dict[str, tuple[Card, str]] = {}
        for file in self._files:
            for index in range(len(file.names)):
                self._add(file.card(index), file.where(index))

    @classmethod
    def load(cls, forge: StrPath | None = None, files: StrPath | Iterable[StrPath] = ()) -> Cards:
        """The cards in Forge's `res` folder, and in `files` of card JSON or folders of them.

        Without `forge`: the folder in APNAP_FORGE, else the fetched cards, else the starter pool.
        """
        folder = forge or os.environ.get("APNAP_FORGE") or fetched_folder()
        return cls(_source_at(folder), read_card_files(files))

    @classmethod
    def starter(cls, files: StrPath | Iterable[StrPath] = ()) -> Cards:
        """The starter pool, whatever other cards the machine has."""
        return cls(_source_at(None), read_card_files(files))

    @property
    def forge(self) -> ForgeLibrary | None:
        """Forge's scripts and editions, if the pool is Forge's."""
        return self._source.library if isinstance(self._source, ForgeSource) else None

    @property
    def revision(self) -> str:
        """A short description of the card data, the same for the same data anywhere."""
        if not self._own:
            return self._source.revision
        prints = sorted(fingerprint(card) for card, _ in self._own.values())
        checksum = zlib.crc32("".join(prints).encode())
        return f"{self._source.revision} and {len(prints)} in card JSON (checksum {checksum:08x})"

    def names(self) -> list[str]:
        """Every card's name, supported or not."""
        names = self._source.names()
        return [name for name in names if spelling.fold(name) not in self._own] + own_names(self)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.find(name) is not None

    def find(self, name: str) -> str | None:
        """A name as the pool spells it, or None if no card has it."""
        if name in self._tokens:
            return name
        own = self._own.get(spelling.fold(name))
        return own[0].name if own else self._source.find(name)

    def nearest(self, name: str) -> list[str]:
        """Up to three names that resemble `name`."""
        own = spelling.nearest(name, own_names(self))
        return list(dict.fromkeys(own + self._source.nearest(name)))[:3]

    def spelled(self, name: str) -> str:
        """As `find`, but an unknown name raises InvalidInput with the nearest spelling."""
        found = self.find(name)
        if found is not None:
            return found
        hint = "".join(f"; did you mean {close!r}?" for close in self.nearest(name)[:1])
        if self.forge is None:
            hint = f" in the starter pool (`apnap cards fetch` brings Forge's cards){hint}"
        raise InvalidInput(f"no card is named {spelling.quoted(name)}{hint}")

    def definition(self, name: str) -> Card:
        """A card in the vocabulary. Raises InvalidInput if it is unknown, or Unsupported."""
        card = self._build(name)
        if isinstance(card, Unsupported):
            raise Unsupported(str(card), card.reasons)
        return card

    def missing(self, name: str) -> list[str]:
        """The pieces of a card that are not modelled. A supported card has none."""
        card = self._build(name)
        if isinstance(card, Unsupported):
            return pieces_of(card)
        return []

    def _build(self, name: str) -> Card | Unsupported:
        if name in self._built:
            return self._built[name]
        known = self.spelled(name)
        if known in self._tokens:
            return Unsupported(f"{known}: {_TOKEN_AS_A_CARD}", {known: [_TOKEN_AS_A_CARD]})
        if own := self._own.get(spelling.fold(known)):
            return own[0]
        if known not in self._built:
            try:
                self._built[known] = self._source.card(known)
            except Unsupported as error:
                pieces = pieces_of(error)
                self._built[known] = Unsupported(f"{known}: {'; '.join(pieces)}", {known: pieces})
        return self._built[known]

    def _add(self, card: Card, where: str) -> None:
        """A user's card may fill in for an unsupported one, but may contradict no other."""
        key = spelling.fold(card.name)
        rival = self._own.get(key)
        if rival is None and card.name in self and not self.missing(card.name):
            pool = "the starter pool" if self.forge is None else "Forge's cards"
            rival = self.definition(card.name), pool
        if rival is not None and fingerprint(rival[0]) != fingerprint(card):
            from apnap.formats.card_json.files import differences

            raise InvalidInput(
                f"{where}: conflict: {spelling.quoted(card.name)} is also defined in {rival[1]},"
                f" and the two differ in {', '.join(differences(card, rival[0]))}; rename one"
            )
        self._built.pop(card.name, None)
        self._own.setdefault(key, (card, where))

    def __reduce__(self) -> tuple[Any, ...]:
        folder = None if self.forge is None else str(self.forge.res)
        texts = tuple((file.text, file.source) for file in self._files)
        return _unpickled, (folder, texts, self._tokens)

    def __repr__(self) -> str:
        origin = "the starter pool" if self.forge is None else self.forge.res
        return f"<Cards from {origin}{f' and {len(self._own)} more' if self._own else ''}>"


def with_card_file(cards: Cards, file: CardFile) -> Cards:
    """The pool with the cards of one more file."""
    return Cards(cards._source, (*cards._files, file), cards._tokens)


def with_cards_of(cards: Cards, other: Cards) -> Cards:
    """The pool with the user's cards that `other` has."""
    more = [file for file in other._files if file not in cards._files]
    return Cards(cards._source, (*cards._files, *more), cards._tokens) if more else cards


def with_tokens(cards: Cards, names: Iterable[str]) -> Cards:
    """The pool, knowing the tokens that a list counts as cards. They are unsupported."""
    tokens = cards._tokens.union(names)
    return cards if tokens == cards._tokens else Cards(cards._source, cards._files, tokens)


def listed_tokens(cards: Cards) -> frozenset[str]:
    """Those that `with_tokens` has added."""
    return cards._tokens


def own_names(cards: Cards) -> list[str]:
    """The names of the cards that come from the user's files."""
    return [card.name for card, _ in cards._own.values()]


def names_to_draw(cards: Cards) -> list[str]:
    """What random decks are made of: all but the cards kept for the Commander starter deck."""
    source = cards._source
    kept = source.for_commander if isinstance(source, StarterSource) else ()
    return [name for name in cards.names() if name not in kept or spelling.fold(name) in cards._own]


def scripted_token(cards: Cards, stem: str) -> Card:
    """The token of one of Forge's token scripts, such as `w_1_1_soldier`."""
    return cards._source.token(stem)


def excerpt(cards: Cards, name: str, part: str) -> Resolvable:
    """One effect of a card's Forge script, as a position's set-up names it."""
    if not isinstance(cards._source, ForgeSource) or cards._source.find(name) is None:
        raise not_modelled({name: ["set-up script of a card that is not Forge's"]})
    return cards._source.excerpt(name, part)


def _source_at(folder: StrPath | None) -> Source:
    return _starter_source() if folder is None else ForgeSource(ForgeLibrary.open(folder))


_starter_source = functools.cache(StarterSource)


def read_card_files(files: StrPath | Iterable[StrPath]) -> list[CardFile]:
    given = [files] if isinstance(files, (str, os.PathLike)) else list(files)
    if not given:
        return []
    from apnap.formats.card_json.files import CardFile

    paths: list[StrPath] = []
    for path in given:
        is_folder = os.path.isdir(path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        inside = sorted(Path(path).glob("[!.]*.json")) if is_folder else [path]
        if not inside:
            raise InvalidInput(f"{path}: holds no .json files")
        paths += inside
    return [CardFile.read(path) for path in paths]


@functools.lru_cache(maxsize=8)
def _unpickled(
    folder: str | None, texts: tuple[tuple[str, str], ...], tokens: frozenset[str]
) -> Cards:
    if not texts:
        return Cards(_source_at(folder), (), tokens)
    from apnap.formats.card_json.files import CardFile

    return Cards(_source_at(folder), [CardFile(text, source) for text, source in texts], tokens)
