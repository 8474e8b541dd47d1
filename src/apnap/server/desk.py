"""Short work, done in a few lasting processes.

Compiled code does not let other threads run, so whatever touches cards is kept out of the server.
"""

import operator
import pickle
import queue
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from apnap.core.jobs import Worker, WorkerDied, ctrl_c_held
from apnap.server.errors import Busy
from apnap.server.work.setting import Setting

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

WORKERS = 3
MOST_SECONDS = 180.0


class Desk:
    """`desk(work, ...)` is `work(setting, ...)`, in another process."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._started: set[Worker] = set()
        self._is_closed = False
        # The last to be used comes first, as it has the cards loaded. None is one not yet started.
        self._idle: queue.LifoQueue[Worker | None] = queue.LifoQueue()
        for _ in range(WORKERS):
            self._idle.put(None)

    def __call__(
        self,
        work: Callable[Concatenate[Setting, Arguments], Result],
        /,
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        job = pickle.dumps(partial(work, self._setting, *arguments, **options))
        worker = self._take()
        is_sound = False
        try:
            worker.send(job)
            if not worker.pipe.poll(MOST_SECONDS):
                raise WorkerDied(f"the work was stopped after {MOST_SECONDS:g} seconds")
            is_sound = True
            result: Result = worker.receive()
        except WorkerDied:
            is_sound = False
            raise
        finally:
            if not is_sound:
                self._dismiss(worker)
            self._idle.put(worker if is_sound else None)
        return result

    def close(self) -> None:
        self._is_closed = True
        for worker in list(self._started):
            worker.process.kill()
        for _ in range(WORKERS):
            if idle := self._idle.get():
                self._dismiss(idle)

    def _take(self) -> Worker:
        try:
            worker = self._idle.get(timeout=0 if self._is_closed else MOST_SECONDS)
        except queue.Empty:
            raise Busy("the workbench is busy, or is stopping") from None
        if worker is not None and worker.process.is_alive():
            return worker
        try:
            if worker is not None:
                self._dismiss(worker)
            if self._is_closed:
                raise Busy("the workbench is stopping")
            with ctrl_c_held():
                worker = Worker()
        except BaseException:
            self._idle.put(None)
            raise
        self._started.add(worker)
        worker.send(pickle.dumps(operator.call))
        return worker

    def _dismiss(self, worker: Worker) -> None:
        self._started.discard(worker)
        worker.stop()
