"""The open rooms, and the secrets by which their seats are reached."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from apnap.server.access import is_secret
from apnap.server.beat.hosting import Host, Record
from apnap.server.beat.room import Room
from apnap.server.beat.work import PERSON, Terms, referee_for
from apnap.server.errors import Busy, NotFound
from apnap.server.store import Item, Store
from apnap.server.work.setting import Setting

REPLAY = "replay"  # the kind of item
MOST_ROOMS = 12


def _secret() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Table:
    """A live match. Its `invitation` is good once, for a key that its sender never sees."""

    room: Room
    names: list[str]
    opponent: str
    invitation: str | None
    id: str = field(default_factory=_secret)
    keys: list[str] = field(default_factory=lambda: [_secret()])  # by seat


class Lobby:
    def __init__(self, setting: Setting, store: Store) -> None:
        self._setting, self._store = setting, store
        self._tables: list[Table] = []
        self._rooms: list[Room] = []
        self._opening = threading.Lock()
        self._seating = threading.Lock()

    @property
    def tables(self) -> list[Table]:
        return [table for table in self._tables if table.room.is_open]

    def open_table(self, terms: Terms, names: list[str]) -> Table:
        room = self.open_room(
            partial(referee_for, self._setting, terms),
            lambda record: self.keep(record, terms.opponent).id,
        )
        table = Table(room, names, terms.opponent, _secret() if terms.opponent == PERSON else None)
        with self._seating:
            self._tables = [*self.tables, table]
        return table

    def open_room(
        self, make: Callable[[], Host], keep: Callable[[Record], int] | None = None
    ) -> Room:
        """If there are too many, a match that is over gives way."""
        with self._opening:
            self._rooms = [room for room in self._rooms if room.is_open]
            if len(self._rooms) >= MOST_ROOMS:
                finished = next((room for room in self._rooms if room.record is not None), None)
                if finished is None:
                    raise Busy(f"{MOST_ROOMS} matches and replays are open: close one")
                finished.close()
            self._rooms.append(Room(make, keep))
            return self._rooms[-1]

    def keep(self, record: Record, opponent: str | None) -> Item:
        return self._store.add(
            REPLAY, record.summary | {"opponent": opponent}, {"file": record.file}
        )

    def seat(self, key: str) -> tuple[Table, int]:
        for table in self.tables:
            for seat, own in enumerate(table.keys):
                if is_secret(key, own):
                    return table, seat
        raise NotFound("there is no such match: it has been closed, or the link is incomplete")

    def invited(self, invitation: str) -> Table:
        for table in self.tables:
            if table.invitation is not None and is_secret(invitation, table.invitation):
                return table
        raise NotFound("this invitation has been used, or its match has been closed")

    def accept(self, invitation: str) -> Table:
        with self._seating:
            table = self.invited(invitation)
            table.invitation = None
            table.keys.append(_secret())
        return table

    def close(self) -> None:
        for room in self._rooms:
            room.close()
