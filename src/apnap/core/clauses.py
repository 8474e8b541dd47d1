"""The numbers of the pinned Comprehensive Rules. Their text is not ours to ship.

A *clause* is a numbered paragraph: a rule such as 613.8, or a subrule such as 613.8a.
"""

import functools
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

CLAUSE = r"[1-9]\d\d\.\d{1,3}[a-z]{0,2}"
DATA = Path(__file__).parent.parent / "data" / "rules"

_PARTS = re.compile(r"([1-9])(?:(\d\d)(?:\.(\d{1,3})([a-z]{0,2}))?)?")


@functools.cache
def all_clauses() -> tuple[str, ...]:
    """In the order of the rules."""
    lines = (DATA / "clauses.txt").read_text(encoding="ascii").splitlines()
    return tuple(word for line in lines if not line.startswith("#") for word in line.split())


@functools.cache
def _known() -> frozenset[str]:
    return frozenset(all_clauses())


def is_clause(text: str) -> bool:
    return text in _known()


def format_clauses(clauses: Iterable[str]) -> str:
    """The body of `clauses.txt`: a line for each rule, with its subrules."""
    rules = groupby(clauses, key=lambda clause: clause.rstrip("abcdefghijklmnopqrstuvwxyz"))
    return "".join(" ".join(group) + "\n" for _, group in rules)


def is_within(clause: str, part: str) -> bool:
    """`part` is a chapter (`6`), a section (`613`), a rule with its subrules, or one subrule."""
    if "." not in part:
        return clause.startswith(part)
    return clause == part or (part[-1].isdigit() and clause.removeprefix(part).isalpha())


def clauses_in(part: str) -> list[str]:
    return (
        [each for each in all_clauses() if is_within(each, part)] if _PARTS.fullmatch(part) else []
    )
