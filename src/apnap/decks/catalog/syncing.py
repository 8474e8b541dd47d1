"""Bringing the catalog up to date, from Scryfall or a file. A failure changes nothing."""

from __future__ import annotations

import datetime
import hashlib
import io
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from apnap.core.errors import InvalidInput
from apnap.core.files import cache_folder, cause_of
from apnap.decks.catalog import scryfall
from apnap.decks.catalog.bulk_file import Item, read_items
from apnap.decks.catalog.database import Database
from apnap.decks.catalog.importing import (
    Changes,
    Origin,
    import_items,
    last_origin,
    restate_origin,
)
from apnap.decks.catalog.location import Location, may_hold_password

# Called with the stage, the bytes done, and the bytes in all if they are known.
Progress = Callable[[str, int, int | None], None]

_STAMP = re.compile(r"(?<!\d)(20\d{6})\d{6}(?!\d)")  # as in default-cards-20260731210300.jsonl.gz


def sync_download(
    location: Location, api: str, kind: str, progress: Progress, *, force: bool = False
) -> Changes | None:
    """Make the catalog a copy of the current bulk file of a `kind`. None if it is one already."""
    if "@" in api:
        raise InvalidInput("the API's address is stored and shown, so it may hold no password")
    url = f"{api.rstrip('/')}/bulk-data/{kind}"
    database = Database.existing(location)
    last = None if database is None or force else _last_origin(database)
    known = last.validators if last and last.validators.get("entry") == url else {}

    entry = scryfall.fetch_entry(url, known.get("entry_etag", ""))
    if entry is None:
        return None
    database = database or Database.open(location)
    validators = {
        "entry": url,
        "entry_etag": entry.etag,
        "updated_at": entry.updated_at,
        "file": entry.address,
        "file_etag": known.get("file_etag", "") if known.get("file") == entry.address else "",
    }
    origin = Origin(f"Scryfall's {kind}", entry.date, validators)
    if entry.updated_at != known.get("updated_at"):
        changes = _download(database, origin, progress)
        if changes is not None:
            return changes
    if last is not None and last != origin:
        with database.writing() as connection:
            restate_origin(connection, last, origin)
    return None


def _download(database: Database, origin: Origin, progress: Progress) -> Changes | None:
    """The file is fetched whole first, so that no transaction waits for the network."""
    address, folder = origin.validators["file"], cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as spool:
            etag = scryfall.download(
                address,
                origin.validators["file_etag"],
                spool,
                lambda done, total: progress("Downloading", done, total),
            )
            if etag is None:
                return None
            spool.seek(0)
            origin = replace(origin, validators={**origin.validators, "file_etag": etag})
            with open(spool.fileno(), "rb", closefd=False) as file:
                return _import(database, file, address, origin, progress, prune=True)
    except OSError as error:
        raise InvalidInput(f"{folder}: cannot hold the download: {cause_of(error)}") from error


def sync_file(
    location: Location, path: str, progress: Progress, *, prune: bool = False, force: bool = False
) -> Changes | None:
    """Add a bulk file, or a part of one, to the catalog. None if it was the last one added."""
    if may_hold_password(path):
        raise InvalidInput("FILE is a path, not a URL: --catalog names a database, --api a server")
    try:
        file = Path(path).open("rb")  # noqa: SIM115 (only the errors of opening are meant)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{path}: cannot be read: {cause_of(error)}") from error
    with file:
        name = Path(path).name.encode(errors="replace").decode()
        origin = Origin(name, _date_of(name, file), _checksum_of(file))
        database = Database.open(location)
        last = None if force or prune else _last_origin(database)
        if last and origin.validators and last.validators == origin.validators:
            return None
        return _import(database, file, path, origin, progress, prune=prune)


def _last_origin(database: Database) -> Origin | None:
    with database.reading() as connection:
        return last_origin(connection)


def _date_of(name: str, file: io.BufferedReader) -> datetime.date:
    """The date in a name that Scryfall gave, or else the day that the file was written."""
    if stamp := _STAMP.search(name):
        with suppress(ValueError):
            return datetime.date.fromisoformat(stamp[1])
    return datetime.datetime.fromtimestamp(os.fstat(file.fileno()).st_mtime, datetime.UTC).date()


def _checksum_of(file: io.BufferedReader) -> dict[str, str]:
    if not _size_of(file):
        return {}
    checksum = hashlib.file_digest(file, "sha256").hexdigest()
    file.seek(0)
    return {"sha256": checksum}


def _size_of(file: io.BufferedReader) -> int | None:
    """None for a pipe or a device."""
    return (os.fstat(file.fileno()).st_size or None) if file.seekable() else None


def _import(
    database: Database,
    file: io.BufferedReader,
    label: str,
    origin: Origin,
    progress: Progress,
    *,
    prune: bool,
) -> Changes:
    size = _size_of(file)

    def reported(items: Iterator[Item]) -> Iterator[Item]:
        for count, item in enumerate(items):
            if count % 200 == 0:
                progress("Importing", file.tell() if size else 0, size)
            yield item

    with closing(read_items(file, label)) as items, database.writing() as connection:
        return import_items(connection, reported(items), origin, prune=prune)
