"""Folders that a run writes many files to."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from apnap.core.errors import InvalidInput
from apnap.core.files import cause_of


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{folder}: cannot be made a folder: {cause_of(error)}") from error


def remove_drafts(folder: Path) -> None:
    """Those that `write_bytes` left when its process was killed. The folder must be locked."""
    for draft in folder.glob(".apnap-*.tmp"):
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other processes that ask the same out. However this one ends, the lock goes with it."""
    try:
        file = (folder / ".lock").open("ab")
    except OSError as error:
        raise InvalidInput(f"{folder}: cannot be written: {cause_of(error)}") from error
    with file:
        try:
            _lock(file.fileno())
        except (BlockingIOError, PermissionError):
            raise InvalidInput(f"{folder}: another run is writing to this folder") from None
        except OSError as error:
            raise InvalidInput(f"{folder}: cannot be locked: {cause_of(error)}") from error
        yield


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
