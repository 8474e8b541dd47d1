"""`apnap check`."""

from collections.abc import Mapping
from typing import Any

from apnap.api.cards import Cards
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import say
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.proof.checking import read_checks, run_checks, select, summary

_MOST_LISTED = 20


def _explain(case: Mapping[str, Any], with_log: bool) -> list[str]:
    lines = [f"    {line}" for line in case["log"]] if with_log else []
    for mismatch in case["mismatches"]:
        lines += [f"  expected: {mismatch['expected']}", f"  actual:   {mismatch['actual']}"]
    return lines


def render(verdict: Verdict, brief: bool) -> None:
    result = verdict.result
    for case in result["cases"]:
        if case["status"] == "failed":
            say(f"{case['id']}: failed: {case['reason']}", "red")
            say("\n".join(_explain(case, not brief)))
        elif case["status"] == "unsupported" and result["unsupported"] <= _MOST_LISTED:
            say(f"{case['id']}: unsupported: {case['reason']}")
    say(verdict.reason, "bold")


def run(
    cards: Cards,
    paths: tuple[str, ...],
    ids: tuple[str, ...],
    budget: int,
    jobs: int,
) -> Verdict:
    checks, stop = select(read_checks(paths), ids), Stop()
    with progress_bar("Checking", len(checks)) as advance:
        result = summary(
            run_checks(checks, cards, budget=budget, workers=jobs, progress=advance, stop=stop)
        )
    reason = (
        f"{result['passed']:,} passed ({result['branched']:,} needed branching),"
        f" {result['failed']:,} failed, {result['unsupported']:,} unsupported"
    )
    verdict = Verdict(
        Outcome.UNSUPPORTED if result["unsupported"] == len(checks) else Outcome.SUPPORTED,
        reason,
        limits={"card_data": cards.revision, "budget": budget},
        result=result,
        failed=result["failed"] > 0,
    )
    return stop.noted_in(verdict, len(result["cases"]), len(checks), "cases")
