"""The far end of a long run: its process, and how it reports."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from apnap.core.jobs import reply_to
from apnap.core.verdict import Verdict

_SECONDS_BETWEEN_REPORTS = 0.1
_NICENESS = 5


class Report:
    """`parts` are stored with the verdict. `cancel` is set once the user asks to stop."""

    def __init__(self, pipe: Connection) -> None:
        self.parts: dict[str, bytes] = {}
        self.cancel = threading.Event()
        self._pipe = pipe
        self._last = ("", 0.0)

    def progress(self, title: str, done: int, total: int) -> None:
        now = time.monotonic()
        if title != self._last[0] or done == total or now >= self._last[1]:
            self._last = title, now + _SECONDS_BETWEEN_REPORTS
            self._pipe.send({"title": title, "done": done, "total": total})

    @contextmanager
    def stage(self, title: str, total: int) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(more: int) -> None:
            nonlocal done
            done += more
            self.progress(title, done, total)

        advance(0)
        yield advance


Work = Callable[[Report], Verdict]


def encoded(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def carry_out(pipe: Connection) -> None:
    """A run's process. It is sent its work, and sends progress and then bytes that end the run."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that its own workers can be ended with it
        os.nice(_NICENESS)
    report = Report(pipe)

    def parts() -> dict[str, bytes]:
        work: Work = pipe.recv()
        threading.Thread(target=_listen, args=(pipe, report), daemon=True).start()
        verdict = work(report)
        return report.parts | {"verdict": encoded(verdict.to_dict())}

    with suppress(OSError):
        pipe.send(reply_to(parts))


def _listen(pipe: Connection, report: Report) -> None:
    with suppress(EOFError, OSError):
        while pipe.recv():
            report.cancel.set()
    end_group(os.getpid())  # The server is gone.


def end_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)
