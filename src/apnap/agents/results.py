"""Tallies and standings as the plain data of a verdict, and as the rows of a CSV file."""

from collections.abc import Mapping, Sequence
from typing import Any

from apnap.agents.match import Match
from apnap.agents.tally import Tally
from apnap.agents.tournament import Showing, Tournament
from apnap.api.build import COMPILED
from apnap.core.ratings import Rating
from apnap.core.stats import Rate

Result = dict[str, Any]


def of_table(match: Match, tally: Tally) -> Result:
    """A free-for-all."""
    sides = range(len(match.decks))
    wins = [tally.wins(side) for side in sides]
    return _totals(match, [tally], wins) | _win_rates([tally.win_rate(side) for side in sides])


def of_decks(entry: Match, tournament: Tournament, tallies: Sequence[Tally]) -> Result:
    rates = [Rate() for _ in entry.decks]
    for meeting, tally in zip(tournament.meetings, tallies, strict=True):
        for side, deck in enumerate(meeting):
            rates[deck] += tally.win_rate(side)
    tables = _tables(tournament, tallies)
    wins = [row["wins"] for row in tables["standings"]]
    return _totals(entry, tallies, wins) | _win_rates(rates) | tables


def of_agents(entry: Match, tournament: Tournament, tallies: Sequence[Tally]) -> Result:
    """A deck is on both sides of its matches, so it wins each game that has a winner."""
    wins = [0] * len(entry.decks)
    for index, tally in enumerate(tallies):
        wins[index % len(wins)] += tally.wins(0) + tally.wins(1)
    return _totals(entry, tallies, wins) | _tables(tournament, tallies)


def _totals(entry: Match, tallies: Sequence[Tally], wins: list[int]) -> Result:
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return {
        "decks": [deck.name for deck in entry.decks],
        "agents": list(entry.agents),
        "seed": entry.seed,
        "games": total.games,
        "wins": wins,
        "draws": total.draws,
        "errors": total.errors,
        "endings": dict(sorted(total.endings.items())),
        "turns": total.turns,
        "cpu_seconds": round(total.cpu_seconds, 6),
        "compiled": COMPILED,
    }


def _win_rates(rates: list[Rate]) -> Result:
    return {
        "win_rates": [rate.mean for rate in rates],
        "intervals": [list(rate.interval()) for rate in rates],
    }


def _tables(tournament: Tournament, tallies: Sequence[Tally]) -> Result:
    standings = tournament.standings(tallies)
    places, against = range(len(tournament.entrants)), standings.against
    return {
        "standings": [
            {"name": name, **_showing(standings.overall[a]), **_rating(standings.ratings[a])}
            for a, name in enumerate(tournament.entrants)
        ],
        "matrix": [
            [_showing(against[a, b]) if (a, b) in against else None for b in places] for a in places
        ],
        "matches": [
            _match(match, tally) for match, tally in zip(tournament.matches, tallies, strict=True)
        ],
    }


def _showing(showing: Showing) -> Result:
    return {
        "games": showing.score.games + showing.errors,
        "wins": showing.wins,
        "draws": showing.draws,
        "losses": showing.losses,
        "errors": showing.errors,
        "score": showing.score.mean,
        "interval": list(showing.score.interval()),
    }


def _rating(rating: Rating) -> Result:
    elo, low, high = (round(value, 1) + 0.0 for value in (rating.elo, *rating.interval()))
    return {"rating": elo, "rating_interval": [low, high]}


def _match(match: Match, tally: Tally) -> Result:
    showing = Showing()
    showing.add(tally, 0)
    decks = [deck.name for deck in match.decks]
    return {"decks": decks, "agents": list(match.agents), "seed": match.seed} | _showing(showing)


def csv_rows(result: Mapping[str, Any]) -> list[dict[str, object]]:
    """Each entrant's total, which has no opponent, and then each cell of the matrix."""
    standings = result["standings"]
    rows = [_csv_row(entrant["name"], "", entrant) for entrant in standings]
    for entrant, cells in zip(standings, result["matrix"], strict=True):
        for opponent, cell in zip(standings, cells, strict=True):
            if cell is not None:
                rows.append(_csv_row(entrant["name"], opponent["name"], cell))
    return rows


def _csv_row(name: str, opponent: str, showing: Result) -> dict[str, object]:
    row: dict[str, object] = {"name": name, "opponent": opponent}
    row |= {key: showing[key] for key in ("games", "wins", "draws", "losses", "errors")}
    for key, interval in (("score", "interval"), ("rating", "rating_interval")):
        values = showing.get(key), *showing.get(interval, (None, None))
        for suffix, value in zip(("", "_low", "_high"), values, strict=True):
            row[key + suffix] = None if value is None else round(value, 4)
    return row
