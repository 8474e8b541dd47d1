"""The pinned edition of the Core Rules: its clause numbers, and the limits of every answer."""

import functools
import re
from typing import Any

from apnap.core.errors import Error
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.kernel.game import DecisionRequired
from apnap.riftbound.lines import DATA

EDITION = "Riftbound Core Rules v1.4 (2026-06-18)"
NOTICE = (
    "For building, practice and review only. Tournament rules forbid such aids during an event."
    " Riot's Digital Tools Policy gives no advance approval to simulators or to automated"
    " enforcement of the rules, and Riot has not approved this tool. So it never plays by itself,"
    " reports no win rates, ships no card text or art, and applies a step only when you confirm it."
)

_CLAUSE = re.compile(r"(\d{3}(?:\.(?:\d+|[a-z]))*)\.\s(.*)")


def limits_of(library: Library | None, **more: Any) -> dict[str, Any]:
    return {"rules_edition": EDITION, "mode": "1v1", **(library.limits if library else {}), **more}


def verdict_for(error: Error, limits: dict[str, Any] | None = None) -> Verdict:
    limits = limits or limits_of(None)
    if isinstance(error, DecisionRequired):
        result = {"options": error.options}
        return Verdict(Outcome.DECISION_REQUIRED, str(error), error.rules, limits, result)
    return Verdict.from_error(error, limits)


def data_lines(name: str) -> list[str]:
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [each for each in lines if each and not each.startswith("#")]


@functools.cache
def all_clauses() -> tuple[str, ...]:
    return tuple(" ".join(data_lines("clauses.txt")).split())


def clauses_in(part: str) -> list[str]:
    return [each for each in all_clauses() if each == part or each.startswith(f"{part}.")]


def clause_texts(rules: str) -> dict[str, str]:
    """From the user's copy of the rules, which is hard-wrapped."""
    texts: dict[str, str] = {}
    for line in rules.split("\n"):
        found = _CLAUSE.fullmatch(line)
        if found and found[1] not in texts:
            texts[found[1]] = found[2]
        elif texts:
            texts[next(reversed(texts))] += f" {line}"
    return {clause: text.strip() for clause, text in texts.items()}
