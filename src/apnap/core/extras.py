"""The libraries that only some of apnap needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from apnap.core.errors import Unsupported


class MissingExtra(Unsupported, ImportError):
    """A library that comes with an extra is not installed."""


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Goes around the imports of an extra's libraries, to say how to get one that is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f'this needs {error.name}: in a checkout of apnap, run pip install ".[{name}]"'
        ) from None
