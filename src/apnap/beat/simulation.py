"""Matches between scripted styles, with no screen and no clock."""

import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from apnap.api.deck import Deck
from apnap.beat.armies import Army, army_of
from apnap.beat.match import Match
from apnap.beat.replays import replay_text
from apnap.beat.seats import Seat
from apnap.beat.styles import STYLES
from apnap.core.jobs import stream_jobs
from apnap.core.rng import key_from
from apnap.core.stats import Rate
from apnap.core.stopping import Stop, until


class Fixture(NamedTuple):
    """Which style and which deck each seat has. Games are numbered from 0."""

    number: int
    styles: tuple[str, str]
    decks: tuple[int, int]
    seed: int


class Played(NamedTuple):
    fixture: Fixture
    winner: int | None
    reason: str
    beats: int
    hash: str


def play_out(armies: Sequence[Army], styles: Sequence[str], seed: int) -> Match:
    match = Match(armies, seed)
    scripts = [STYLES[style](Seat(match, seat)) for seat, style in enumerate(styles)]
    while not match.world.state.is_over():
        for script in scripts:
            script.act()
        match.step()
    return match


def fixtures(pairs: Sequence[tuple[str, str]], numbers: range, seed: int) -> list[Fixture]:
    """The pairs take turns. Each then goes through both ways to share the decks and the seats."""
    found = []
    for number in numbers:
        lap, index = divmod(number, len(pairs))
        first, second = pairs[index]
        styles = (second, first) if lap & 2 else (first, second)
        found.append(Fixture(number, styles, (1, 0) if lap & 1 else (0, 1), key_from(seed, number)))
    return found


def pairings(first: str | None, second: str | None) -> list[tuple[str, str]]:
    """A style that is not given stands for every other one."""
    if first and second:
        return [(first, second)]
    if given := first or second:
        return [(given, other) for other in STYLES if other != given]
    return list(itertools.combinations(STYLES, 2))


@dataclass
class _Referee:
    """All that a worker is sent."""

    decks: Sequence[Deck]
    keeps_replays: bool

    @functools.cached_property
    def _armies(self) -> list[Army]:
        return [army_of(deck) for deck in self.decks]

    def play(self, fixture: Fixture) -> tuple[Played, str | None]:
        armies = [self._armies[index] for index in fixture.decks]
        match = play_out(armies, fixture.styles, fixture.seed)
        assert match.ending is not None
        winner, reason = match.ending.winner, match.ending.reason
        played = Played(fixture, winner, reason, match.world.clock.beat, match.hash)
        return played, replay_text(match) if self.keeps_replays else None


def simulate(
    decks: Sequence[Deck],
    games: Sequence[Fixture],
    workers: int,
    advance: Callable[[int], None],
    keep: Callable[[int, str], None] | None = None,
    stop: Stop | None = None,
) -> list[Played]:
    """In their order. `keep` is given each game's number and replay as soon as it ends."""
    referee, played = _Referee(decks, keep is not None), []
    with until(stop, stream_jobs(referee.play, games, workers=workers)) as results:
        for _, (game, replay) in results:
            played.append(game)
            if keep and replay:
                keep(game.fixture.number, replay)
            advance(1)
    return sorted(played, key=lambda game: game.fixture.number)


def _cell(points: list[float]) -> dict[str, Any]:
    rate = Rate(Counter((each, 1) for each in points))
    counts = {"wins": points.count(1), "draws": points.count(0.5), "losses": points.count(0)}
    return {"games": len(points)} | counts | {"score": rate.mean, "interval": rate.interval()}


def summary(games: Sequence[Played]) -> dict[str, Any]:
    """The matrix has each style's results against each other one. A draw scores half."""
    points: defaultdict[tuple[str, ...], list[float]] = defaultdict(list)
    deck_wins = [0, 0]
    for game in games:
        for seat in (0, 1):
            pair = game.fixture.styles[seat], game.fixture.styles[1 - seat]
            if seat == 0 or pair[0] != pair[1]:
                points[pair].append(0.5 if game.winner is None else float(game.winner == seat))
            deck_wins[game.fixture.decks[seat]] += game.winner == seat
    matrix = {
        style: {other: _cell(points[style, other]) for other in STYLES if (style, other) in points}
        for style in STYLES
        if any(pair[0] == style for pair in points)
    }
    return {
        "games": len(games),
        "matrix": matrix,
        "wins": deck_wins,
        "draws": sum(game.winner is None for game in games),
        "endings": dict(Counter(sorted(game.reason for game in games))),
        "beats": sum(game.beats for game in games),
        "hashes": [game.hash for game in games],
    }
