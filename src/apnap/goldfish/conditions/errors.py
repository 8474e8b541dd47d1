"""The three ways in which a condition can fail."""

from apnap.core.errors import Error, InvalidInput


class _AtLine(Error):
    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


class InvalidCode(_AtLine, InvalidInput):
    """The code is refused before it runs."""


class ConditionError(_AtLine):
    """The code raised an exception, so the condition is false at that point."""


class LimitExceeded(_AtLine, InvalidInput):
    """The code took too many steps or too much memory, which stops the run."""
