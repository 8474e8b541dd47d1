"""What came of running a scenario or a case."""

import traceback
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

_FRAMES_SHOWN = 6


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Mismatch:
    expected: str
    actual: str


@dataclass(frozen=True)
class Result:
    """`lines` is how many lines of play were tried. `reason` says why it did not pass."""

    id: str
    status: Status
    reason: str = ""
    mismatches: tuple[Mismatch, ...] = ()
    log: tuple[str, ...] = ()
    lines: int = 1

    @property
    def needed_branching(self) -> bool:
        return self.status == Status.PASSED and self.lines > 1

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"id": self.id, "status": self.status.value}
        if self.status != Status.UNSUPPORTED:
            data["lines"] = self.lines
        if self.reason:
            data["reason"] = self.reason
        if self.status == Status.FAILED:
            data["mismatches"] = [vars(each) for each in self.mismatches]
            data["log"] = list(self.log)
        return data


def crashed(name: str, error: Exception) -> Result:
    """A fault in the engine fails the one scenario or case that meets it."""
    trace = "".join(traceback.format_exception(error, limit=-_FRAMES_SHOWN)).splitlines()
    return Result(name, Status.FAILED, f"the engine crashed: {error!r}", log=tuple(trace))
