"""Where the database is, and how to say so without its password."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.files import data_folder

if TYPE_CHECKING:
    from sqlalchemy import URL

_SQLITE = re.compile(r"sqlite(?:\+pysqlite)?:///(.+)", re.IGNORECASE)
_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
# A URL, a mistyped one, or libpq's `key=value` form: what a message must not repeat.
_MAY_HOLD_PASSWORD = re.compile(r"://|:[^/\\].*@|password\s*=", re.IGNORECASE | re.DOTALL)
_SHOWN_PARAMETERS = ("host", "port")
_FORMS = "give the path of an SQLite file, or postgresql://USER:PASSWORD@HOST:PORT/DATABASE"


@dataclass(frozen=True)
class File:
    """An SQLite database."""

    path: Path

    def may_exist(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 (unlike Path.exists, it never raises)

    def __str__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class Server:
    """A PostgreSQL database."""

    url: URL

    def may_exist(self) -> bool:
        return True

    def __str__(self) -> str:
        query = {key: self.url.query[key] for key in _SHOWN_PARAMETERS if key in self.url.query}
        return self.url.set(drivername="postgresql", query=query).render_as_string()

    __repr__ = __str__


Location = File | Server


def locate(place: str | None = None) -> Location:
    """Without `place`: APNAP_CATALOG, else a file in the user's data folder."""
    place = (place or os.environ.get("APNAP_CATALOG", "")).strip()
    if not place:
        return File(data_folder() / "apnap.sqlite")
    if _POSTGRES.match(place):
        return Server(_postgres_url(place))
    if sqlite := _SQLITE.fullmatch(place):
        place = sqlite[1]
    if may_hold_password(place) or place == ":memory:":
        raise InvalidInput(f"the catalog's address is not understood: {_FORMS}")
    return File(Path(os.path.expanduser(place)))  # noqa: PTH111 (it lets an unknown ~user pass)


def may_hold_password(text: str) -> bool:
    return _MAY_HOLD_PASSWORD.search(text) is not None


def _postgres_url(place: str) -> URL:
    with extra("postgres"):
        from sqlalchemy import make_url
        from sqlalchemy.exc import ArgumentError

    # Part of such a password would be taken for the host's name, and be shown as that.
    if re.search(r"[@?].*@", place, re.DOTALL):
        raise InvalidInput("the catalog's URL is ambiguous: write a password's @ as %40, ? as %3F")
    try:
        return make_url(_POSTGRES.sub("postgresql+psycopg://", place, count=1))
    except (ArgumentError, ValueError):
        raise InvalidInput(f"the catalog's URL is malformed: {_FORMS}") from None
