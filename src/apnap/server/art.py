"""Pictures of cards, from the catalog's addresses. Scryfall asks that they be cached and whole."""

import hashlib
import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from apnap.core import web
from apnap.core.errors import InvalidInput
from apnap.core.files import cache_folder, write_bytes
from apnap.core.spelling import fold, quoted
from apnap.decks.catalog.database import Database
from apnap.decks.catalog.lookup import Catalog
from apnap.server.errors import NotFound

MOST_KEPT = 5_000
MAX_BYTES = 4 << 20

_SCRYFALL = "https://cards.scryfall.io"
_SIGNATURES = {b"\xff\xd8\xff": "image/jpeg", b"\x89PNG": "image/png"}
_SECONDS_BETWEEN_REQUESTS = 0.1
_SECONDS_AFTER_A_FAILURE = 60
_PATIENCE_SECONDS = 5


class Art:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = cache_folder() / "art"
        self._turn = threading.Lock()
        self._next_request = 0.0
        self._silent_until = 0.0

    def picture(self, name: str) -> tuple[bytes, str]:
        """The whole card, with its artist and copyright line, and its media type."""
        address = self._address(name)
        path = self._folder / hashlib.sha256(address.encode()).hexdigest()
        with suppress(OSError, NotFound):
            kept = path.read_bytes()
            return kept, _media_type(kept)
        data = self._download(address)
        media_type = _media_type(data)
        self._keep(path, data)
        return data, media_type

    def _address(self, name: str) -> str:
        catalog = Catalog.within(self._database)
        sides = catalog.pictures([name]).get(name, []) if catalog else []
        side = min(sides, key=lambda each: fold(each.face) != fold(name), default=None)
        address = side and side.image_uris.get("normal")
        mirror = os.environ.get("APNAP_SCRYFALL_API", _SCRYFALL)
        if not isinstance(address, str) or _site(address) not in {_SCRYFALL, _site(mirror)} - {""}:
            raise NotFound(f"the catalog has no picture of {quoted(name)}")
        return address

    def _download(self, address: str) -> bytes:
        with self._turn:
            time.sleep(max(0.0, self._next_request - time.monotonic()))
            if time.monotonic() < self._silent_until:
                raise NotFound("the pictures' server is not being asked, as it has just failed")
            self._next_request = time.monotonic() + _SECONDS_BETWEEN_REQUESTS
        try:
            return web.download(
                address,
                "image/*",
                MAX_BYTES,
                seconds=_PATIENCE_SECONDS,
                may_follow=lambda url: _site(str(url)) == _site(address),
            )
        except web.WebError as error:
            if error.status != 404:
                self._silent_until = time.monotonic() + _SECONDS_AFTER_A_FAILURE
            raise NotFound(str(error)) from None

    def _keep(self, path: Path, data: bytes) -> None:
        with suppress(OSError, InvalidInput):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_bytes(path, data)
            kept = list(self._folder.glob("[!.]*"))
            if len(kept) > MOST_KEPT:
                for old in sorted(kept, key=lambda each: each.stat().st_mtime)[: MOST_KEPT // 10]:
                    old.unlink()


def _site(address: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address)
        return f"{parts.scheme}://{parts.netloc}" if parts.netloc else ""
    return ""


def _media_type(data: bytes) -> str:
    for signature, media_type in _SIGNATURES.items():
        if data.startswith(signature):
            return media_type
    raise NotFound("what was sent is not a picture")
