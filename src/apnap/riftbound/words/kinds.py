"""The kinds of value that words take and give, and the register of words.

A word is found by its name and the kind that is wanted, so `kill` can be an effect and a cost.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from apnap.riftbound.kernel.model import Expr, Null
from apnap.riftbound.kernel.state import Thing

Function = TypeVar("Function", bound=Callable[..., Any])

Amount: TypeAlias = int
Things: TypeAlias = list[Thing]
Places: TypeAlias = list[int]
Passive: TypeAlias = int  # what it adds for `scope.each`

# Fixed when the pack is read.
Number: TypeAlias = int
Flag: TypeAlias = bool
Text: TypeAlias = str
Keyword: TypeAlias = str
EventName: TypeAlias = str
Lasting: TypeAlias = str
Domain: TypeAlias = str
Resource: TypeAlias = int | str  # an amount of Energy, or the domain of one Power
Destination: TypeAlias = str

# These reach a word unevaluated.
Effect: TypeAlias = Expr
Test: TypeAlias = Expr
Filter: TypeAlias = Expr
Choice: TypeAlias = Expr
Price: TypeAlias = Expr
Rule: TypeAlias = Expr
LAZY = {
    "Effect": "None",
    "Test": "bool",
    "Filter": "Things",
    "Choice": "Slot",
    "Price": "Cost",
    "Rule": "Passive",
}


@dataclass(frozen=True)
class Word:
    function: Callable[..., Any]
    parameters: tuple[inspect.Parameter, ...]


WORDS: dict[str, dict[str, Word]] = {}


def word(function: Function) -> Function:
    """A trailing underscore keeps a name clear of Python's own, and is not part of the word."""
    signature = inspect.signature(function)
    entry = Word(function, tuple(signature.parameters.values())[1:])
    WORDS.setdefault(signature.return_annotation, {})[function.__name__.rstrip("_")] = entry
    return function


def the_one(things: Things) -> Thing:
    if not things:
        raise Null
    return things[0]


def present(things: Things) -> Things:
    return [each for each in things if not each.gone]
