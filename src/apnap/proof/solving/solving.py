"""From puzzle files to verdicts."""

import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from apnap.agents.search.puzzles.challenge import Budget
from apnap.api.cards import Cards
from apnap.core.errors import Error, InvalidInput, Unsupported
from apnap.core.jobs import run_jobs
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.formats.pzl import read_position
from apnap.proof.monitor.finding import Finding
from apnap.proof.solving.puzzle import Puzzle, puzzle_in
from apnap.proof.solving.searching import MANA_MODES, Result, Status, search
from apnap.proof.solving.telling import replayed

MOST_NODES = 10**15
_REFUSALS = (Outcome.UNSUPPORTED, Outcome.INVALID_INPUT)


@dataclass(frozen=True)
class Effort:
    """For each puzzle. Without `seconds`, the same seed gives the same answer each time."""

    seconds: float | None = None
    nodes: int | None = None
    seed: int = 0


def solve(path: str, cards: Cards, effort: Effort) -> Verdict:
    """Raises InvalidInput or Unsupported for a file that cannot be searched."""
    puzzle = puzzle_in(read_position(path))
    origins = {mana: puzzle.origin(cards, mana) for mana in MANA_MODES}
    budget = Budget(effort.nodes or MOST_NODES, effort.seconds or float("inf"))
    started = time.process_time()
    found = search(origins, puzzle.last_turn is None, budget, effort.seed)
    try:
        line = replayed(origins[found.mana], found.indexes) if found.status == Status.WIN else []
    except Finding as finding:
        piece = f"a line that the rules monitor rejects, which is a fault in apnap: {finding}"
        raise Unsupported(f"{path}: the search found {piece}", {path: [piece]}) from None
    return Verdict(
        Outcome.SUPPORTED,
        _reason(puzzle, found),
        limits={"card_data": cards.revision, "last_turn": puzzle.last_turn, **asdict(effort)},
        result={
            "status": found.status.value,
            "line": line,
            "sampled": found.is_sampled,
            "nodes": budget.nodes,
            "cpu_seconds": round(time.process_time() - started, 3),
        },
    )


def _reason(puzzle: Puzzle, found: Result) -> str:
    if found.status == Status.NO_WIN:
        return f"no line forces a win {puzzle.deadline()}: all were searched"
    if found.status == Status.TIMEOUT:
        return f"the search ran out before it could tell if there is a win {puzzle.deadline()}"
    reason = f"a win {puzzle.deadline()} against every reply"
    if found.is_sampled:
        reason += (
            ", in every sample of the shuffles and rolls on the way, though not all were tried"
        )
    return reason


def puzzle_files(paths: Sequence[str]) -> list[str]:
    """A folder stands for its `.pzl` files."""
    files: list[str] = []
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            files.append(path)
        elif inside := sorted(Path(path).glob("[!.]*.pzl")):
            files += map(str, inside)
        else:
            raise InvalidInput(f"{path}: holds no .pzl files")
    return files


def solve_all(
    files: Sequence[str], cards: Cards, effort: Effort, workers: int, progress: Callable[[], None]
) -> Verdict:
    """A file that is refused has its outcome as its status, and stops no other."""
    work, stop = partial(_entry, cards, effort), Stop()
    entries = run_jobs(work, files, workers=workers, progress=lambda *_: progress(), stop=stop)
    counts = Counter(entry["status"] for entry in entries)
    totals = {status.value: counts[status] for status in (*Status, *_REFUSALS)}
    refusal = Outcome.UNSUPPORTED if counts[Outcome.UNSUPPORTED] else Outcome.INVALID_INPUT
    verdict = Verdict(
        Outcome.SUPPORTED if any(counts[status] for status in Status) else refusal,
        ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in totals.items()),
        limits={"card_data": cards.revision, **asdict(effort)},
        result={**totals, "puzzles": entries},
    )
    return stop.noted_in(verdict, len(entries), len(files), "puzzles")


def _entry(cards: Cards, effort: Effort, path: str) -> dict[str, Any]:
    try:
        verdict = solve(path, cards, effort)
    except Error as error:
        verdict = Verdict.from_error(error)
    status = verdict.outcome.value  # unless the result has one
    return {"file": path, "reason": verdict.reason, "status": status, "line": [], **verdict.result}
