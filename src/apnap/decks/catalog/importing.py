"""Writing a bulk file's cards and printings, within the caller's transaction."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.decks.catalog.bulk_file import Item
from apnap.decks.catalog.card_objects import Printing, Row
from apnap.decks.catalog.tables import cards, imports, printings

with extra("catalog"):
    import sqlalchemy as sa
    from sqlalchemy.dialects import postgresql, sqlite

# Scryfall's largest file has about 540,000.
MAX_PRINTINGS = 2_000_000

_BATCH_CHARACTERS = 2 << 20
_BATCH_ROWS = 1000

# PostgreSQL's usual compression would be most of its work on the raw JSON.
_COMPRESS_QUICKLY = """
    SELECT set_config(name, 'lz4', true) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)
"""

_Legalities = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Origin:
    """What is recorded of a bulk file. The `validators` tell later that it has not changed."""

    source: str
    date: datetime.date
    validators: Mapping[str, str]


@dataclass(frozen=True)
class Changes:
    """Counts of printings."""

    added: int = 0
    updated: int = 0
    removed: int = 0


def last_origin(connection: sa.Connection) -> Origin | None:
    row = connection.execute(sa.select(imports).order_by(imports.c.id.desc()).limit(1)).first()
    return None if row is None else Origin(row.source, row.date, row.validators)


def restate_origin(connection: sa.Connection, old: Origin, new: Origin) -> None:
    """Record that the file last imported has been announced anew, if it is still the last."""
    if last_origin(connection) == old:
        last = connection.scalar(sa.select(sa.func.max(imports.c.id)))
        connection.execute(imports.update().where(imports.c.id == last).values(**vars(new)))


def import_items(
    connection: sa.Connection, items: Iterable[Item], origin: Origin, *, prune: bool
) -> Changes:
    """Upsert the printings and their cards. With `prune`, remove those that `items` lacks."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(_COMPRESS_QUICKLY)
    before = connection.scalar(sa.select(sa.func.sum(imports.c.printings))) or 0
    number = (connection.scalar(sa.select(sa.func.max(imports.c.id))) or 0) + 1
    writer = _Writer(connection, number)
    for count, item in enumerate(items, 1):
        if count > MAX_PRINTINGS:
            raise InvalidInput(f"{item.where}: is past the limit of {MAX_PRINTINGS:,} printings")
        writer.add(Printing(item))
    writer.finish()

    by_import = sa.select(printings.c.import_id, sa.func.count()).group_by(printings.c.import_id)
    counts = dict(connection.execute(by_import).all())
    written = counts.pop(number, 0)
    if not written:
        raise InvalidInput(f"{origin.source}: holds no cards")
    untouched = sum(counts.values())
    if prune:
        connection.execute(printings.delete().where(printings.c.import_id < number))
        counts.clear()
    connection.execute(imports.delete().where(imports.c.id.not_in(counts)))
    for older, count in counts.items():
        connection.execute(imports.update().where(imports.c.id == older).values(printings=count))
    record = {"id": number, "formats": writer.formats(), "printings": written, **vars(origin)}
    connection.execute(imports.insert(), record)
    _settle_cards(connection)
    updated = before - untouched
    return Changes(written - updated, updated, untouched if prune else 0)


class _Writer:
    """Writes in batches. Of each card it keeps only what decides between its printings."""

    def __init__(self, connection: sa.Connection, import_id: int) -> None:
        self._connection = connection
        self._import_id = import_id
        self._cards: dict[str, Row] = {}
        self._printings: dict[str, Row] = {}
        self._characters = 0
        self._best: dict[str, tuple[Any, _Legalities]] = {}
        self._shared: dict[_Legalities, _Legalities] = {}  # Many cards have the same.
        self._disputed: dict[str, set[_Legalities]] = {}

    def add(self, printing: Printing) -> None:
        card, rank = printing.oracle_id, printing.rank
        legalities = tuple(printing.legalities.items())
        legalities = self._shared.setdefault(legalities, legalities)
        best = self._best.get(card)
        if best is not None and best[1] is not legalities:
            self._disputed.setdefault(card, set()).update((best[1], legalities))
        if best is None or rank >= best[0]:
            self._best[card] = rank, legalities
            self._cards[card] = printing.card_row()
        self._printings[printing.id] = printing.row | {"import_id": self._import_id}
        self._characters += len(printing.row["raw"])
        if self._characters > _BATCH_CHARACTERS or len(self._printings) >= _BATCH_ROWS:
            self._flush()

    def finish(self) -> None:
        self._flush()
        # Old School admits only some printings of a card. A card is legal if any of them is.
        for card, versions in self._disputed.items():
            merged = dict(self._best[card][1])
            for name, status in sorted(pair for version in versions for pair in version):
                if merged.get(name, "not_legal") == "not_legal":
                    merged[name] = status
            self._connection.execute(
                cards.update().where(cards.c.oracle_id == card).values(legalities=merged)
            )

    def formats(self) -> list[str]:
        return sorted({name for legalities in self._shared for name, _ in legalities})

    def _flush(self) -> None:
        for table, rows in (cards, self._cards), (printings, self._printings):
            if rows:
                _upsert(self._connection, table, list(rows.values()))
                rows.clear()
        self._characters = 0


def _upsert(connection: sa.Connection, table: sa.Table, rows: list[Row]) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    insert = sqlite.insert(table) if is_sqlite else postgresql.insert(table)
    new = {name: insert.excluded[name] for name in rows[0] if not table.c[name].primary_key}
    statement = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=new)
    connection.execute(statement, rows)


def _settle_cards(connection: sa.Connection) -> None:
    """Bring the cards into line with the printings that they now have."""
    if connection.dialect.name == "postgresql":
        # Otherwise the statements below are planned for the tables as they were, maybe empty.
        connection.exec_driver_sql(f"ANALYZE {cards.name}, {printings.name} (id, oracle_id)")
    is_its_own = printings.c.oracle_id == cards.c.oracle_id
    connection.execute(cards.delete().where(~sa.exists().where(is_its_own)))
    first = sa.select(sa.func.min(printings.c.released)).where(is_its_own).scalar_subquery()
    is_stale = cards.c.first_released.is_distinct_from(first)
    connection.execute(cards.update().where(is_stale).values(first_released=first))
    # Scryfall sometimes moves a printing to another Oracle id.
    has_left = ~sa.exists().where(is_its_own, printings.c.id == cards.c.printing_id)
    another = sa.select(sa.func.min(printings.c.id)).where(is_its_own).scalar_subquery()
    connection.execute(cards.update().where(has_left).values(printing_id=another))
