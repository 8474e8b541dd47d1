"""Running the scenarios and cases of some files, in parallel."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath
from apnap.core.jobs import run_jobs
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.stopping import Stop
from apnap.proof.cases.case import Case
from apnap.proof.cases.reading import read_cases
from apnap.proof.cases.running import run_case
from apnap.proof.results import Result, Status
from apnap.proof.scenarios.reading import read_scenarios
from apnap.proof.scenarios.scenario import Scenario
from apnap.proof.scenarios.search import DEFAULT_BUDGET, run_scenario

Check = Scenario | Case

_READERS: dict[str, Callable[[StrPath], Sequence[Check]]] = {
    ".jsonl": read_scenarios,
    ".pzl": read_cases,
}
_BATCH = 10
_LEAST_FOR_WORKERS = 50  # Fewer are done before a worker has started.


def read_checks(paths: Sequence[StrPath]) -> list[Check]:
    checks = [check for path in paths for check in _read(path)]
    first: dict[str, Check] = {}
    for check in checks:
        if first.setdefault(check.id, check) is not check:
            also = first[check.id].where
            raise InvalidInput(f"{check.where}: the id {quoted(check.id)} is also used at {also}")
    return checks


def _read(path: StrPath) -> Sequence[Check]:
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        files = sorted(each for each in Path(path).glob("[!.]*") if each.suffix in _READERS)
        if not files:
            raise InvalidInput(f"{path}: holds no .pzl or .jsonl files")
        return [check for file in files for check in _READERS[file.suffix](file)]
    reader = _READERS.get(Path(path).suffix.lower())
    if reader is None:
        raise InvalidInput(f"{path}: is neither a .jsonl nor a .pzl file")
    return reader(path)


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
    stop: Stop | None = None,
) -> list[Result]:
    batches = [checks[start : start + _BATCH] for start in range(0, len(checks), _BATCH)]
    done = run_jobs(
        partial(_run_batch, cards, budget),
        batches,
        workers=workers if len(checks) >= _LEAST_FOR_WORKERS else 1,
        progress=None if progress is None else lambda _, results: progress(len(results)),
        stop=stop,
    )
    return [result for batch in done for result in batch]


def _run_batch(cards: Cards, budget: int, checks: Sequence[Check]) -> list[Result]:
    return [
        run_case(check, cards) if isinstance(check, Case) else run_scenario(check, cards, budget)
        for check in checks
    ]


def summary(results: Sequence[Result]) -> dict[str, Any]:
    counts = Counter(result.status for result in results)
    return {
        **{status.value: counts[status] for status in Status},
        "branched": sum(result.needed_branching for result in results),
        "cases": [result.to_dict() for result in results],
    }
