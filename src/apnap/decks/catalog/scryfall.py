"""Asking Scryfall, or a mirror of it, for a bulk file."""

from __future__ import annotations

import datetime
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import IO, Any

from apnap.core import web
from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.decks.catalog.keys import is_storable

with extra("catalog"):
    import httpx

MAX_ENTRY_BYTES = 1 << 20
MAX_DOWNLOAD_BYTES = 8 << 30  # Scryfall's largest file has 390 MB, or 2.9 GB unpacked.


@dataclass(frozen=True)
class Entry:
    """What `/bulk-data/TYPE` says of the current file."""

    updated_at: str
    date: datetime.date
    address: str
    etag: str


def fetch_entry(url: str, etag: str) -> Entry | None:
    """None if the entry still has this ETag."""
    with _if_changed(url, "application/json", etag) as answer:
        if answer is None:
            return None
        body = b"".join(_chunks(answer, url, MAX_ENTRY_BYTES))
        try:
            return _entry(json.loads(body), _etag_of(answer))
        except (ValueError, RecursionError) as error:
            raise InvalidInput(f"{url}: is not an entry of Scryfall's bulk data: {error}") from None


def download(
    url: str, etag: str, file: IO[bytes], progress: Callable[[int, int | None], None]
) -> str | None:
    """Writes the file, and returns its ETag or "". None if it still has the given one."""
    with _if_changed(url, "*/*", etag) as answer:
        if answer is None:
            return None
        length = answer.headers.get("Content-Length", "")
        for chunk in _chunks(answer, url, MAX_DOWNLOAD_BYTES):
            file.write(chunk)
            progress(answer.num_bytes_downloaded, int(length) if length.isdecimal() else None)
        return _etag_of(answer)


@contextmanager
def _if_changed(url: str, accept: str, etag: str) -> Iterator[httpx.Response | None]:
    try:
        with web.request(url, accept, headers={"If-None-Match": etag} if etag else {}) as answer:
            is_unchanged = answer.status_code == HTTPStatus.NOT_MODIFIED
            if is_unchanged and not etag:
                raise web.WebError(f"{url}: the server answered 304 Not Modified, unasked")
            yield None if is_unchanged else answer
    except web.WebError as error:
        if error.status == HTTPStatus.TOO_MANY_REQUESTS and "try again" not in str(error):
            # Never retried here: Scryfall bans programs that press on.
            raise web.WebError(f"{error}; try again in 30 seconds", error.status) from error
        raise


def _etag_of(answer: httpx.Response) -> str:
    etag: str = answer.headers.get("ETag", "")
    return etag if etag.isascii() else ""  # Any other could not be sent back.


def _chunks(answer: httpx.Response, url: str, limit: int) -> Iterator[bytes]:
    size = 0
    for chunk in answer.iter_bytes():
        size += len(chunk)
        if size > limit:
            raise InvalidInput(f"{url}: is larger than the limit of {limit:,} bytes")
        yield chunk


def _entry(document: Any, etag: str) -> Entry:
    if not isinstance(document, dict):
        raise ValueError("it is no JSON object")
    # Until July 2026 the file was a JSON array, at `download_uri`.
    address = document.get("jsonl_download_uri") or document.get("download_uri")
    updated_at = document.get("updated_at")
    if not isinstance(address, str) or not is_storable(address):
        raise ValueError("it has no 'jsonl_download_uri'")
    if not isinstance(updated_at, str):
        raise ValueError("it has no 'updated_at'")
    return Entry(updated_at, datetime.datetime.fromisoformat(updated_at).date(), address, etag)
