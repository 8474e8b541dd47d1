"""The cards that someone owns."""

from __future__ import annotations

import warnings
from collections import Counter
from dataclasses import dataclass

from apnap.api.cards import Cards
from apnap.api.listed_cards import is_token, resolved, unknown_names
from apnap.core.files import StrPath, read_text
from apnap.core.spelling import quoted
from apnap.formats.decklists.forms import read_listing
from apnap.formats.decklists.listing import Zone

# An export takes about 150 bytes for each printing that is owned.
MAX_COLLECTION_BYTES = 32 << 20
MAX_OWNED = 1_000_000


@dataclass(frozen=True)
class Collection:
    """`owned` is `{name: copies}` over all printings. `tokens` count, but are no cards to play."""

    owned: dict[str, int]
    tokens: dict[str, int]

    @classmethod
    def load(cls, path: StrPath, cards: Cards, *, skip_unknown: bool = False) -> Collection:
        text = read_text(path, MAX_COLLECTION_BYTES)
        return cls.parse(text, cards, str(path), skip_unknown=skip_unknown)

    @classmethod
    def parse(
        cls, text: str, cards: Cards, source: str, *, skip_unknown: bool = False
    ) -> Collection:
        """A collection's export, or any deck list. What is on a maybeboard is not owned.

        A name that the pool lacks is an error, or with `skip_unknown` a warning.
        """
        listing = read_listing(text, source, MAX_OWNED)
        lines, unknown = resolved(listing.lines, cards)
        if unknown and not skip_unknown:
            raise unknown_names(unknown, cards)
        if unknown:
            names = ", ".join(map(quoted, list(unknown)[:10])) + ", ..." * (len(unknown) > 10)
            warnings.warn(
                f"{source}: {len(unknown):,} unknown, and left out: {names}", stacklevel=2
            )
        owned: Counter[str] = Counter()
        tokens: Counter[str] = Counter()
        for line in lines:
            if line.zone == Zone.TOKENS or is_token(line.name, cards):
                tokens[line.name] += line.count
            elif line.zone != Zone.MAYBEBOARD:
                owned[line.name] += line.count
        return cls(dict(owned), dict(tokens))

    @property
    def total(self) -> int:
        """As the site that it came from counts it: with the tokens."""
        return sum(self.owned.values()) + sum(self.tokens.values())
