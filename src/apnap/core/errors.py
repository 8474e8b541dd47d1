"""The errors that apnap raises on purpose. "Illegal" and "not modelled" are never the same one."""

from collections.abc import Mapping, Sequence


class Error(Exception):
    """The base of every error that apnap raises on purpose."""


class InvalidInput(Error):
    """Something given to apnap is malformed. The message names the file, line and cause."""


class Illegal(Error):
    """The rules forbid it. `rules` lists the clauses that do, where they are known."""

    def __init__(self, message: str, rules: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.rules = tuple(rules)


class Unsupported(Error):
    """It is not modelled. `reasons` maps each card or other subject to its missing pieces."""

    def __init__(self, message: str, reasons: Mapping[str, Sequence[str]] | None = None) -> None:
        super().__init__(message)
        self.reasons = {name: list(pieces) for name, pieces in (reasons or {}).items()}


def not_modelled(reasons: Mapping[str, Sequence[str]]) -> Unsupported:
    """The error with a line for each subject, which names its missing pieces."""
    lines = [f"{name}: not modelled: {'; '.join(pieces)}" for name, pieces in reasons.items()]
    return Unsupported("\n".join(lines), reasons)


def pieces_of(error: Unsupported) -> list[str]:
    """The missing pieces of all its subjects."""
    return [piece for pieces in error.reasons.values() for piece in pieces]
