"""Plays a run's games in batches, here, on worker processes or on Ray."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from apnap.agents.match import derived_seed
from apnap.api.deck import Deck
from apnap.core.jobs import stream_jobs
from apnap.core.stopping import Stop, until
from apnap.goldfish.properties import Property
from apnap.goldfish.table import Start
from apnap.goldfish.trials import BATCH, Effort, Tester, Trial

_SMALL_BATCH = 5  # of games that share nothing, so that little is lost when a run is stopped


@dataclass
class Version:
    """A deck and what is asked of it. Each process makes its own tester, once."""

    deck: Deck
    properties: Sequence[Property]
    start: Start
    effort: Effort

    @cached_property
    def tester(self) -> Tester:
        return Tester(self.deck, self.properties, self.start, self.effort)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "tester"}


@dataclass(frozen=True)
class _Work:
    versions: Sequence[Version]
    seed: int

    def __call__(self, numbers: range) -> list[list[Trial]]:
        seeds = [derived_seed(self.seed, number) for number in numbers]
        return [version.tester.trials(seeds) for version in self.versions]


def play(
    versions: Sequence[Version],
    games: int,
    seed: int,
    take: Callable[[int, Sequence[Trial]], None],
    *,
    workers: int,
    ray: str | None,
    goes_on: Callable[[], bool],
) -> Stop:
    """Calls `take` with each game's number and each version's trial, in no fixed order.

    It stops early on Ctrl-C or an error, or once `goes_on`, asked after each batch, says no.
    """
    # Batches are cut by game number alone, since the games of one share their nodes.
    size = BATCH if versions[0].effort.nodes is None else _SMALL_BATCH
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    stop, results = Stop(), stream_jobs(_Work(versions, seed), batches, workers=workers, ray=ray)
    with suppress(KeyboardInterrupt), until(stop, results) as ended:
        for index, trials in ended:
            for number, game in enumerate(zip(*trials, strict=True), index * size):
                take(number, game)
            if not goes_on():
                break
    return stop
