"""`apnap solve`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from apnap.cli.common import answers, warn_if_interpreted, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core.errors import InvalidInput
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.verdict import Verdict
from apnap.proof.solving import solving
from apnap.proof.solving.puzzle import PLAYER

if TYPE_CHECKING:
    from apnap.api.cards import Cards

_USUAL_SECONDS = 60.0


def _in_words(line: Sequence[Mapping[str, Any]]) -> list[str]:
    """Passes are left out. What is chosen for an action stands under it."""
    moves = [move for move in line if move["option"].get("action") != "pass"]
    rows = []
    for (turn, step), made in groupby(moves, lambda move: (move["turn"], move["step"])):
        rows.append(f"Turn {turn}, {step.replace('_', ' ')}")
        for move in made:
            indent = "  " if move["kind"] in ("priority", "attack", "block") else "    "
            rows.append(f"{indent}{'' if move['player'] == PLAYER else 'Opponent: '}{move['text']}")
    return rows


def _render(verdict: Verdict) -> None:
    screen, result = console(), verdict.result
    if "puzzles" in result:
        for each in result["puzzles"]:
            work = f"{each['file']}, after {each['nodes']:,} nodes" if "nodes" in each else None
            screen.print(f"{each['status']:<14}{work or each['reason']}", soft_wrap=True)
        screen.print(verdict.reason, style="bold", soft_wrap=True)
        return
    for row in _in_words(result["line"]):
        screen.print(row, soft_wrap=True)
    screen.print(f"{result['status']}: {verdict.reason}", style="bold", soft_wrap=True)


@click.command()
@click.argument("paths", metavar="FILE.pzl...", nargs=-1, required=True)
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    help=f"The time for each puzzle. [default: {_USUAL_SECONDS:.0f}, or no limit with --nodes]",
)
@click.option(
    "--nodes",
    type=click.IntRange(1, solving.MOST_NODES),
    help="The most choices to make for each puzzle, which gives the same answer each time.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Of the search.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_WORKERS),
    help="Puzzles to search at once. [default: one a core]",
)
@answers(_render)
@with_cards
def solve(
    cards: Cards,
    paths: tuple[str, ...],
    seconds: float | None,
    nodes: int | None,
    seed: int,
    jobs: int | None,
) -> Verdict:
    """Find a win for the first player of a puzzle, within its turns and against every reply.

    The status is win, no_win or timeout. Several files, or a folder, give a status for each.
    """
    if seconds is not None and not math.isfinite(seconds):
        raise InvalidInput(f"--seconds must be a finite number, not {seconds}")
    effort = solving.Effort(seconds if seconds or nodes else _USUAL_SECONDS, nodes, seed)
    files = solving.puzzle_files(paths)
    warn_if_interpreted()
    if len(files) == 1 and files[0] == paths[0]:
        return solving.solve(files[0], cards, effort)
    with progress_bar("Solving", len(files)) as advance:
        return solving.solve_all(files, cards, effort, jobs or usable_cores(), lambda: advance(1))
