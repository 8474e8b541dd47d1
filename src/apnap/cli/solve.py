"""`apnap solve`."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from apnap.api.cards import Cards
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import say
from apnap.core.verdict import Verdict
from apnap.proof.solving import solving
from apnap.proof.solving.puzzle import PLAYER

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


def render(verdict: Verdict) -> None:
    result = verdict.result
    if "puzzles" in result:
        for each in result["puzzles"]:
            work = f"{each['file']}, after {each['nodes']:,} nodes" if "nodes" in each else None
            say(f"{each['status']:<14}{work or each['reason']}")
        say(verdict.reason, "bold")
        return
    for row in _in_words(result["line"]):
        say(row)
    say(f"{result['status']}: {verdict.reason}", "bold")


def run(
    cards: Cards,
    paths: tuple[str, ...],
    seconds: float | None,
    nodes: int | None,
    seed: int,
    jobs: int,
) -> Verdict:
    effort = solving.Effort(seconds if seconds or nodes else _USUAL_SECONDS, nodes, seed)
    files = solving.puzzle_files(paths)
    warn_if_interpreted()
    if len(files) == 1 and files[0] == paths[0]:
        with progress_bar("Solving", None):
            return solving.solve(files[0], cards, effort)
    with progress_bar("Solving", len(files)) as advance:
        return solving.solve_all(files, cards, effort, jobs, lambda: advance(1))
