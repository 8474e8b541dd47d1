"""Opening the database and bringing its tables up to date. It knows nothing of what they hold.

To change the tables, add the next numbered module to `migrations/versions`.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.files import cause_of
from apnap.core.spelling import quoted
from apnap.decks.catalog.location import File, Location

with extra("catalog"):
    import sqlalchemy as sa

VERSION_TABLE = "apnap_version"
MIGRATIONS = Path(__file__).parent / "migrations"
WAIT_SECONDS = 10

_WRITERS_LOCK = int.from_bytes(b"apnap")


class Database:
    """It keeps no connection open, so it needs no closing and threads may share it."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self._engine = _engine_for(location)

    @classmethod
    def existing(cls, location: Location) -> Database | None:
        """The database, brought up to date, or None if apnap has never written there."""
        if not location.may_exist():
            return None
        database = cls(location)
        version = database._version()
        if version is None:
            return None
        database._migrate_from(version)
        return database

    @classmethod
    def open(cls, location: Location) -> Database:
        """The database, made or brought up to date. A server's database must exist already."""
        if isinstance(location, File):
            try:
                location.path.parent.mkdir(parents=True, exist_ok=True)
            except (OSError, ValueError) as error:
                raise InvalidInput(f"{location}: cannot be made: {cause_of(error)}") from error
        database = cls(location)
        database._migrate_from(database._version())
        return database

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection that sees one moment's data, whatever is being written."""
        with self._connection() as connection:
            if isinstance(self.location, File):
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, committed only if the block ends well. Writers take turns."""
        with self._connection() as connection:
            if isinstance(self.location, File):
                # With a write-ahead log, readers go on during a long import.
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("PRAGMA foreign_keys = ON")
                connection.exec_driver_sql("PRAGMA cache_size = -32000")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")
            yield connection
            connection.commit()

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise InvalidInput(f"{self.location}: {_explained(error.orig)}") from None

    def _version(self) -> str | None:
        with self.reading() as connection:
            if not sa.inspect(connection).has_table(VERSION_TABLE):
                return None
            version = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
        return None if version is None else str(version)

    def _migrate_from(self, version: str | None) -> None:
        known = known_versions()
        if version == known[-1]:
            return
        if version is not None and version not in known:
            raise InvalidInput(
                f"{self.location}: was written by a newer release of apnap (its format is"
                f" {quoted(version)}, and this release reads up to {known[-1]!r}): upgrade apnap"
            )
        with extra("catalog"):
            from alembic import command
            from alembic.config import Config

        with self.writing() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def known_versions() -> list[str]:
    """Read from the migrations' file names, since Alembic is slow to import."""
    return sorted(path.name[1:5] for path in MIGRATIONS.glob("versions/v*.py"))


def _engine_for(location: Location) -> sa.Engine:
    if isinstance(location, File):
        # The driver's own transactions leave out reads and changes to tables, so they are off.
        return sa.create_engine(
            sa.URL.create("sqlite", database=str(location.path)),
            connect_args={"isolation_level": None, "timeout": WAIT_SECONDS},
            poolclass=sa.NullPool,
        )
    defaults = {"connect_timeout": str(WAIT_SECONDS), "client_encoding": "utf8"}
    url = location.url.set(query={**defaults, **location.url.query})
    try:
        with extra("postgres"):
            return sa.create_engine(url, poolclass=sa.NullPool)
    except sa.exc.ArgumentError as error:
        raise InvalidInput(f"{location}: {error}") from None


def _explained(error: BaseException | None) -> str:
    is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    if is_busy or getattr(error, "sqlstate", None) == "55P03":  # lock_not_available
        return "another program is writing to it: try again when that has finished"
    return str(error).partition("\n")[0]
