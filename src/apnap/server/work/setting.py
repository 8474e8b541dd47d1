"""What every piece of work is given."""

from dataclasses import dataclass
from typing import Any

from apnap.api.cards import Cards
from apnap.decks.catalog import find_catalog


@dataclass(frozen=True)
class Setting:
    """`catalog` is the database's place, and `model` reads English in the grammar's stead."""

    cards: Cards
    catalog: str | None = None
    model: str | None = None
    workers: int = 1

    def lists(self) -> dict[str, Any]:
        """Where the formats' lists come from. The database need not hold a catalog."""
        if find_catalog(self.catalog) is None:
            return {"lists": "forge", "catalog": None}
        return {"lists": "auto", "catalog": self.catalog}
