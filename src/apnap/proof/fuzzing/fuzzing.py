"""Many random games, shared out among processes. A game depends only on its number and the seed."""

import functools
import itertools
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards
from apnap.core.garbage import no_collections
from apnap.core.jobs import stream_jobs
from apnap.core.stopping import Stop, until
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
        self,
        games: range,
        workers: int = 1,
        progress: Callable[[int], None] = lambda count: None,
        stop: Stop | None = None,
    ) -> dict[str, Any]:
        """`next_game` is the number of the first that was not played."""
        batches = (games[start : start + _BATCH] for start in range(0, len(games), _BATCH))
        total: dict[str, Any] = dict.fromkeys(("games", "turns", "choices", "cpu_seconds"), 0)
        total["failures"], played = [], set()
        with until(stop, stream_jobs(self._play_all, batches, workers=workers)) as results:
            for index, result in results:
                for key, value in result.items():
                    total[key] += value
                played.add(index)
                progress(result["games"])
        total["failures"].sort(key=lambda failure: failure["game"])
        missing = next(index for index in itertools.count() if index not in played)
        return total | {"next_game": min(games.start + missing * _BATCH, games.stop)}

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
        counts = {"games": len(games), "turns": turns, "choices": choices}
        return counts | {"cpu_seconds": seconds, "failures": failures}

    def _path(self, fault: str, number: int) -> Path | None:
        if self.replays is None or self._shrunk.count(fault) >= _REPLAYS_OF_A_FAULT:
            return None
        self._shrunk.append(fault)
        return self.replays / f"seed-{self.seed}-game-{number}.json"
