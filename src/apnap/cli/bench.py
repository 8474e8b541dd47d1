"""`apnap bench`."""

from typing import Any

import click
from rich.table import Table

from apnap.agents import benchmark
from apnap.api.build import COMPILED
from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.cli.common import answers, load_decks, warn_if_interpreted, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core.errors import InvalidInput
from apnap.core.verdict import Outcome, Verdict

_MODES = {
    "playout": "Playout, journal off",
    "playout_with_journal": "Playout, journal on",
    "stepped": "Stepped from Python",
    "heuristic": "Heuristic against itself",
}
_UNITS = ("turns", "games", "choices")
_MOST_SECONDS = 3600


def _render(verdict: Verdict) -> None:
    result = verdict.result
    rates = Table("A CPU second", box=None, pad_edge=False)
    for unit in _UNITS:
        rates.add_column(unit.title(), justify="right")
    for mode, title in _MODES.items():
        figures = [result[mode].get(f"{unit}_per_second") for unit in _UNITS]
        rates.add_row(title, *[f"{figure:,.0f}" if figure else "" for figure in figures])
    costs = Table("Once", box=None, pad_edge=False)
    costs.add_column("Microseconds", justify="right")
    for name, cost in result["microseconds"].items():
        costs.add_row(name.replace("_", " ").capitalize(), f"{cost:,.2f}")
    build = "compiled" if result["compiled"] else "interpreted"
    screen = console()
    for part in (f"{' against '.join(result['decks'])}, {build}", "", rates, "", costs, ""):
        screen.print(part)
    search = result["search"]
    screen.print(
        f"{search['evaluations_per_second']:,.0f} evaluations a second, and"
        f" {search['states_per_second']:,.0f} states in a full search to depth {search['depth']}\n"
        f"{result['games']:,} games: {result['turns_per_game']} turns a game,"
        f" {result['spells_per_turn']} spells and {result['attacks_per_turn']} attacks a turn\n"
        f"Signature {result['signature']}"
    )


@click.command()
@click.argument("paths", metavar="[DECK]...", nargs=-1)
@click.option("--seconds", default=2.0, show_default=True, help="CPU time for each measure.")
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    default=100,
    show_default=True,
    help="How many games the signature covers.",
)
@answers(_render)
@with_cards
def bench(paths: tuple[str, ...], seconds: float, games: int, cards: Cards) -> Verdict:
    """Measure the engine's speed on one core, in CPU time, on random games.

    A DECK is a file, a link or a starter's name. One deck plays itself.
    """
    if not 0 <= seconds <= _MOST_SECONDS:
        raise InvalidInput(f"--seconds must be from 0 to {_MOST_SECONDS}, not {seconds}")
    decks = load_decks(paths, cards)
    limits = card_data(decks) | benchmark.new_game(decks, 0).limits
    warn_if_interpreted()
    result: dict[str, Any] = {"decks": [deck.name for deck in decks], "compiled": COMPILED}
    with progress_bar("Measuring", benchmark.PARTS) as advance:
        for part in benchmark.measure(decks, seconds, games):
            result |= part
            advance(1)
    return Verdict(Outcome.SUPPORTED, limits=limits, result=result)
