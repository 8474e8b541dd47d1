"""Playing versions of one deck against a field, each on the very same deals."""

import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, replace
from typing import NamedTuple

from apnap.agents.dealer import Dealer, Setup
from apnap.agents.match import derived_seed, play_to_the_end
from apnap.agents.naming import summary
from apnap.agents.squad import Squad
from apnap.api.deck import Deck
from apnap.core.jobs import stream_jobs
from apnap.decks.pairing import lined_up

TURN_LIMIT = 100
GAMES_A_DEAL = 2  # one on the play and one on the draw
_DEALS_A_JOB = 25

# The points of a version in each deal, where a draw is half a win. None if a game raised an error.
Scores = list[float | None]


class _Job(NamedTuple):
    version: int
    stage: int
    deals: range


class Arena:
    """`errors` counts what games raised, by message."""

    def __init__(
        self, versions: Sequence[Deck], field: Sequence[Deck], pilot: str, seed: int, workers: int
    ) -> None:
        setups = [_setup(deck, versions[0], rival) for deck in versions for rival in field]
        self._referee = _Referee(
            Dealer(setups), Squad([pilot], versions[0].cards), pilot, seed, len(field)
        )
        self._workers = workers
        self.errors: Counter[str] = Counter()

    def play(
        self, versions: Sequence[int], stage: int, deals: int, advance: Callable[[int], None]
    ) -> Mapping[int, Scores]:
        """Each stage has deals of its own. `advance` is told of the games as they end."""
        jobs = [
            _Job(version, stage, range(first, min(first + _DEALS_A_JOB, deals)))
            for version in versions
            for first in range(0, deals, _DEALS_A_JOB)
        ]
        scores: dict[int, Scores] = {version: [None] * deals for version in versions}
        with closing(stream_jobs(self._referee.play, jobs, workers=self._workers)) as results:
            for index, (points, errors) in results:
                job = jobs[index]
                scores[job.version][job.deals.start : job.deals.stop] = points
                self.errors.update(errors)
                advance(GAMES_A_DEAL * len(job.deals))
        return scores


def _setup(deck: Deck, first: Deck, rival: Deck) -> Setup:
    """New cards are drawn just when the first version would draw the old ones."""
    setup = Setup.of([deck, rival], True, TURN_LIMIT)
    library = [deck.cards.definition(name) for name in lined_up(deck.main, first.main)]
    return replace(setup, libraries=[library, *setup.libraries[1:]])


@dataclass
class _Referee:
    """All that a worker is sent. The dealer has a setup for each version and each rival."""

    dealer: Dealer
    squad: Squad
    pilot: str
    seed: int
    rivals: int

    def play(self, job: _Job) -> tuple[Scores, list[str]]:
        scores: Scores = []
        errors = []
        with redirect_stdout(sys.stderr):  # What agents print must not spoil a verdict.
            for deal in job.deals:
                setup = self.dealer.setups[job.version * self.rivals + deal % self.rivals]
                try:
                    scores.append(sum(self._points(setup, job.stage, deal, s) for s in (0, 1)))
                except (Exception, SystemExit) as error:
                    scores.append(None)
                    errors.append(summary(error))
        return scores, errors

    def _points(self, setup: Setup, stage: int, deal: int, seat: int) -> float:
        seed = derived_seed(self.seed, stage, deal, seat)
        game = setup.game(seed, seat)
        agents = [self.squad.start(self.pilot, each, derived_seed(seed, each)) for each in (0, 1)]
        play_to_the_end(game, agents)
        assert game.outcome is not None
        return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat)
