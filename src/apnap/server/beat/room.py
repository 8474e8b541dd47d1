"""This end of a room: it carries messages between the room's process and its sockets."""

import itertools
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from apnap.core.errors import Error
from apnap.core.jobs import WorkerDied, ctrl_c_held, spawn, value_of
from apnap.server.beat.hosting import Host, Letter, Record
from apnap.server.beat.work import Note, keep_room

_SECONDS_TO_OPEN = 180
_SECONDS_TO_CLOSE = 5


class Visitor(Protocol):
    """Its methods are called from any thread, and do not wait."""

    def deliver(self, text: str) -> None: ...

    def dismiss(self, reason: str) -> None: ...


class Room:
    """`make` is called in the process, and its errors are raised here. `keep` stores a replay."""

    def __init__(
        self, make: Callable[[], Host], keep: Callable[[Record], int] | None = None
    ) -> None:
        self.record: Record | None = None
        self.replay: int | None = None  # the number under which the record is stored
        self._keep = keep
        self._farewell: str | None = None
        self._visits: dict[int, tuple[int, Visitor]] = {}  # by seat
        self._numbers = itertools.count()
        self._lock = threading.Lock()

        with ctrl_c_held():
            self._process, self._pipe = spawn(keep_room, daemon=True)
        try:
            self._await_opening(make)
        except BaseException:
            self._end_process()
            raise
        self._writer = ThreadPoolExecutor(1)  # A busy process must not hold up the event loop.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def is_open(self) -> bool:
        return self._farewell is None

    def join(self, seat: int, visitor: Visitor) -> None:
        """A seat has one socket: the newest."""
        with self._lock:
            if self._farewell is not None:
                visitor.dismiss(self._farewell)
                return
            if seat in self._visits:
                self._visits[seat][1].dismiss("this seat was opened in another window")
            self._visits[seat] = next(self._numbers), visitor
            self._tell(Note("join", seat, self._visits[seat][0]))

    def leave(self, seat: int, visitor: Visitor) -> None:
        with self._lock:
            if self._is_seated(seat, visitor):
                del self._visits[seat]
                self._tell(Note("leave", seat))

    def hear(self, seat: int, visitor: Visitor, text: str) -> None:
        with self._lock:
            if self._is_seated(seat, visitor):
                self._tell(Note("message", seat, text=text))

    def close(self) -> None:
        """It returns once an unfinished match has been stored."""
        with self._lock:
            self._tell(Note("close"))
        self._reader.join(_SECONDS_TO_CLOSE)
        self._process.kill()

    def _is_seated(self, seat: int, visitor: Visitor) -> bool:
        return seat in self._visits and self._visits[seat][1] is visitor

    def _tell(self, note: Note) -> None:
        if self.is_open:
            self._writer.submit(self._pipe.send, note)

    def _await_opening(self, make: Callable[[], Host]) -> None:
        with suppress(EOFError, OSError):
            self._pipe.send(make)
            if self._pipe.poll(_SECONDS_TO_OPEN):
                value_of(self._pipe.recv_bytes())
                return
        raise WorkerDied("the match's process did not start: the machine may be out of memory")

    def _read(self) -> None:
        farewell = "the match was closed"
        with suppress(EOFError, OSError):
            while True:
                message = self._pipe.recv()
                if isinstance(message, Letter):
                    for number, visitor in list(self._visits.values()):
                        if number == message.visit:
                            visitor.deliver(message.text)
                elif isinstance(message, Record):
                    self._store(message)
                else:
                    farewell = message
        self._process.join(_SECONDS_TO_CLOSE)
        if self._process.exitcode:
            farewell = "the match's process failed: see the server's log"
        with self._lock:
            self._farewell = farewell
            for _, visitor in self._visits.values():
                visitor.dismiss(farewell)
        self._writer.shutdown()
        self._end_process()

    def _store(self, record: Record) -> None:
        """If that fails, the players can still download it."""
        self.record = record
        try:
            self.replay = self._keep(record) if self._keep else None
        except Error as error:
            logging.getLogger(__name__).error("a replay was not stored: %s", error)

    def _end_process(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
