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
        advice = f'this needs {error.name}: in a checkout of apnap, run pip install ".[{name}]"'
        if libraries := " ".join(f'"{each}"' for each in _libraries_of(name)):
            advice += f"; or, without compiling again, pip install {libraries}"
        raise MissingExtra(advice) from None


def _libraries_of(name: str) -> list[str]:
    """With those of the extras that it includes. Source that is not installed knows of none."""
    from importlib import metadata

    try:
        requirements = metadata.requires("apnap") or []
    except metadata.PackageNotFoundError:
        return []
    libraries = []
    for requirement in requirements:
        library, _, marker = requirement.partition("; ")
        if marker != f'extra == "{name}"':
            continue
        if library.startswith("apnap["):
            included = library.removeprefix("apnap[").removesuffix("]").split(",")
            libraries += [each for other in included for each in _libraries_of(other)]
        else:
            libraries.append(library)
    return libraries
