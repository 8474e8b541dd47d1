"""Which release this is."""

from importlib import metadata


def version() -> str:
    try:
        return metadata.version("apnap")
    except metadata.PackageNotFoundError:
        return "from source"
