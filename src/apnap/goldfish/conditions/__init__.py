"""Conditions: a small, pure part of Python that is safe to run whoever wrote it."""

from apnap.goldfish.conditions.compiling import Condition, as_function, compile_condition
from apnap.goldfish.conditions.errors import ConditionError, InvalidCode, LimitExceeded

__all__ = [
    "Condition",
    "ConditionError",
    "InvalidCode",
    "LimitExceeded",
    "as_function",
    "compile_condition",
]
