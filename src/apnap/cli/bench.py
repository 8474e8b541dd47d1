"""`apnap bench`."""

from typing import Any

from apnap.agents import benchmark
from apnap.api.build import COMPILED
from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.cli.arguments import load_decks
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import console, figures_table
from apnap.core.verdict import Outcome, Verdict

_MODES = {
    "playout": "Playout, journal off",
    "playout_with_journal": "Playout, journal on",
    "stepped": "Stepped from Python",
    "heuristic": "Heuristic against itself",
}
_UNITS = ("turns", "games", "choices")


def render(verdict: Verdict) -> None:
    result = verdict.result
    rates = figures_table("A CPU second", *map(str.title, _UNITS))
    for mode, title in _MODES.items():
        figures = [result[mode].get(f"{unit}_per_second") for unit in _UNITS]
        rates.add_row(title, *[f"{figure:,.0f}" if figure else "" for figure in figures])
    costs = figures_table("Once", "Microseconds")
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


def run(given: tuple[str, ...], seconds: float, games: int, cards: Cards) -> Verdict:
    decks = load_decks(given, cards)
    limits = card_data(decks) | benchmark.new_game(decks, 0).limits
    warn_if_interpreted()
    result: dict[str, Any] = {"decks": [deck.name for deck in decks], "compiled": COMPILED}
    with progress_bar("Measuring", benchmark.PARTS) as advance:
        for part in benchmark.measure(decks, seconds, games):
            result |= part
            advance(1)
    return Verdict(Outcome.SUPPORTED, limits=limits, result=result)
