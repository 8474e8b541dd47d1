"""Running jobs on a Ray cluster. Ray runs a job again if its worker or its node is lost."""

import logging
import os
import pickle
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.jobs import Job, Result, WorkerDied, reply_to, value_of
from apnap.core.spelling import quoted

_SECONDS_TO_ANSWER = 5
_RETRIES = 5
_JOBS_A_CORE = 2  # so that the next one is there when one ends
# An HTTP/2 client's first words. Ray speaks gRPC, so it answers with a SETTINGS frame.
_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0"
_SETTINGS_FRAME = b"\4"

_loaded: dict[bytes, Callable[[Any], Any]] = {}  # in a worker: the work of the latest run


def share_out(
    work: Callable[[Job], Result], jobs: Iterable[Job], address: str
) -> Iterator[tuple[int, Result]]:
    """Each job's index and result, as it ends. A job takes one of the cluster's CPUs."""
    # Ray prints its news, such as that of a lost node, where a verdict is to go.
    with redirect_stdout(sys.stderr), _connected(address) as ray:
        task = ray.remote(num_cpus=1, max_retries=_RETRIES)(_run)
        # In a list, so that it is fetched only by a worker that has not loaded it yet.
        shared = os.urandom(16), [ray.put(pickle.dumps(work))]
        waiting = enumerate(jobs)
        running: dict[Any, int] = {}
        while True:
            cores = max(int(ray.cluster_resources().get("CPU", 0)), 1)
            for index, job in islice(waiting, max(_JOBS_A_CORE * cores - len(running), 0)):
                running[task.remote(*shared, pickle.dumps(job))] = index
            if not running:
                return
            ray.wait(list(running), timeout=1)
            for ended in ray.wait(list(running), num_returns=len(running), timeout=0)[0]:
                index = running.pop(ended)
                yield index, value_of(_reply(ray, ended, index))


def _reply(ray: Any, ended: Any, index: int) -> bytes:
    try:
        reply: bytes = ray.get(ended)
    except ray.exceptions.RayError as error:
        cause = _last_line(error)
        if "No module named" in str(error):
            cause += " (install the same apnap on every node)"
        raise WorkerDied(f"Ray could not run job {index + 1}: {cause}") from error
    return reply


def _run(run: bytes, pickled_work: list[Any], pickled_job: bytes) -> bytes:
    def answer() -> Any:
        if run not in _loaded:
            import ray

            _loaded.clear()
            _loaded[run] = pickle.loads(ray.get(pickled_work[0]))
        return _loaded[run](pickle.loads(pickled_job))

    return reply_to(answer)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    with extra("ray"):
        import ray
        from ray._private.services import get_ray_address_from_environment
    if address == "auto":  # Ray's record of the last cluster may have outlived it.
        try:
            address = get_ray_address_from_environment("auto", None)
        except ConnectionError:
            raise InvalidInput(
                "no Ray cluster runs on this machine: start one, or name one"
            ) from None
    _check_answers(address)
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except Exception as error:
        ray.shutdown()
        raise InvalidInput(f"cannot join Ray at {quoted(address)}: {_last_line(error)}") from error
    try:
        yield ray
    finally:
        ray.shutdown()


def _check_answers(address: str) -> None:
    """Ray itself would go on trying for many minutes."""
    place = address.removeprefix("ray://")
    try:
        parts = urlsplit(f"//{place}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or parts.netloc != place or "@" in address:
        raise InvalidInput(
            f"a Ray address is HOST:PORT, ray://HOST:PORT or auto, not {quoted(address)}"
        )
    try:
        with socket.create_connection((host, port), _SECONDS_TO_ANSWER) as connection:
            if os.environ.get("RAY_USE_TLS", "0").lower() in ("1", "true"):
                return
            connection.sendall(_GREETING)
            with connection.makefile("rb") as stream:
                answer = stream.read(4)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidInput(f"no Ray cluster answers at {quoted(address)}: {cause}") from None
    if answer[3:] != _SETTINGS_FRAME:
        raise InvalidInput(
            f"what answers at {quoted(address)} is not Ray's head node, whose port is usually 6379"
        )


def _last_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[-1]
