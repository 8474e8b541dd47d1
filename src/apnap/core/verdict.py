"""The one envelope in which every command and every route answers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from apnap.core.errors import Error, Illegal, Unsupported

RULES_EDITION = "Comprehensive Rules 2026-04-17"


class Outcome(StrEnum):
    SUPPORTED = "supported"
    ILLEGAL = "illegal"
    INVALID_INPUT = "invalid_input"
    UNSUPPORTED = "unsupported"
    DECISION_REQUIRED = "decision_required"


_EXIT_STATUS = {
    Outcome.SUPPORTED: 0,
    Outcome.ILLEGAL: 1,
    Outcome.INVALID_INPUT: 2,
    Outcome.UNSUPPORTED: 3,
    Outcome.DECISION_REQUIRED: 4,
}


@dataclass(frozen=True)
class Verdict:
    """An answer, with the clauses that decided it and the limits under which it holds.

    `limits` names the card data and the bounds; the rules edition is added to it on output.
    `failed` marks a check that ran and did not pass, which only the exit status shows.
    """

    outcome: Outcome
    reason: str = ""
    rules: tuple[str, ...] = ()
    limits: Mapping[str, Any] = field(default_factory=dict)
    result: Mapping[str, Any] = field(default_factory=dict)
    failed: bool = False

    @classmethod
    def from_error(cls, error: Error, limits: Mapping[str, Any] | None = None) -> Self:
        """The verdict for an error. Only the rules and the model have outcomes of their own."""
        reason, limits = str(error), limits or {}
        if isinstance(error, Illegal):
            return cls(Outcome.ILLEGAL, reason, error.rules, limits)
        if isinstance(error, Unsupported):
            return cls(Outcome.UNSUPPORTED, reason, (), limits, {"unsupported": error.reasons})
        return cls(Outcome.INVALID_INPUT, reason, (), limits)

    @property
    def exit_status(self) -> int:
        return _EXIT_STATUS[self.outcome] or int(self.failed)

    def to_dict(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "reason": self.reason,
            "rules": list(self.rules),
            "limits": {"rules_edition": RULES_EDITION, **self.limits},
            "result": dict(self.result),
        }

    def to_json(self) -> str:
        """Strict JSON in ASCII, which any terminal prints and any parser reads."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)
