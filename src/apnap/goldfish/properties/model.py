"""A property: a deadline, a condition, and how far its code can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from apnap.api.origins import one_of
from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.goldfish.conditions import InvalidCode, as_function, compile_condition
from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english.meaning import CONFIDENCES


@dataclass(frozen=True)
class Property:
    """`code` is a whole `def check(state)`; an expression is made into one. `text` is its English.

    Generated code has a `confidence`, and `notes` on what is in doubt. Manual code has none.
    `problem` says why there is no valid code, and is worked out unless it is given. `when` is
    the deadline in the user's words, and `place` the file and line that it was read from.
    """

    deadline: Deadline
    code: str = ""
    text: str = ""
    confidence: str | None = None
    notes: tuple[str, ...] = ()
    problem: str | None = field(default=None, kw_only=True)
    when: str = field(default="", kw_only=True, compare=False)
    place: str = field(default="", kw_only=True, compare=False)

    def __post_init__(self) -> None:
        if self.confidence is not None:
            one_of(self.confidence, "the confidence", CONFIDENCES)
        object.__setattr__(self, "code", as_function(self.code))
        object.__setattr__(self, "problem", self.problem or _problem_of(self.code))

    @property
    def is_valid(self) -> bool:
        return self.problem is None

    @property
    def is_generated(self) -> bool:
        return self.confidence is not None

    @property
    def mark(self) -> str:
        """Such as `generated, high confidence` or `manual, invalid`."""
        origin = "generated" if self.is_generated else "manual"
        if not self.is_valid:
            return f"{origin}, invalid"
        return f"{origin}, {self.confidence} confidence" if self.is_generated else "manual, valid"

    def to_dict(self) -> dict[str, Any]:
        return {
            "when": str(self.deadline),
            "text": self.text,
            "code": self.code,
            "origin": "generated" if self.is_generated else "manual",
            "confidence": self.confidence,
            "notes": list(self.notes),
            "problem": self.problem,
        }

    def __str__(self) -> str:
        body = " ".join(self.code.removeprefix("def check(state):").split())
        return f"{self.deadline}: {self.text or body.removeprefix('return ')}"


def require_valid(properties: Iterable[Property]) -> None:
    """Raises InvalidInput, naming each property that has no valid code."""
    problems = [
        f"{each.place or quoted(str(each))}: {'in its code, ' * bool(each.code)}{each.problem}"
        for each in properties
        if not each.is_valid
    ]
    if problems:
        raise InvalidInput("\n".join(problems))


def _problem_of(code: str) -> str | None:
    if not code:
        return "there is no code"
    try:
        compile_condition(code)
    except InvalidCode as error:
        return str(error)
    return None
