"""A run of self-play. Its shards are all its state: to resume is to play the games they lack."""

import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from time import process_time
from typing import Any

from apnap.agents.dealer import Dealer, Setup
from apnap.agents.match import derived_seed
from apnap.agents.naming import summary
from apnap.agents.squad import Squad
from apnap.agents.tally import MOST_FAILURES_KEPT
from apnap.agents.tournament import MOST_ENTRANTS
from apnap.api.cards import Cards
from apnap.api.deck import Deck, card_data
from apnap.core.errors import InvalidInput
from apnap.core.files import write_bytes
from apnap.core.folders import locked, make_folder, remove_drafts
from apnap.core.jobs import stream_jobs
from apnap.core.stopping import Stop, until
from apnap.core.verdict import RULES_EDITION
from apnap.core.version import version
from apnap.formats.saves.container import engine_checksum
from apnap.learn.encoding.columns import OBSERVATION_VERSION
from apnap.learn.observing import COLUMNS
from apnap.learn.selfplay import recording
from apnap.learn.selfplay.shards import (
    VERSION,
    Shard,
    ShardWriter,
    differences,
    shard_name,
    shards_in,
)


@dataclass
class Report:
    """`played` is by this call. `games`, `rows`, `shards` and `endings` are of the whole folder."""

    played: int = 0
    errors: int = 0
    cpu_seconds: float = 0.0
    failures: list[dict[str, Any]] = field(default_factory=list)
    games: int = 0
    rows: int = 0
    shards: int = 0
    endings: Counter[str] = field(default_factory=Counter)

    def count(self, shard: Shard) -> None:
        self.games += len(shard.games)
        self.rows += shard.rows
        self.shards += 1
        self.endings.update(shard.endings)


@dataclass
class _Output:
    """What a worker makes of some games."""

    files: dict[range, bytes] = field(default_factory=dict)
    failures: list[dict[str, Any]] = field(default_factory=list)
    cpu_seconds: float = 0.0


class SelfPlay:
    """Every two of the decks meet in turn. A game depends only on these settings and its number.

    It is sent to the workers, so it keeps no deck. Only the process that calls `run` writes files.
    """

    def __init__(
        self,
        decks: Sequence[Deck],
        agent: str,
        seed: int,
        mulligans: bool,
        turn_limit: int,
        cards: Cards | None = None,
    ) -> None:
        if not 2 <= len(decks) <= MOST_ENTRANTS:
            raise InvalidInput(f"self-play takes up to {MOST_ENTRANTS} decks, not {len(decks):,}")
        pairs = list(combinations(range(len(decks)), 2))
        self._places = {pair: place for place, pair in enumerate(pairs)}
        self._dealer = Dealer(
            Setup.of([decks[a], decks[b]], mulligans, turn_limit) for a, b in pairs
        )
        self._squad = Squad([agent], cards)
        self.settings: dict[str, Any] = {
            "decks": [_listed(deck) for deck in decks],
            "agent": agent,
            "seed": seed,
            "mulligans": mulligans,
            "turn_limit": turn_limit,
        }
        self.versions = {
            "apnap": version(),
            "rules": RULES_EDITION,
            "engine": engine_checksum(),
            "observation": OBSERVATION_VERSION,
            **card_data(decks),
            "format": VERSION,
        }
        columns = {table: list(names) for table, names in COLUMNS.items()}
        self._run = {"settings": self.settings, "versions": self.versions, "columns": columns}

    @property
    def setups(self) -> list[Setup]:
        return self._dealer.setups

    def run(
        self,
        folder: Path,
        games: int,
        shard_games: int,
        workers: int = 1,
        *,
        ray: str | None = None,
        progress: Callable[[int], None] = lambda games: None,
        stop: Stop | None = None,
    ) -> Report:
        """Play those of the first `games` games that the folder lacks."""
        make_folder(folder)
        with locked(folder):
            present = shards_in(folder)
            if present and (unlike := differences(present[0].run, self._run)):
                raise InvalidInput(
                    f"{folder}: holds another run: {unlike}. Repeat its settings to resume it,"
                    " or name a new folder"
                )
            remove_drafts(folder)
            report = Report()
            for shard in present:
                report.count(shard)
                progress(len(range(shard.games.start, min(shard.games.stop, games))))
            jobs = _missing([shard.games for shard in present], games, shard_games)
            with until(stop, stream_jobs(self._play, jobs, workers=workers, ray=ray)) as outputs:
                for _, output in outputs:
                    progress(_store(output, folder, report))
            return report

    def _play(self, numbers: range) -> _Output:
        """A game that raises is left out, between two shards, for a later run to try again."""
        output, started = _Output(), process_time()
        writer = None
        with redirect_stdout(sys.stderr):  # What agents print must not spoil a verdict.
            for number in numbers:
                try:
                    rows, ending = self._play_game(number)
                except (Exception, SystemExit) as error:
                    failure = {"game": number, "error": summary(error)}
                    output.failures.append(failure | {"trace": traceback.format_exc()})
                    is_last = True
                else:
                    writer = writer or ShardWriter(rows.schema, self._run, number)
                    writer.add(rows, ending)
                    is_last = number == numbers[-1]
                if writer and is_last:
                    output.files[writer.games], writer = writer.finish(), None
        output.cpu_seconds = process_time() - started
        return output

    def _play_game(self, number: int) -> tuple[Any, str]:
        count, agent = len(self.settings["decks"]), self.settings["agent"]
        lap, first = divmod(number, count)
        second = (first + 1 + lap % (count - 1)) % count
        setup = self._dealer.setups[self._places[min(first, second), max(first, second)]]
        seed = derived_seed(self.settings["seed"], number)
        game = setup.game(seed, shift=int(first > second))
        agents = [self._squad.start(agent, seat, derived_seed(seed, seat)) for seat in range(2)]
        steps = recording.play(game, agents)
        rows = recording.rows_of(game, steps, number, seed, (first, second), self.versions)
        return rows, recording.ending_of(game)


def _listed(deck: Deck) -> dict[str, Any]:
    lists = {"main": deck.main, "sideboard": deck.sideboard, "commanders": deck.commanders}
    return {"name": deck.name, **lists}


def _missing(present: Sequence[range], games: int, shard_games: int) -> Iterator[range]:
    """The gaps, cut at multiples of `shard_games`, so that resuming gives the same files."""
    start = 0
    for taken in [*present, range(games, games)]:
        while start < (end := min(taken.start, games)):
            stop = min(end, (start // shard_games + 1) * shard_games)
            yield range(start, stop)
            start = stop
        start = max(start, taken.stop)


def _store(output: _Output, folder: Path, report: Report) -> int:
    """Returns how many games were dealt with."""
    for games, content in output.files.items():
        path = folder / shard_name(games)
        write_bytes(path, content)
        report.count(Shard.open(path))
    played = sum(map(len, output.files))
    report.played += played
    report.errors += len(output.failures)
    report.cpu_seconds += output.cpu_seconds
    failures = sorted(report.failures + output.failures, key=lambda failure: failure["game"])
    report.failures = failures[:MOST_FAILURES_KEPT]
    return played + len(output.failures)
