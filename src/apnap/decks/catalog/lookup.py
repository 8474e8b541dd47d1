"""Reading the catalog by card name."""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from apnap.core.extras import extra
from apnap.core.spelling import fold
from apnap.decks.catalog.database import Database
from apnap.decks.catalog.keys import is_storable
from apnap.decks.catalog.tables import cards, imports, printings

with extra("catalog"):
    import sqlalchemy as sa

_NAMES_AT_ONCE = 400


@dataclass(frozen=True)
class CardFacts:
    """`legalities` maps a format, in lower case, to legal, not_legal, restricted or banned."""

    name: str
    legalities: Mapping[str, str]
    color_identity: str  # Letters, in the order of WUBRG.
    first_released: datetime.date | None


@dataclass(frozen=True)
class Picture:
    """Scryfall's `image_uris` for a face. Its terms ask that the artist be shown with the art."""

    face: str
    artist: str
    image_uris: Mapping[str, str]


@dataclass(frozen=True)
class Catalog:
    """`source` and `date` are those of the bulk file that most of the printings came from."""

    database: Database
    source: str
    date: datetime.date
    formats: tuple[str, ...]
    printings: int

    @classmethod
    def within(cls, database: Database) -> Catalog | None:
        """None until a file has been imported."""
        largest_first = imports.c.printings.desc(), imports.c.id.desc()
        with database.reading() as connection:
            rows = connection.execute(sa.select(imports).order_by(*largest_first)).all()
        if not rows:
            return None
        formats = tuple(sorted({name for row in rows for name in row.formats}))
        count = sum(row.printings for row in rows)
        return cls(database, rows[0].source, rows[0].date, formats, count)

    def count_cards(self) -> int:
        with self.database.reading() as connection:
            return connection.execute(sa.select(sa.func.count()).select_from(cards)).scalar_one()

    def facts(self, names: Iterable[str]) -> dict[str, CardFacts]:
        """By the names as given, without those that the catalog lacks.

        A name is the front face's, or `A // B`. Tokens, emblems and art cards are never meant.
        """
        return {
            name: CardFacts(row.name, row.legalities, row.color_identity, row.first_released)
            for name, row in self._named(names, sa.select(cards)).items()
        }

    def pictures(self, names: Iterable[str]) -> dict[str, list[Picture]]:
        """A picture of each side of a card, from its newest ordinary printing. Named as `facts`."""
        query = sa.select(cards, printings.c.raw).join_from(
            cards, printings, printings.c.id == cards.c.printing_id
        )
        return {name: _pictures(row.raw) for name, row in self._named(names, query).items()}

    def _named(self, names: Iterable[str], query: sa.Select[Any]) -> dict[str, sa.Row[Any]]:
        keys = {name: fold(name) for name in names if is_storable(name)}
        wanted = sorted(set(keys.values()))
        rows: list[sa.Row[Any]] = []
        with self.database.reading() as connection:
            for start in range(0, len(wanted), _NAMES_AT_ONCE):
                some = wanted[start : start + _NAMES_AT_ONCE]
                is_named = cards.c.name_key.in_(some) | cards.c.full_name_key.in_(some)
                rows += connection.execute(query.where(is_named, ~cards.c.is_extra))
        # A playtest or joke card may share a real card's name. The real one comes last, and stays.
        rows.sort(key=lambda row: (_formats_that_list(row.legalities), row.oracle_id))
        found = {key: row for row in rows for key in (row.name_key, row.full_name_key)}
        return {name: found[key] for name, key in keys.items() if key in found}


def _formats_that_list(legalities: Mapping[str, str]) -> int:
    return sum(status != "not_legal" for status in legalities.values())


def _pictures(raw: str) -> list[Picture]:
    printing = json.loads(raw)
    sides = [printing] if printing.get("image_uris") else printing.get("card_faces") or []
    return [
        Picture(side["name"], side.get("artist") or "", side["image_uris"])
        for side in sides
        if side.get("image_uris")
    ]
