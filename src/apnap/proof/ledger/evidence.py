"""Running the cases that ship with apnap."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from apnap.api.cards import Cards
from apnap.core.clauses import DATA
from apnap.core.ledger import Evidence
from apnap.proof.cases.case import Case
from apnap.proof.checking import read_checks, run_checks

CASES = DATA.parent / "cases"


def shipped_cases(citing: Collection[str] | None = None) -> list[Case]:
    """All of them, or those that cite one of some clauses."""
    cases = [each for each in read_checks([CASES]) if isinstance(each, Case)]
    return [case for case in cases if citing is None or not set(case.rules).isdisjoint(citing)]


def gather(
    cases: Sequence[Case],
    cards: Cards,
    workers: int = 1,
    progress: Callable[[int], None] | None = None,
) -> list[Evidence]:
    results = run_checks(cases, cards, workers=workers, progress=progress)
    return [
        Evidence(
            case.id,
            case.title,
            f"{Path(case.source).name}:{case.number}",
            case.rules,
            result.status.value,
        )
        for case, result in zip(cases, results, strict=True)
    ]
