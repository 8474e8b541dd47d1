"""The standing of each clause. Only `partial` and `not applicable` are declared, in `scope.txt`."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from apnap.core.clauses import DATA, clauses_in, is_within

# The parts of the rules that every game rests on.
CORE = ("1", "2", "3", "4", "5", "6", "704", "705", "706", "707")


class Standing(StrEnum):
    TESTED = "tested"
    PARTIAL = "partial"
    NOT_MODELLED = "not_modelled"
    NOT_RUN = "not_run"
    NOT_APPLICABLE = "not_applicable"


Declared = Mapping[str, tuple[Standing, str]]


@dataclass(frozen=True)
class Evidence:
    """A case that has been run. `status` is `passed`, `failed` or `unsupported`."""

    id: str
    title: str
    where: str
    rules: tuple[str, ...]
    status: str


@dataclass(frozen=True)
class Entry:
    """`note` is the known gap, or the reason why it does not apply."""

    clause: str
    standing: Standing
    note: str
    cases: tuple[Evidence, ...]

    def to_dict(self) -> dict[str, Any]:
        cases = [
            {key: value for key, value in vars(each).items() if key != "rules"}
            for each in self.cases
        ]
        return {
            "clause": self.clause,
            "status": self.standing.value,
            "note": self.note,
            "cases": cases,
        }


@functools.cache
def declarations() -> Declared:
    return read_scope(DATA / "scope.txt", clauses_in)


def read_scope(path: Path, within: Callable[[str], list[str]]) -> Declared:
    """It has headings, `[standing] note`, each followed by the clauses that it covers.

    A `*` after a section or a rule stands for all the clauses `within` it.
    """
    declared: dict[str, tuple[Standing, str]] = {}
    heading = (Standing.NOT_APPLICABLE, "")
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("["):
            name, _, note = line[1:].partition("] ")
            heading = Standing(name.replace(" ", "_")), note
            if heading[0] not in (Standing.PARTIAL, Standing.NOT_APPLICABLE):
                raise ValueError(f"scope.txt:{number}: that a rule is {name} is never declared")
        elif not line.startswith("#"):
            for word in line.split():
                clauses = within(word.removesuffix("*"))
                if not word.endswith("*"):
                    clauses = [word] * (word in clauses)
                if not clauses or declared.keys() & clauses:
                    raise ValueError(f"scope.txt:{number}: {word} is no clause, or is listed twice")
                declared |= dict.fromkeys(clauses, heading)
    return declared


def entries(
    clauses: Iterable[str], evidence: Iterable[Evidence], declared: Declared | None = None
) -> list[Entry]:
    """`declared` is another game's scope, in place of `declarations()`."""
    declared = declarations() if declared is None else declared
    citing = defaultdict(list)
    for case in evidence:
        for clause in case.rules:
            citing[clause].append(case)
    return [_entry(clause, tuple(citing[clause]), declared) for clause in clauses]


def _entry(clause: str, cases: tuple[Evidence, ...], declared: Declared) -> Entry:
    if clause in declared:
        return Entry(clause, *declared[clause], cases)
    statuses = {case.status for case in cases}
    if statuses == {"unsupported"}:
        return Entry(clause, Standing.NOT_RUN, "its cases need cards that this pool lacks", cases)
    if "passed" not in statuses:
        return Entry(clause, Standing.NOT_MODELLED, "", cases)
    if "failed" in statuses:
        return Entry(clause, Standing.PARTIAL, "a case that cites it fails", cases)
    return Entry(clause, Standing.TESTED, "", cases)


def tally(ledger: Sequence[Entry], parts: Sequence[str]) -> dict[str, Any]:
    """How many clauses of some parts have each standing, and the share that is tested."""
    return totals([each for each in ledger if any(is_within(each.clause, part) for part in parts)])


def totals(chosen: Sequence[Entry]) -> dict[str, Any]:
    counts = Counter(each.standing for each in chosen)
    applicable = len(chosen) - counts[Standing.NOT_APPLICABLE]
    return {
        "rules": len(chosen),
        **{standing.value: counts[standing] for standing in Standing},
        "applicable": applicable,
        "share": counts[Standing.TESTED] / applicable if applicable else None,
    }


def share_tested(counts: dict[str, Any]) -> str:
    return "-" if counts["share"] is None else f"{counts['share']:.1%}"
