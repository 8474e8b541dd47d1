"""`apnap check`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.proof.checking import read_checks, run_checks, select, summary
from apnap.proof.scenarios.search import DEFAULT_BUDGET

if TYPE_CHECKING:
    from apnap.api.cards import Cards

_MOST_LISTED = 20


def _explain(case: Mapping[str, Any], with_log: bool) -> list[str]:
    lines = [f"    {line}" for line in case["log"]] if with_log else []
    for mismatch in case["mismatches"]:
        lines += [f"  expected: {mismatch['expected']}", f"  actual:   {mismatch['actual']}"]
    return lines


def _render(verdict: Verdict) -> None:
    screen, result = console(), verdict.result
    is_brief = click.get_current_context().params["brief"]
    for case in result["cases"]:
        if case["status"] == "failed":
            screen.print(f"{case['id']}: failed: {case['reason']}", style="red", soft_wrap=True)
            screen.print("\n".join(_explain(case, not is_brief)), soft_wrap=True)
        elif case["status"] == "unsupported" and result["unsupported"] <= _MOST_LISTED:
            screen.print(f"{case['id']}: unsupported: {case['reason']}", soft_wrap=True)
    screen.print(verdict.reason, style="bold", soft_wrap=True)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--id",
    "ids",
    metavar="ID",
    multiple=True,
    help="Run only this one. `*` stands for any text. May be repeated.",
)
@click.option(
    "--budget",
    type=click.IntRange(1, 1_000_000),
    default=DEFAULT_BUDGET,
    show_default=True,
    help="The most lines of play to try for one scenario.",
)
@click.option("--brief", is_flag=True, help="Explain a failure without its log.")
@click.option(
    "--jobs", type=click.IntRange(1, MAX_WORKERS), help="Worker processes. [default: one a core]"
)
@answers(_render)
@with_cards
def check(
    cards: Cards,
    files: tuple[str, ...],
    ids: tuple[str, ...],
    budget: int,
    jobs: int | None,
    **_: bool,
) -> Verdict:
    """Run scenarios (.jsonl), and positions followed by moves and expectations (.pzl).

    It exits with 1 if any fails, and with 3 if none could be run.
    """
    checks, stop = select(read_checks(files), ids), Stop()
    with progress_bar("Checking", len(checks)) as advance:
        workers = jobs or usable_cores()
        result = summary(
            run_checks(checks, cards, budget=budget, workers=workers, progress=advance, stop=stop)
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
