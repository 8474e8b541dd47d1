"""Many random games, shared out among processes. A game depends only on its number and the seed."""

import functools
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards
from apnap.core.garbage import no_collections
from apnap.core.jobs import run_jobs
from apnap.proof.fuzzing.decks import Pool, random_deal
from apnap.proof.fuzzing.failures import reported
from apnap.proof.fuzzing.trial import now_and_then, play, random_chooser

_BATCH = 50
_REPLAYS_OF_A_FAULT = 3  # from each process


@dataclass
class Fuzzer:
    """`names` narrows the cards, and `thoroughness` multiplies the rate of round trips."""

    cards: Cards
    seed: int
    names: Sequence[str] = ()
    thoroughness: float = 1
    replays: Path | None = None
    _shrunk: list[str] = field(default_factory=list)

    @functools.cached_property
    def _pool(self) -> Pool:
        return Pool(self.cards, self.names)

    def run(
        self, games: range, workers: int = 1, progress: Callable[[int], None] = lambda count: None
    ) -> dict[str, Any]:
        batches = [games[start : start + _BATCH] for start in range(0, len(games), _BATCH)]
        results = run_jobs(
            self._play_all,
            batches,
            workers=workers,
            progress=lambda n, _: progress(len(batches[n])),
        )
        return {
            "games": len(games),
            **{
                key: sum(each[key] for each in results)
                for key in ("turns", "choices", "cpu_seconds")
            },
            "failures": [failure for each in results for failure in each["failures"]],
        }

    @no_collections()
    def _play_all(self, games: range) -> dict[str, Any]:
        began, turns, choices, failures = time.process_time(), 0, 0, []
        for number in games:
            rng = random.Random(f"{self.seed} {number}")
            deal = random_deal(self._pool, rng)
            trial = play(deal, random_chooser(rng), now_and_then(rng, self.thoroughness))
            turns += trial.game.turn
            choices += trial.choices
            if trial.fault:
                failures.append(
                    {"game": number, **reported(deal, trial, self._path(trial.fault, number))}
                )
        seconds = time.process_time() - began
        return {"turns": turns, "choices": choices, "cpu_seconds": seconds, "failures": failures}

    def _path(self, fault: str, number: int) -> Path | None:
        if self.replays is None or self._shrunk.count(fault) >= _REPLAYS_OF_A_FAULT:
            return None
        self._shrunk.append(fault)
        return self.replays / f"seed-{self.seed}-game-{number}.json"
