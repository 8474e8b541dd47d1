"""The cards that a deck may be built from, and how many copies of each."""

import os
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from apnap.api.cards import Cards, names_to_draw, with_card_file
from apnap.api.collection import MAX_COLLECTION_BYTES, Collection
from apnap.api.listed_cards import spelled
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text
from apnap.core.spelling import quoted
from apnap.decks import piped
from apnap.decks.facts import Facts, all_facts
from apnap.decks.legality.commander import colors_needed
from apnap.decks.legality.formats import (
    MOST_COPIES,
    FormatList,
    Status,
    barred_from_decks,
)
from apnap.decks.legality.lists import HOW_TO_GET_LISTS, NO_LIST, format_list
from apnap.decks.legality.printings import sets_named

Names = StrPath | Iterable[StrPath]
Owned = StrPath | Mapping[str, int] | Iterable[StrPath | tuple[str, int]]

_CARD_JSON = re.compile(r'"format"\s*:\s*"apnap-cards"')
_WIDEST_FORMAT = "vintage"


class Stock(NamedTuple):
    """What fits some colours, in the order of the names. It may hold unsupported cards."""

    spells: list[Facts]
    lands: list[Facts]


class Pool:
    """The cards that pass every test that is given. See `DeckBuilder`."""

    def __init__(
        self,
        cards: Cards,
        *,
        format_: str | None,
        sets: str | Iterable[str],
        names: Names | None,
        collection: Owned | None,
        takes_unsupported: bool,
        skips_unknown: bool,
        lists: str,
        catalog: str | None,
    ) -> None:
        self.cards = cards
        self._takes_unsupported = takes_unsupported
        self._skips_unknown = skips_unknown
        self._files: list[str] = []
        listed = None if names is None else self._listed(names)
        self._owned = None if collection is None else self._owned_in(collection)
        self._sets, printed = self._in_sets([sets] if isinstance(sets, str) else list(sets))
        tests = [each for each in (listed, self._owned, printed) if each is not None]
        self._format, self._listing = self._list_for(format_, bool(tests), lists, catalog)
        self.is_commander = self._format == "commander"
        self.facts = all_facts(self.cards)
        if not tests and self.cards.forge is None:
            tests.append(set(names_to_draw(self.cards)))
        self.most_copies = {
            name: most
            for name in sorted(set(self.facts).intersection(*tests))
            if not self._refusal(name) and (most := self._most_of(self.facts[name]))
        }
        self._stocks: dict[str, Stock] = {}

    def is_playable(self, facts: Facts) -> bool:
        """Asked only of cards that are drawn, since it takes translating them."""
        return self._takes_unsupported or not self.cards.missing(facts.name)

    def fits(self, facts: Facts, colors: str) -> bool:
        return facts.fits(colors) and not (self.is_commander and colors_needed(facts).strip(colors))

    def stock(self, colors: str) -> Stock:
        """Without basic lands, and without spells that basic lands could never pay for."""
        if colors not in self._stocks:
            fitting = [f for name in self.most_copies if self.fits(f := self.facts[name], colors)]
            self._stocks[colors] = Stock(
                [f for f in fitting if not f.is_land and not re.search("{[CS]}", f.cost or "")],
                [f for f in fitting if f.is_land and not f.is_basic],
            )
        return self._stocks[colors]

    def why_absent(self, name: str) -> str:
        if refusal := self._refusal(name):
            return refusal
        is_unowned = self._owned is not None and not self._owned[name]
        return "is not in the collection" if is_unowned else "is not in the pool"

    def to_dict(self) -> dict[str, Any]:
        """Equal checksums mean the same names with the same limits on their copies."""
        content = "\n".join(f"{most} {name}" for name, most in self.most_copies.items())
        return {
            "format": self._format,
            "list": None if self._listing.source == NO_LIST else self._listing.to_dict(),
            "sets": self._sets,
            "files": sorted(self._files),
            "unsupported": self._takes_unsupported,
            "size": len(self.most_copies),
            "checksum": f"{zlib.crc32(content.encode(errors='replace')):08x}",
            "card_data": self.cards.revision,
        }

    def _refusal(self, name: str) -> str:
        if barred := barred_from_decks(self.facts[name]):
            return barred[0]
        status = self._listing.status(name)
        if status in (Status.BANNED, Status.NOT_LEGAL):
            return f"is {status.replace('_', ' ')} in {self._listing.format.title()}"
        if status is Status.UNKNOWN and self._format is not None:
            return f"is unknown to the list for {self._format.title()}"
        return ""

    def _most_of(self, facts: Facts) -> int:
        owned = MOST_COPIES if self._owned is None else self._owned[facts.name]
        return min(MOST_COPIES, owned, self._listing.most_copies(facts))

    def _list_for(
        self, format_: str | None, is_narrowed: bool, lists: str, catalog: str | None
    ) -> tuple[str | None, FormatList]:
        """With no test at all, what even Vintage forbids is left out, such as joke cards."""
        if format_ is not None:
            listing = format_list(self.cards, format_, lists, catalog)
            if listing.source == NO_LIST:
                raise InvalidInput(f"there is no list for {listing.format}: {HOW_TO_GET_LISTS}")
            return listing.format, listing
        if is_narrowed:
            return None, FormatList(_WIDEST_FORMAT, NO_LIST, None, "", {})
        return None, format_list(self.cards, _WIDEST_FORMAT, "forge")

    def _in_sets(self, codes: list[str]) -> tuple[list[str], set[str] | None]:
        if not codes:
            return [], None
        if self.cards.forge is None:
            raise InvalidInput("sets come with Forge's cards: run `apnap cards fetch`")
        sets = sets_named(self.cards.forge, map(str, codes))
        # A set of tournament cards is taken without its Arena and joke variants.
        names = {name for each in sets for name in each.ordinary() or each.casual}
        return sorted({each.code for each in sets}), names

    def _listed(self, given: Names) -> set[str]:
        """One string is a path. Among several, a string is a card's name."""
        names: set[str] = set()
        for item in [Path(given)] if isinstance(given, (str, os.PathLike)) else _items(given):
            if isinstance(item, os.PathLike):
                names.update(self._names_in(item))
            else:
                names.add(self._spelled(item))
        return names

    def _names_in(self, path: StrPath) -> Iterable[str]:
        can_be_read_twice = os.path.isfile(path)  # noqa: PTH113 (it never raises)
        if not can_be_read_twice or not _CARD_JSON.search(read_text(path, MAX_COLLECTION_BYTES)):
            return self._read(path)
        from apnap.formats.card_json.files import CardFile

        file = CardFile.read(path)
        self.cards = with_card_file(self.cards, file)
        self._files.append(Path(path).name)
        return [self.cards.spelled(name) for name in file.names]

    def _owned_in(self, given: Owned) -> Counter[str]:
        items = [given] if isinstance(given, (str, os.PathLike)) else _items(given)
        owned: Counter[str] = Counter()
        for item in items:
            if isinstance(item, (str, os.PathLike)):
                owned.update(self._read(item))
                continue
            name, count = item if isinstance(item, (tuple, list)) and len(item) == 2 else (item, "")
            if isinstance(count, bool) or not isinstance(count, int) or count < 0:
                raise InvalidInput(f"{quoted(str(item))} is not a name with a count from 0")
            owned[self._spelled(name)] += count
        return owned

    def _read(self, path: StrPath) -> dict[str, int]:
        if os.fspath(path) == piped.DASH:
            text, source = piped.text(MAX_COLLECTION_BYTES), piped.SOURCE
        else:
            text, source = read_text(path, MAX_COLLECTION_BYTES), str(path)
        self._files.append(Path(source).name)
        return Collection.parse(text, self.cards, source, skip_unknown=self._skips_unknown).owned

    def _spelled(self, name: object) -> str:
        if not isinstance(name, str):
            raise InvalidInput(f"a card's name must be text, not {name!r:.80}")
        return spelled(name, self.cards)


def _items(given: object) -> list[Any]:
    if not isinstance(given, Iterable):
        raise InvalidInput(f"{given!r:.80} is neither a path nor a list of cards")
    return list(given.items() if isinstance(given, Mapping) else given)
