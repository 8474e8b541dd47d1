"""Long work that ends early, on Ctrl-C or an error, and keeps what it has finished."""

import signal
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from apnap.core.errors import Error
from apnap.core.verdict import Verdict

Item = TypeVar("Item")


@dataclass
class Stop:
    """Work that is given one may end early. `error` is empty if that was for Ctrl-C."""

    has_come: bool = False
    error: str = ""

    def describe(self, done: int, asked: int, unit: str) -> str:
        return f"stopped after {done:,} of {asked:,} {unit}" + (self.error and f": {self.error}")

    def noted_in(self, verdict: Verdict, done: int, asked: int, unit: str) -> Verdict:
        """If some of the work is missing, the verdict says so and fails."""
        if not self.has_come or done >= asked:
            return verdict
        note = self.describe(done, asked, unit)
        reason = "; ".join(filter(None, (note, verdict.reason)))
        limits = {**verdict.limits, "stopped": note}
        return replace(verdict, reason=reason, limits=limits, failed=True)


@contextmanager
def until(stop: Stop | None, items: Generator[Item, None, None]) -> Iterator[Iterator[Item]]:
    """`closing(items)`. With a `stop`, Ctrl-C or an Error after the first item only ends them.

    Ctrl-C then waits while an item is being dealt with, so that none is counted by half.
    """
    if stop is None:
        with closing(items):
            yield items
        return
    is_waiting = False

    def on_ctrl_c() -> None:
        is_first, stop.has_come = not stop.has_come, True
        if is_first and is_waiting:
            raise KeyboardInterrupt

    def finished() -> Iterator[Item]:
        nonlocal is_waiting
        has_begun = False
        while True:
            try:
                is_waiting = True
                if stop.has_come and has_begun:
                    return
                item = next(items)
                is_waiting = False
            except StopIteration:
                return
            except (KeyboardInterrupt, Error) as cause:
                if not has_begun:
                    raise
                stop.has_come, stop.error = True, str(cause)
                return
            finally:
                is_waiting = False
            has_begun = True
            yield item

    with _answering_ctrl_c(on_ctrl_c), closing(items):
        yield finished()


@contextmanager
def _answering_ctrl_c(answer: Callable[[], None]) -> Iterator[None]:
    """Unless the program ignores Ctrl-C or has its own answer, or this thread never gets it."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: answer())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
