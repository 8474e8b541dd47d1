"""apnap: a fast, honest, rewindable Magic: The Gathering rules engine."""

from apnap.core.errors import Error, Illegal, InvalidInput, Unsupported
from apnap.engine.rules import loop as _loop

COMPILED = not _loop.__file__.endswith(".py")

__all__ = ["COMPILED", "Error", "Illegal", "InvalidInput", "Unsupported"]
