"""The decks, games and runs that the workbench keeps in the catalog's database.

An item is a short summary, for lists, and named parts. A deck, a game and a goldfish run are kept
as their files would hold them, so they open wherever those do.
"""

import datetime
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from apnap.decks.catalog.database import Database
from apnap.server.errors import NotFound, Outdated

MAX_ID = 2**31 - 1

metadata = sa.MetaData()

_items = sa.Table(
    "workbench_items",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False, index=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("saved", sa.Text, nullable=False),
    sa.Column("summary", sa.JSON, nullable=False),
    sqlite_autoincrement=True,  # An old link must not open a newer item.
)
_parts = sa.Table(
    "workbench_parts",
    metadata,
    sa.Column(
        "item_id", sa.Integer, sa.ForeignKey(_items.c.id, ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

Parts = Mapping[str, bytes]


@dataclass(frozen=True)
class Item:
    id: int
    kind: str
    revision: int
    saved: str
    summary: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "revision": self.revision, "saved": self.saved, **self.summary}


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, kind: str, summary: dict[str, Any], parts: Parts | None = None) -> Item:
        row: dict[str, Any] = {"kind": kind, "revision": 1, "saved": _now(), "summary": summary}
        packed = _packed(parts)
        with self.database.writing() as connection:
            added = connection.execute(_items.insert().values(row).returning(_items.c.id))
            item = Item(added.scalar_one(), **row)
            _write_parts(connection, item, packed)
        return item

    def change(self, item: Item, summary: dict[str, Any], parts: Parts | None = None) -> Item:
        """Raises Outdated if it has been changed or removed since `item` was read."""
        changed = Item(item.id, item.kind, item.revision + 1, _now(), item.summary | summary)
        unchanged = (_items.c.id == item.id) & (_items.c.revision == item.revision)
        packed = _packed(parts)
        with self.database.writing() as connection:
            update = _items.update().where(unchanged).values(vars(changed))
            if not connection.execute(update).rowcount:
                raise Outdated(f"this {item.kind} was changed elsewhere: try again")
            _write_parts(connection, item, packed)
        return changed

    def remove(self, item: Item) -> None:
        with self.database.writing() as connection:
            connection.execute(_items.delete().where(_items.c.id == item.id))

    def all(self, *kinds: str) -> list[Item]:
        """The newest first."""
        query = sa.select(_items).where(_items.c.kind.in_(kinds)).order_by(_items.c.id.desc())
        with self.database.reading() as connection:
            return [Item(*row) for row in connection.execute(query)]

    def item(self, number: int, kinds: str | Sequence[str]) -> Item:
        row = None
        if 0 < number <= MAX_ID:
            with self.database.reading() as connection:
                row = connection.execute(sa.select(_items).where(_items.c.id == number)).first()
        if row is None or row.kind not in ([kinds] if isinstance(kinds, str) else kinds):
            noun = kinds if kinds in ("deck", "game", "replay") else "run"
            raise NotFound(f"there is no {noun} {number}: it may have been deleted")
        return Item(*row)

    def part(self, item: Item, name: str) -> bytes:
        is_wanted = (_parts.c.item_id == item.id) & (_parts.c.name == name)
        with self.database.reading() as connection:
            content = connection.scalar(sa.select(_parts.c.content).where(is_wanted))
        if content is None:
            raise NotFound(f"{item.kind} {item.id} has no {name}")
        return zlib.decompress(content)


def _packed(parts: Parts | None) -> Parts:
    return {name: zlib.compress(content) for name, content in (parts or {}).items()}


def _write_parts(connection: sa.Connection, item: Item, packed: Parts) -> None:
    if packed:
        own = _parts.c.item_id == item.id
        connection.execute(_parts.delete().where(own, _parts.c.name.in_(list(packed))))
        rows = [{"item_id": item.id, "name": name, "content": packed[name]} for name in packed]
        connection.execute(_parts.insert(), rows)


def _now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
