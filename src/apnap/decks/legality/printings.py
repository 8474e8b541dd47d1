"""Which cards each of Forge's sets holds, in the form that formats and pools need."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, fold, quoted
from apnap.decks.cache import cached
from apnap.formats.forge import editions
from apnap.formats.forge.library import ForgeLibrary

_ARENA_BEGAN = "2018"  # Earlier online sets are Magic Online's, whose cards exist on paper too.
_CASUAL_NUMBER = re.compile(r"F\d")  # Forge's mark for acorn, silver-bordered and playtest cards
_REBALANCED = "A-"


class CardSet(NamedTuple):
    """Names are the library's. `casual` cards are for casual play or Arena alone (CR 100.7).

    `by_rarity` has all the others.
    """

    code: str
    name: str
    date: str
    kind: str
    aliases: list[str]
    by_rarity: dict[str, list[str]]
    casual: list[str]

    def ordinary(self, rarities: Iterable[str] = ()) -> list[str]:
        """The cards that are not casual, of these rarities or of all."""
        return [n for each in rarities or self.by_rarity for n in self.by_rarity.get(each, ())]


_sets: WeakKeyDictionary[ForgeLibrary, list[CardSet]] = WeakKeyDictionary()


def card_sets(library: ForgeLibrary) -> list[CardSet]:
    """Oldest first."""
    if library not in _sets:
        code = Path(__file__), Path(editions.__file__)
        rows = cached("sets", library.revision + _stamp(library), code, lambda: _read(library))
        _sets[library] = [CardSet._make(row) for row in rows]
    return _sets[library]


def sets_named(library: ForgeLibrary, codes: Iterable[str]) -> list[CardSet]:
    """By code, or else by name or another code."""
    sets = card_sets(library)
    known = {fold(alias): each for each in sets for alias in (each.name, *each.aliases)}
    known |= {fold(each.code): each for each in sets}
    for code in (codes := list(codes)):
        if fold(code) not in known:
            hint = did_you_mean(code, [name for each in sets for name in (each.code, each.name)])
            raise InvalidInput(f"no set is called {quoted(code)}{hint}")
    return [known[fold(code)] for code in codes]


def _stamp(library: ForgeLibrary) -> str:
    lines = []
    for path in sorted(library.res.glob("editions/*.txt")):
        with suppress(OSError):
            status = path.stat()
            lines.append(f"{path!a} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")
    return "\n".join(lines)


def _read(library: ForgeLibrary) -> list[CardSet]:
    find = cache(library.find)
    sets = []
    for edition in library.editions():
        marks_its_own = any(_CASUAL_NUMBER.match(each.number) for each in edition.cards)
        is_casual = edition.kind == "funny" and not marks_its_own
        is_casual |= edition.kind == "online" and edition.date >= _ARENA_BEGAN
        by_rarity: dict[str, set[str]] = {}
        casual = set()
        for printing in edition.cards:
            if (name := find(printing.name)) is None:
                continue
            if is_casual or _CASUAL_NUMBER.match(printing.number) or name.startswith(_REBALANCED):
                casual.add(name)
            else:
                by_rarity.setdefault(printing.rarity, set()).add(name)
        sets.append(
            CardSet(
                edition.code,
                edition.name,
                edition.date,
                edition.kind,
                list(edition.aliases),
                {rarity: sorted(names) for rarity, names in by_rarity.items()},
                sorted(casual),
            )
        )
    return sets
