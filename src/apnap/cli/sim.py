"""`apnap sim`."""

from pathlib import Path
from typing import Any

import click
from rich.table import Table

from apnap.agents.match import Match, play_matches
from apnap.agents.tally import Record, Tally
from apnap.api.build import COMPILED
from apnap.api.cards import Cards
from apnap.cli.common import (
    answers,
    card_data,
    load_decks,
    seat_options,
    seats_from,
    show_card_models,
    warn_if_interpreted,
    with_cards,
)
from apnap.cli.terminal import console, progress_bar, tell
from apnap.core.files import cause_of
from apnap.core.jobs import MAX_WORKERS
from apnap.core.verdict import Outcome, Verdict
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT

_DEFAULT_AGENT = "heuristic"
_MOST_GAMES = 1_000_000_000


def _render(verdict: Verdict) -> None:
    result = verdict.result
    table = Table("Deck", "Agent", box=None, pad_edge=False)
    for title in ("Wins", "Win rate", "95% interval"):
        table.add_column(title, justify="right")
    for seat, (low, high) in enumerate(result["intervals"]):
        rate = result["win_rates"][seat]
        table.add_row(
            result["decks"][seat],
            result["agents"][seat],
            f"{result['wins'][seat]:,}",
            "" if rate is None else f"{rate:.1%}",
            f"{low:.1%} to {high:.1%}",
        )
    screen = console()
    screen.print(table)
    screen.print(
        f"\nGames: {result['games']:,}   Draws: {result['draws']:,}   Errors: {result['errors']:,}"
        f"   Turns: {result['turns']:,}   CPU: {result['cpu_seconds']:.2f} s"
        f" ({'compiled' if result['compiled'] else 'interpreted'})",
        soft_wrap=True,
    )
    show_card_models(verdict)
    for failure in result["failures"]:
        replay = failure["replay"] or f"not saved: {failure['replay_error']}"
        tell(f"Game {failure['game']} raised {failure['error']} (replay: {replay})", "red")
    if result["failures"]:
        tell(f"\nThe first of them:\n{result['failures'][0]['trace']}", "dim")


@click.command(context_settings={"show_default": True})
@click.argument("paths", metavar="[DECK]...", nargs=-1)
@click.option(
    "--games", type=click.IntRange(1, _MOST_GAMES), metavar="N", default=100, help="How many."
)
@click.option("--seed", metavar="S", default=0, help="The same seed gives the same games.")
@seat_options(
    "The first deck's agent: heuristic, random, first, or your own as module:Class."
    f" [default: {_DEFAULT_AGENT}]",
    "The second deck's agent. Further decks have --p2 and so on.",
)
@click.option(
    "--jobs", type=click.IntRange(1, MAX_WORKERS), metavar="J", default=1, help="Worker processes."
)
@click.option("--mulligans/--no-mulligans", default=True, help="Or keep every opening hand.")
@click.option("--turn-limit", metavar="N", default=DEFAULT_TURN_LIMIT, help="Then it is a draw.")
@click.option(
    "--replays", metavar="DIR", default="apnap-replays", help="Where games that raise are saved."
)
@answers(_render)
@with_cards
def sim(
    paths: tuple[str, ...],
    games: int,
    seed: int,
    jobs: int,
    mulligans: bool,
    turn_limit: int,
    replays: str,
    cards: Cards,
    **seats: str | None,
) -> Verdict:
    """Play many games between agents. Each deal is played from both seats.

    A DECK is a .dck file or a starter deck's name. One deck plays itself.
    """
    decks = load_decks(paths, cards)
    agents = seats_from(seats, [_DEFAULT_AGENT] * len(decks))
    match = Match(decks, agents, seed, mulligans, turn_limit)
    limits = card_data(decks) | match.game(0).limits
    warn_if_interpreted()
    with progress_bar("Playing", games) as advance:
        [tally] = play_matches([match], games, jobs, progress=advance)
    result = _result(match, tally)
    result["failures"] = [_reported(match, failure, Path(replays)) for failure in tally.failures]
    reason = f"{tally.errors:,} of {games:,} games raised an error" if tally.errors else ""
    return Verdict(Outcome.SUPPORTED, reason, (), limits, result, failed=tally.errors > 0)


def _result(match: Match, tally: Tally) -> dict[str, Any]:
    rates = [tally.win_rate(side) for side in range(len(match.decks))]
    wins = [tally.wins(seat) for seat in range(len(match.decks))]
    return {
        "decks": [deck.name for deck in match.decks],
        "agents": list(match.agents),
        "seed": match.seed,
        "games": tally.games,
        "wins": wins,
        "draws": tally.draws,
        "errors": tally.errors,
        "win_rates": [rate.mean for rate in rates],
        "intervals": [list(rate.interval()) for rate in rates],
        "endings": dict(sorted(tally.endings.items())),
        "turns": tally.turns,
        "cpu_seconds": round(tally.cpu_seconds, 6),
        "compiled": COMPILED,
    }


def _reported(match: Match, failure: Record, folder: Path) -> dict[str, Any]:
    report = {"game": failure.number, "error": failure.ending, "trace": failure.trace}
    path = str(folder / f"seed-{match.seed}-game-{failure.number}.json")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        match.save_replay(failure, path)
    except Exception as error:  # The results of the other games must not be lost for it.
        return report | {"replay": None, "replay_error": cause_of(error)}
    return report | {"replay": path}
