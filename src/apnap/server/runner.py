"""Long runs. Each has a process of its own, and is kept in the store from start to end."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, get_args

from apnap.core.errors import Error, InvalidInput
from apnap.core.jobs import WorkerDied, ctrl_c_held, spawn, value_of
from apnap.core.verdict import Verdict
from apnap.server.envelope import Data, fault_from
from apnap.server.errors import Busy, Outdated
from apnap.server.shapes.common import RunKind
from apnap.server.store import Item, Parts, Store
from apnap.server.work.running import Work, carry_out, end_group

KINDS: tuple[str, ...] = get_args(RunKind)
AT_ONCE = 2
MOST_UNFINISHED = 20

_ENDS_EARLY = ("goldfish",)  # When cancelled, these give the results that they have.
_SECONDS_TO_STORE = 600  # An import of the catalog keeps other writers out for a minute or so.


@dataclass
class _Live:
    item: Item
    work: Work
    status: str = "queued"
    progress: Data | None = None
    process: BaseProcess | None = None
    pipe: Connection | None = None
    ending: str | None = None  # the status of one that has been stopped
    lock: threading.Lock = field(default_factory=threading.Lock)


class Runner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._live: dict[int, _Live] = {}
        self._threads = ThreadPoolExecutor(AT_ONCE)
        self._starting = threading.Lock()

    def start(self, kind: str, title: str, about: Data, work: Work) -> Data:
        """Until it ends it is stored as interrupted, which is true if this process dies."""
        summary = {"title": title, "about": about, "status": "interrupted", "problem": None}
        with self._starting:
            if len(self._live) >= MOST_UNFINISHED:
                raise Busy(f"{MOST_UNFINISHED} runs are unfinished: wait for one, or cancel one")
            live = _Live(self._store.add(kind, summary), work)
            self._live[live.item.id] = live
        self._threads.submit(self._see_through, live)
        return _described(live.item, live)

    def adopt(self, kind: str, title: str, parts: Parts) -> Data:
        """Keep a run that was made elsewhere."""
        summary: Data = {"title": title, "about": {}, "status": "done", "problem": None}
        return _described(self._store.add(kind, summary, parts), None)

    def describe(self, number: int) -> Data:
        live = self._live.get(number)  # First, since a run is stored before it is dropped here.
        return _described(self._store.item(number, KINDS), live)

    def all(self, *kinds: str) -> list[Data]:
        live = dict(self._live)
        return [_described(item, live.get(item.id)) for item in self._store.all(*kinds)]

    def cancel(self, number: int) -> None:
        """A run that can end early is asked to, and is stopped if this is called again."""
        if (live := self._live.get(number)) is None:
            return
        with live.lock:
            if live.pipe and live.status == "running" and live.item.kind in _ENDS_EARLY:
                live.status = "stopping"
                with suppress(OSError):
                    live.pipe.send(True)
                return
        self._stop(live, "cancelled")

    def remove(self, number: int) -> None:
        item = self._store.item(number, KINDS)
        if live := self._live.get(number):
            self._stop(live, "cancelled")
        self._store.remove(item)

    def close(self) -> None:
        for live in list(self._live.values()):
            self._stop(live, "interrupted")
        self._threads.shutdown()

    def _stop(self, live: _Live, ending: str) -> None:
        with live.lock:
            is_waiting = live.status == "queued" and live.ending is None
            live.ending = live.ending or ending
            if live.process is not None:
                _kill(live.process)
        if is_waiting:
            self._finish(live, {"status": ending})

    def _see_through(self, live: _Live) -> None:
        try:
            if (parts := self._carry_out(live)) is not None:
                self._finish(live, {"status": "done"}, parts)
        except Exception as error:
            if not isinstance(error, Error):
                logging.getLogger(__name__).exception("run %d failed", live.item.id)
            verdict = Verdict.from_error(error if isinstance(error, Error) else fault_from(error))
            failure = {"status": "failed", "problem": verdict.to_dict()}
            self._finish(live, {"status": live.ending} if live.ending else failure)

    def _carry_out(self, live: _Live) -> Parts | None:
        """None if it was stopped while it waited."""
        with live.lock:
            if live.ending:
                return None
            with ctrl_c_held():
                process, pipe = spawn(carry_out)
            live.process, live.status = process, "running"
        try:
            pipe.send(live.work)
            live.pipe = pipe
            while not isinstance(message := pipe.recv(), bytes):
                live.progress = message
        except (EOFError, OSError):
            raise WorkerDied("its process died: the machine may be out of memory") from None
        finally:
            with live.lock:
                live.process = live.pipe = None
                _kill(process)
            process.join()
            process.close()
            pipe.close()
        parts: Parts = value_of(message)
        return parts

    def _finish(self, live: _Live, summary: Data, parts: Parts | None = None) -> None:
        deadline = time.monotonic() + _SECONDS_TO_STORE
        while True:
            try:
                with suppress(Outdated):  # It has been deleted.
                    self._store.change(live.item, summary, parts)
                break
            except InvalidInput as error:
                if live.ending or time.monotonic() > deadline:
                    logging.getLogger(__name__).error("run %d is lost: %s", live.item.id, error)
                    break
                live.progress = {"title": f"Waiting to be stored: {error}", "done": 0, "total": 0}
                time.sleep(1)
        self._live.pop(live.item.id, None)


def _kill(process: BaseProcess) -> None:
    if process.pid is not None:
        end_group(process.pid)
    process.kill()  # It may have no group of its own yet.


def _described(item: Item, live: _Live | None) -> dict[str, Any]:
    now = {"status": live.status, "progress": live.progress} if live else {"progress": None}
    return item.to_dict() | {"kind": item.kind} | now
