"""From a condition's code to a function of the state."""

import ast
import re
import textwrap
import warnings
from collections.abc import Callable
from typing import Any

from apnap.core.files import with_line_feeds
from apnap.goldfish.conditions import checking, library, metering
from apnap.goldfish.conditions.errors import ConditionError, InvalidCode, LimitExceeded
from apnap.goldfish.conditions.meter import Meter

Condition = Callable[[Any], bool]

MAX_CODE_LENGTH = 10_000

_FILE = "<condition>"
_LONGEST_MESSAGE = 160


def as_function(code: str) -> str:
    """`code` as a whole `def check(state)`, if it is only an expression."""
    code = textwrap.dedent(with_line_feeds(code)).strip()
    if not code or re.search(r"(?m)^(def|import|from|class)\s", code):
        return code + "\n" if code else ""
    if re.search(r"(?m)^[ \t]*return\b", code):
        return f"def check(state):\n{textwrap.indent(code, '    ')}\n"
    if "\n" in code:
        code = f"(\n{textwrap.indent(code, ' ' * 8)}\n    )"
    return f"def check(state):\n    return {code}\n"


def compile_condition(code: str) -> Condition:
    """The function of a state that `code` stands for: a `def check(state)`, or an expression.

    Raises InvalidCode. The function raises ConditionError or LimitExceeded. It does not pickle,
    and it counts the steps of one call at a time, so each process and thread compiles its own.
    """
    meter = Meter()
    namespace = {"__builtins__": {}, **library.functions(meter), **metering.guards(meter)}
    try:
        with warnings.catch_warnings(action="ignore"):
            module = metering.metered(_checked(code))
            exec(compile(module, _FILE, "exec", dont_inherit=True), namespace)
    except SyntaxError as error:
        raise InvalidCode(error.msg, error.lineno or 1) from None
    check: Any = namespace["check"]
    restart = meter.restart if metering.needs_meter(module) else None

    def condition(state: Any) -> bool:
        if restart:
            restart()
        try:
            return True if check(state) else False  # noqa: SIM210 (quicker than calling bool)
        except Exception as error:
            raise _explained(error) from None

    return condition


def _checked(code: str) -> ast.Module:
    if len(code) > MAX_CODE_LENGTH:
        raise InvalidCode(f"the code is longer than {MAX_CODE_LENGTH:,} characters")
    has_function = re.search(r"(?m)^def\s", code)
    try:
        module = ast.parse(code if has_function else as_function(code), _FILE)
    except (RecursionError, MemoryError):
        raise InvalidCode(f"the code is nested more than {checking.MAX_DEPTH} deep") from None
    except ValueError as error:
        raise InvalidCode(f"the code cannot be read: {error}") from None
    checking.check(module)
    return module


def _explained(error: Exception) -> ConditionError | LimitExceeded:
    line, frames = 1, error.__traceback__
    while frames:
        if frames.tb_frame.f_code.co_filename == _FILE:
            line = frames.tb_lineno
        frames = frames.tb_next
    if isinstance(error, LimitExceeded):
        return LimitExceeded(error.reason, line)
    if isinstance(error, RecursionError):
        return LimitExceeded("the condition calls itself without end", line)
    if isinstance(error, MemoryError):
        return LimitExceeded("the condition needs too much memory", line)
    # Errors are counted by their messages, which an address would make all different.
    said = re.sub(" at 0x[0-9a-fA-F]+", "", str(error)[:_LONGEST_MESSAGE])
    return ConditionError(f"{type(error).__name__}: {said}".removesuffix(": "), line)
