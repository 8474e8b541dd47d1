"""Running jobs on worker processes.

The standard pools will not do: `Pool` hangs when a worker dies, and `ProcessPoolExecutor` cannot
stop a running job on Ctrl-C.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache, partial
from itertools import chain, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from apnap.core.errors import Error, InvalidInput
from apnap.core.stopping import Stop, until

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 1024

# Shows the progress of some work, given its title and its size. It is told how much more is done.
Stage = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class WorkerDied(Error):
    """A worker process ended in the middle of a job."""


def usable_cores() -> int:
    """How many cores this process may run on."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_jobs(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    *,
    workers: int = 1,
    progress: Callable[[int, Result], None] | None = None,
    stop: Stop | None = None,
) -> list[Result]:
    """`work(job)` for each job, in the order of the jobs.

    One worker means this process. Otherwise `work` is pickled and sent to each worker once, so
    bind what the jobs share to it with `functools.partial`. `progress(index, result)` is called
    here as each job ends. An exception in a job is raised here. No worker outlives the call.
    A job whose worker dies is run once more, by a new one. With a `stop`, the results may be only
    those of the jobs that ended before it came.
    """
    results: dict[int, Result] = {}
    with until(stop, stream_jobs(work, jobs, workers=workers)) as ended:
        for index, result in ended:
            results[index] = result
            if progress:
                progress(index, result)
    return [results[index] for index in sorted(results)]


def stream_jobs(
    work: Callable[[Job], Result], jobs: Iterable[Job], *, workers: int = 1, ray: str | None = None
) -> Generator[tuple[int, Result], None, None]:
    """As `run_jobs`, but each job's index and result as it ends, and with none of them kept.

    With `ray`, the workers are those of the cluster at that address. Close the generator to
    stop the workers.
    """
    if not 1 <= workers <= MAX_WORKERS:
        raise InvalidInput(f"the number of workers must be from 1 to {MAX_WORKERS}, not {workers}")
    if ray is not None:
        from apnap.core import cluster

        yield from cluster.share_out(work, jobs, ray)
        return
    waiting = iter(jobs)
    first = list(islice(waiting, workers))
    every = chain(first, waiting)
    yield from (
        _share_out(work, every, len(first)) if len(first) > 1 else enumerate(map(work, every))
    )


def spawn(
    life: Callable[[Connection], None], *, daemon: bool | None = None
) -> tuple[BaseProcess, Connection]:
    """A running process, and this end of the pipe that it is given. Call it with Ctrl-C held."""
    # Spawned, because forking is unsafe beside threads, and a progress bar has one.
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=life, args=(far_end,), daemon=daemon)
    with far_end:
        process.start()
    return process, pipe


class Worker:
    """This end of one worker process, which holds one job at a time."""

    def __init__(self) -> None:
        self.process, self.pipe = spawn(_serve)
        self.job_index = 0

    def send(self, message: bytes) -> None:
        with suppress(OSError):  # A worker that is gone is reported by `receive`.
            self.pipe.send_bytes(message)

    def receive(self) -> Any:
        try:
            reply = self.pipe.recv_bytes()
        except (EOFError, OSError):
            raise WorkerDied(
                f"a worker process died in job {self.job_index + 1}: {self._cause_of_death()}"
            ) from None
        return value_of(reply)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()

    def _cause_of_death(self) -> str:
        self.process.join(timeout=5)
        status = self.process.exitcode
        if status is None or status >= 0:
            return f"it exited with status {status}"
        hint = "; it may have run out of memory" if -status == signal.SIGKILL else ""
        return f"signal {-status} ({signal.strsignal(-status)}){hint}"


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Delay Ctrl-C. A process started meanwhile inherits that, so it prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Its first start would lift the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _share_out(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Iterator[tuple[int, Result]]:
    waiting, pickled_work = enumerate(map(pickle.dumps, jobs)), pickle.dumps(work)
    crew: list[Worker] = []
    busy: dict[Any, tuple[Worker, bytes]] = {}
    repeated: set[int] = set()

    def hire(count: int) -> list[Worker]:
        for _ in range(count):
            with ctrl_c_held():
                crew.append(Worker())
        for worker in crew[-count:]:  # Each waits for its worker, so all are started first.
            worker.send(pickled_work)
        return crew[-count:]

    def give(worker: Worker, numbered_job: tuple[int, bytes] | None) -> None:
        if numbered_job:
            worker.job_index, job = numbered_job
            worker.send(job)
            busy[worker.pipe] = worker, job

    try:
        for worker in hire(workers):
            give(worker, next(waiting, None))
        while busy:
            for pipe in wait(list(busy)):
                worker, job = busy.pop(pipe)
                index = worker.job_index
                try:
                    result = worker.receive()
                except WorkerDied as death:
                    if index in repeated:
                        raise
                    repeated.add(index)
                    warnings.warn(f"{death}. The job is run again", RuntimeWarning, stacklevel=1)
                    crew.remove(worker)
                    worker.stop()
                    give(hire(1)[0], (index, job))
                else:
                    give(worker, next(waiting, None))
                    yield index, result
    finally:
        for worker in crew:
            worker.stop()


def _serve(pipe: Connection) -> None:
    """A worker's life. It ends when it is killed, or when its parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        work = cache(partial(pickle.loads, pipe.recv_bytes()))

        def answer(pickled_job: bytes) -> Any:
            return work()(pickle.loads(pickled_job))

        while True:
            reply = reply_to(partial(answer, pipe.recv_bytes()))
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()  # What the job printed must not die with the worker.
            pipe.send_bytes(reply)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, and a job may have hours to run."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def reply_to(job: Callable[[], object]) -> bytes:
    """What a worker sends back: the job's result, or its exception."""
    try:
        return pickle.dumps((True, job()))
    except Exception as error:
        return _pickled_failure(error)


def value_of(reply: bytes) -> Any:
    succeeded, value = pickle.loads(reply)
    if not succeeded:
        raise value
    return value


def _pickled_failure(error: Exception) -> bytes:
    trace = "In a worker process:\n" + "".join(traceback.format_exception(error))
    error.add_note(trace)
    try:
        reply = pickle.dumps((False, error))
        pickle.loads(reply)
    except Exception:
        return pickle.dumps((False, RuntimeError(trace)))
    return reply
