"""Running the scenarios and cases of some files, in parallel."""

from collections import Counter
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from apnap.api.cards import Cards
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath
from apnap.core.jobs import run_jobs
from apnap.core.spelling import did_you_mean, quoted
from apnap.proof.results import Result, Status
from apnap.proof.scenarios.reading import read_scenarios
from apnap.proof.scenarios.scenario import Scenario
from apnap.proof.scenarios.search import DEFAULT_BUDGET, run_scenario

Check = Scenario

_BATCH = 10
_LEAST_FOR_WORKERS = 50  # Fewer are done before a worker has started.


def read_checks(paths: Sequence[StrPath]) -> list[Check]:
    checks = [check for path in paths for check in read_scenarios(path)]
    first: dict[str, Check] = {}
    for check in checks:
        if first.setdefault(check.id, check) is not check:
            also = first[check.id].where
            raise InvalidInput(f"{check.where}: the id {quoted(check.id)} is also used at {also}")
    return checks


def select(checks: Sequence[Check], patterns: Sequence[str]) -> list[Check]:
    """Those whose id fits one of the patterns, in which `*` is any text. Each must fit some."""
    ids = [check.id for check in checks]
    chosen: set[str] = set()
    for pattern in patterns:
        fitting = [each for each in ids if each == pattern or fnmatchcase(each, pattern)]
        if not fitting:
            raise InvalidInput(f"nothing has the id {quoted(pattern)}{did_you_mean(pattern, ids)}")
        chosen.update(fitting)
    return [check for check in checks if check.id in chosen or not patterns]


def run_checks(
    checks: Sequence[Check],
    cards: Cards,
    *,
    budget: int = DEFAULT_BUDGET,
    workers: int = 1,
    progress: Callable[[int], None] | None = None,
) -> list[Result]:
    batches = [checks[start : start + _BATCH] for start in range(0, len(checks), _BATCH)]
    done = run_jobs(
        partial(_run_batch, cards, budget),
        batches,
        workers=workers if len(checks) >= _LEAST_FOR_WORKERS else 1,
        progress=None if progress is None else lambda _, results: progress(len(results)),
    )
    return [result for batch in done for result in batch]


def _run_batch(cards: Cards, budget: int, checks: Sequence[Check]) -> list[Result]:
    return [run_scenario(check, cards, budget) for check in checks]


def summary(results: Sequence[Result]) -> dict[str, Any]:
    counts = Counter(result.status for result in results)
    return {
        **{status.value: counts[status] for status in Status},
        "branched": sum(result.needed_branching for result in results),
        "cases": [result.to_dict() for result in results],
    }
