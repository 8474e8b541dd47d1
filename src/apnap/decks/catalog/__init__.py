"""A local copy of Scryfall's bulk data, in SQLite or PostgreSQL.

This module needs no extra until there is a database to open.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from apnap.core.errors import InvalidInput
from apnap.decks.catalog.location import locate

if TYPE_CHECKING:
    from apnap.decks.catalog.lookup import Catalog


def find_catalog(place: str | None = None) -> Catalog | None:
    """The catalog at a URL or path, or at the default place, if there is one. Creates nothing."""
    location = locate(place)
    if not location.may_exist():
        return None
    from apnap.decks.catalog.database import Database
    from apnap.decks.catalog.lookup import Catalog

    database = Database.existing(location)
    return None if database is None else Catalog.within(database)


def open_catalog(place: str | None = None) -> Catalog:
    """As `find_catalog`, but raises InvalidInput if there is none."""
    catalog = find_catalog(place)
    if catalog is None:
        raise InvalidInput(f"{locate(place)}: holds no catalog; `apnap catalog sync` makes one")
    return catalog
