"""Finding the list of a format, in the catalog or among Forge's files."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from apnap.api.cards import Cards
from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.decks.catalog import find_catalog, open_catalog
from apnap.decks.legality.forge_lists import forge_list
from apnap.decks.legality.formats import FormatList, Status, format_named

if TYPE_CHECKING:
    from apnap.decks.catalog.lookup import Catalog

SOURCES = ("auto", "catalog", "forge")
NO_LIST = "no list"
HOW_TO_GET_LISTS = "`apnap catalog sync` or `apnap cards fetch` brings the lists"


def format_list(
    cards: Cards,
    name: str,
    lists: str = "auto",
    catalog: str | None = None,
    *,
    only: Iterable[str] | None = None,
) -> FormatList:
    """From the `catalog`, or the default one, if it is there and has the format; else from Forge.

    `lists` may insist on one of them. With neither, the `source` is NO_LIST and no card is known.
    `only` names all the cards that will be asked about, which spares the reading of a catalog.
    """
    format_ = format_named(name)
    if lists not in SOURCES:
        raise InvalidInput(f"lists come from {', '.join(SOURCES)}, not {quoted(str(lists))}")
    found = None
    if lists != "forge":
        is_wanted = lists == "catalog" or catalog is not None
        opened = open_catalog(catalog) if is_wanted else find_catalog()
        if opened is not None and format_ in opened.formats:
            found = _catalog_list(opened, format_, cards.names() if only is None else only)
    if found is None and lists != "catalog" and cards.forge is not None:
        found = forge_list(cards.forge, format_)
    return found or FormatList(format_, NO_LIST, None, "", {})


def _catalog_list(catalog: Catalog, format_: str, names: Iterable[str]) -> FormatList:
    known = {status.value: status for status in Status}
    statuses = {}
    for name, facts in catalog.facts(names).items():
        status = known.get(facts.legalities.get(format_, ""), Status.UNKNOWN)
        # Scryfall has previewed cards as not legal until their release.
        is_preview = facts.first_released is not None and facts.first_released > catalog.date
        statuses[name] = Status.UNKNOWN if is_preview and status is Status.NOT_LEGAL else status
    source = f"the catalog, from {catalog.source}"
    return FormatList(
        format_, source, catalog.date.isoformat(), "the date of its bulk file", statuses
    )
