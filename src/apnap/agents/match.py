"""Many games between agents. Each game depends only on the match's seed and its own number."""

import sys
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from hashlib import blake2b
from time import process_time

from apnap.agents.base import Agent
from apnap.agents.inline import BySeat
from apnap.agents.roster import PolicyAgent, start_agent, summary
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.core.errors import Error
from apnap.core.jobs import run_jobs
from apnap.engine.rules.timeline import Move, Timeline, moves_up_to
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT

MOST_FAILURES_KEPT = 20
MOST_CHOICES = 1_000_000  # in one game, by agents that are stepped from Python
_MOST_BATCHES = 10_000
_BATCHES_A_WORKER = 50


def derived_seed(*parts: int) -> int:
    """A seed that shares nothing with its neighbours', and fits a JSON number."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest(), "big")


@dataclass(frozen=True)
class Failure:
    """A game that raised, and the options that had been taken by then."""

    number: int
    error: str
    trace: str
    moves: list[int]


@dataclass
class Tally:
    """`wins` is by seat, and `endings` by reason. Only the first failures are kept."""

    games: int = 0
    turns: int = 0
    draws: int = 0
    errors: int = 0
    cpu_seconds: float = 0.0
    wins: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)

    def add(self, later: "Tally") -> None:
        self.games += later.games
        self.turns += later.turns
        self.draws += later.draws
        self.errors += later.errors
        self.cpu_seconds += later.cpu_seconds
        self.wins += later.wins
        self.endings += later.endings
        self.failures = (self.failures + later.failures)[:MOST_FAILURES_KEPT]


@dataclass(frozen=True)
class Match:
    """Each agent plays the deck in its seat. The seats take turns to go first."""

    decks: Sequence[Deck]
    agents: Sequence[str]
    seed: int = 0
    mulligans: bool = True
    turn_limit: int = DEFAULT_TURN_LIMIT

    def play(
        self, games: int, workers: int = 1, progress: Callable[[int], None] = lambda games: None
    ) -> Tally:
        """Decks and agents that cannot play at all raise here, before any game is counted."""
        self.game(0)
        with redirect_stdout(sys.stderr):
            self._agents(0)
        size = -(-games // min(_BATCHES_A_WORKER * max(workers, 1), _MOST_BATCHES)) or 1
        batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
        total = Tally()
        for tally in run_jobs(
            self._play_batch, batches, workers=workers, progress=lambda _, t: progress(t.games)
        ):
            total.add(tally)
        return total

    def game(self, number: int) -> Game:
        """One of the games, at its start."""
        return Game(
            self.decks,
            derived_seed(self.seed, number),
            first_player=number % len(self.decks),
            mulligans=self.mulligans,
            turn_limit=self.turn_limit,
        )

    def save_replay(self, failure: Failure, path: str) -> None:
        start = self.game(failure.number)._timeline
        last = None
        for index in failure.moves:
            last = Move(last, index)
        Game._of(Timeline(start.origin, start.state, last)).save_replay(path)

    def _agents(self, number: int) -> list[Agent]:
        return [
            start_agent(name, seat, derived_seed(self.seed, number, seat))
            for seat, name in enumerate(self.agents)
        ]

    def _play_batch(self, numbers: range) -> Tally:
        tally = Tally(games=len(numbers))
        for deck in self.decks:
            deck.library()  # A worker's first use of the cards is no part of a game's time.
        started = process_time()
        with redirect_stdout(sys.stderr):  # What agents print must not spoil a verdict.
            for number in numbers:
                self._play_game(number, tally)
        tally.cpu_seconds = process_time() - started
        return tally

    def _play_game(self, number: int, tally: Tally) -> None:
        game = None
        try:
            game = self.game(number)
            play_to_the_end(game, self._agents(number))
        except (Exception, SystemExit) as error:
            tally.errors += 1
            if len(tally.failures) < MOST_FAILURES_KEPT:
                moves = [move.index for move in moves_up_to(game._timeline.last)] if game else []
                trace = "".join(traceback.format_exception(error))
                tally.failures.append(Failure(number, summary(error), trace, moves))
            return
        outcome = game.outcome
        assert outcome is not None
        tally.turns += game.turn
        tally.endings[outcome.reason] += 1
        if outcome.winner is None:
            tally.draws += 1
        else:
            tally.wins[outcome.winner] += 1


def play_to_the_end(game: Game, agents: Sequence[Agent]) -> None:
    policies = [agent.policy for agent in agents if isinstance(agent, PolicyAgent)]
    if len(policies) == len(agents):
        game._timeline.play_out(BySeat(policies))
        return
    for _ in range(MOST_CHOICES):
        choice = game.choice
        if choice is None:
            return
        game.choose(agents[choice.player].choose(game.clone()))
    raise Error(f"the game is not over after {MOST_CHOICES:,} choices")
