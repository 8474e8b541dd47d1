"""Who meets whom in a tournament of decks or of agents, and how they stand after it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Self

from apnap.agents.match import Match, derived_seed
from apnap.agents.tally import Tally
from apnap.core.errors import InvalidInput
from apnap.core.ratings import Rating, ratings
from apnap.core.stats import Rate

MOST_ENTRANTS = 200
MOST_MATCHES = 20_000


@dataclass
class Showing:
    """How an entrant did, against one opponent or all. In `score` a draw is half a win."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    errors: int = 0
    score: Rate = field(default_factory=Rate)

    def add(self, tally: Tally, side: int) -> None:
        self.wins += tally.wins(side)
        self.draws += tally.draws
        self.losses += tally.wins(1 - side)
        self.errors += tally.errors
        self.score += tally.score(side)


@dataclass(frozen=True)
class Standings:
    """By entrant. `against[a, b]` is there both ways round for those that met."""

    overall: list[Showing]
    against: dict[tuple[int, int], Showing]
    ratings: list[Rating]


@dataclass(frozen=True)
class Tournament:
    """Matches of two sides. `meetings` has the entrants that are the sides of each.

    With `is_field` the first entrant meets each of the others, and otherwise all meet all.
    """

    entrants: list[str]
    matches: list[Match]
    meetings: list[tuple[int, int]]

    @classmethod
    def of_decks(cls, entry: Match, is_field: bool) -> Self:
        """Each side of `entry` is an entrant."""
        decks, agents = entry.decks, entry.agents
        meetings = _meetings(len(decks), is_field)
        matches = [
            replace(entry, decks=[decks[a], decks[b]], agents=[agents[a], agents[b]])
            for a, b in meetings
        ]
        names = [deck.name for deck in decks]
        if len(set(agents)) > 1:
            names = [f"{name} ({agent})" for name, agent in zip(names, agents, strict=True)]
        return cls(_told_apart(names), _reseeded(matches), meetings)

    @classmethod
    def of_agents(cls, entry: Match, is_field: bool) -> Self:
        """Each agent of `entry` is an entrant. Two meet in a mirror match on each of its decks."""
        agents = entry.agents
        pairs = _meetings(len(agents), is_field)
        if (count := len(pairs) * len(entry.decks)) > MOST_MATCHES:
            raise InvalidInput(f"a tournament has at most {MOST_MATCHES:,} matches, not {count:,}")
        matches = [
            replace(entry, decks=[deck, deck], agents=[agents[a], agents[b]])
            for a, b in pairs
            for deck in entry.decks
        ]
        meetings = [pair for pair in pairs for _ in entry.decks]
        return cls(_told_apart(agents), _reseeded(matches), meetings)

    def standings(self, tallies: Sequence[Tally]) -> Standings:
        overall = [Showing() for _ in self.entrants]
        against: dict[tuple[int, int], Showing] = defaultdict(Showing)
        for (first, second), tally in zip(self.meetings, tallies, strict=True):
            for side, pair in enumerate([(first, second), (second, first)]):
                against[pair].add(tally, side)
                overall[pair[0]].add(tally, side)
        scores = {pair: against[pair].score for pair in self.meetings}
        return Standings(overall, dict(against), ratings(len(overall), scores))


def _meetings(entrants: int, is_field: bool) -> list[tuple[int, int]]:
    if entrants > MOST_ENTRANTS:
        raise InvalidInput(f"a tournament has at most {MOST_ENTRANTS} entrants, not {entrants:,}")
    return [pair for pair in combinations(range(entrants), 2) if pair[0] == 0 or not is_field]


def _reseeded(matches: list[Match]) -> list[Match]:
    """Matches that shared their luck would make the totals look surer than they are."""
    if len(matches) == 1:
        return matches
    return [replace(m, seed=derived_seed(m.seed, -1 - index)) for index, m in enumerate(matches)]


def _told_apart(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    return [
        name if counts[name] == 1 else f"{name} #{number}" for number, name in enumerate(names, 1)
    ]
