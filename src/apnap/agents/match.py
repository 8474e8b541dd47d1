"""Many games between agents. Each game depends only on its match's seed and its own number."""

import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from time import process_time
from typing import NamedTuple

from apnap.agents.base import Agent
from apnap.agents.dealer import Dealer, Setup, rotated
from apnap.agents.inline import BySeat
from apnap.agents.naming import summary
from apnap.agents.roster import PolicyAgent
from apnap.agents.squad import Squad
from apnap.agents.tally import DRAW, MOST_FAILURES_KEPT, Record, Tally
from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.core.errors import Error
from apnap.core.jobs import stream_jobs
from apnap.core.stopping import Stop, until
from apnap.engine.rules.timeline import Move, Timeline, moves_up_to
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT

MOST_CHOICES = 1_000_000  # in one game, by agents that are stepped from Python
_BATCHES_A_WORKER = 50
_BATCHES_ON_RAY = 2_000  # The size of a cluster may change as it runs.
_SECONDS_A_BATCH = 0.5  # so that little is lost when a run is stopped


def derived_seed(*parts: int) -> int:
    """A seed that shares nothing with its neighbours', and fits a JSON number."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest(), "big")


@dataclass(frozen=True)
class Match:
    """Each *side* is a deck and its agent. Games come in *rounds*, of one game for each side.

    The games of a round have the same seed, and the sides move one seat on between them. So each
    goes first once, and in a mirror each is dealt each hand.
    """

    decks: Sequence[Deck]
    agents: Sequence[str]
    seed: int = 0
    mulligans: bool = True
    turn_limit: int = DEFAULT_TURN_LIMIT
    cards: Cards | None = None  # for decks that an agent's name refers to

    @cached_property
    def setup(self) -> Setup:
        return Setup.of(self.decks, self.mulligans, self.turn_limit)

    def play(self, games: int, workers: int = 1) -> Tally:
        return play_matches([self], games, workers)[0]

    def sides_by_seat(self, number: int) -> list[int]:
        return rotated(list(range(len(self.decks))), number % len(self.decks))

    def game(self, number: int) -> Game:
        """One of the games, at its start."""
        return _dealt(self.setup, self.seed, number)

    def save_replay(self, record: Record, path: str) -> None:
        self.recorded(record).save_replay(path)

    def recorded(self, record: Record) -> Game:
        """Fit only to be written as a replay: it has the moves, and has not played them."""
        start = self.game(record.number)._timeline
        last = None
        for index in record.moves:
            last = Move(last, index)
        return Game._of(Timeline(start.origin, start.state, last))


def play_matches(
    matches: Sequence[Match],
    games: int,
    workers: int = 1,
    *,
    ray: str | None = None,
    progress: Callable[[int], None] = lambda games: None,
    keep: Callable[[Match, Record], None] | None = None,
    stop: Stop | None = None,
) -> list[Tally]:
    """So many games of each match. `keep` is called here with every game, in no fixed order.

    Decks and agents that cannot play at all raise before any game is counted.
    """
    squad = Squad([name for match in matches for name in match.agents], matches[0].cards)
    lineups = [(list(match.agents), match.seed) for match in matches]
    referee = _Referee(Dealer(match.setup for match in matches), squad, lineups, keep is not None)
    wanted = _BATCHES_ON_RAY if ray else _BATCHES_A_WORKER * max(workers, 1)
    tallies = [Tally() for _ in matches]
    batches = _batches(matches, tallies, games, -(-games * len(matches) // wanted))
    with until(stop, stream_jobs(referee.play, batches, workers=workers, ray=ray)) as results:
        for _, (index, tally, records) in results:
            tallies[index].add(tally)
            if keep:
                for record in records:
                    keep(matches[index], record)
            progress(tally.games)
    return tallies


class _Batch(NamedTuple):
    match: int
    numbers: range


def _batches(
    matches: Sequence[Match], tallies: Sequence[Tally], games: int, largest: int
) -> Iterator[_Batch]:
    """They are sized by the pace of their match so far. No round is split between two of them."""
    for index, (match, tally) in enumerate(zip(matches, tallies, strict=True)):
        sides, first = len(match.decks), 0
        while first < games:
            in_time = tally.games * _SECONDS_A_BATCH / max(tally.cpu_seconds, _SECONDS_A_BATCH / 8)
            size = sides * max(min(int(in_time), largest) // sides, 1)
            yield _Batch(index, range(first, min(first + size, games)))
            first += size


def _dealt(setup: Setup, seed: int, number: int) -> Game:
    round_number, shift = divmod(number, len(setup.libraries))
    return setup.game(derived_seed(seed, round_number), shift)


@dataclass
class _Referee:
    """All that a worker is sent. `lineups` has each match's agents and seed."""

    dealer: Dealer
    squad: Squad
    lineups: list[tuple[list[str], int]]
    keeps_every_game: bool

    def play(self, batch: _Batch) -> tuple[int, Tally, list[Record]]:
        tally, kept = Tally(games=len(batch.numbers)), []
        sides = len(self.lineups[batch.match][0])
        started = process_time()
        with redirect_stdout(sys.stderr):  # What agents print must not spoil a verdict.
            for first in range(0, len(batch.numbers), sides):
                winners = []
                for number in batch.numbers[first : first + sides]:
                    winner, ending, turns, record = self._play_game(batch.match, number)
                    if winner is not None:
                        winners.append(winner)
                        tally.turns += turns
                        tally.endings[ending] += 1
                    elif record and len(tally.failures) < MOST_FAILURES_KEPT:
                        tally.failures.append(record)
                    if record and self.keeps_every_game:
                        kept.append(record)
                tally.rounds[tuple(sorted(winners))] += 1
        tally.cpu_seconds = process_time() - started
        return batch.match, tally, kept

    def _play_game(self, match: int, number: int) -> tuple[int | None, str, int, Record | None]:
        """The winner, the ending and the turns. A record takes time, so it is made only if due."""
        names, seed = self.lineups[match]
        shift = number % len(names)
        game = None
        try:
            game = _dealt(self.dealer.setups[match], seed, number)
            agents = [
                self.squad.start(name, seat, derived_seed(seed, number, seat))
                for seat, name in enumerate(rotated(names, shift))
            ]
            play_to_the_end(game, agents)
        except (Exception, SystemExit) as error:
            trace = "".join(traceback.format_exception(error))
            turns, moves = (game.turn, _moves(game)) if game else (0, [])
            return None, "", 0, Record(number, None, summary(error), turns, moves, trace)
        outcome = game.outcome
        assert outcome is not None
        winner = DRAW if outcome.winner is None else (outcome.winner + shift) % len(names)
        result = winner, outcome.reason, game.turn
        return *result, Record(number, *result, _moves(game)) if self.keeps_every_game else None


def _moves(game: Game) -> list[int]:
    return [move.index for move in moves_up_to(game._timeline.last)]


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
