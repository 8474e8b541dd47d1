"""The results of `apnap sim`, in the terminal."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from rich.table import Table

from apnap.cli.notes import show_card_models, show_raised, show_stop
from apnap.cli.terminal import console, figures_table, percentages, say, tell
from apnap.core.verdict import Verdict

_MATRIX_COLUMN = 9  # characters, with its padding
_MATRIX_MARGIN = 4
_LOSSES_SHOWN = 4

Data = Mapping[str, Any]


def render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    for part in _parts(result, screen.width):
        screen.print(part)
        screen.print()
    say(
        f"Games: {result['games']:,}   Draws: {result['draws']:,}   Errors: {result['errors']:,}"
        f"   Turns: {result['turns']:,}   CPU: {result['cpu_seconds']:.2f} s"
        f" ({'compiled' if result['compiled'] else 'interpreted'})"
    )
    for each in result["losses"][:_LOSSES_SHOWN]:
        review = f"apnap review {shlex.quote(each['replay'])} --seat {each['seat']}"
        say(f"A loss of {each['agent']} with {each['deck']}: {review}")
    show_card_models(verdict)
    show_raised(result["failures"])
    for problem in result["not_written"]:
        tell(problem, "red")
    show_stop(verdict)


def by_rating(result: Data) -> list[int]:
    """The entrants, best first."""
    standings = result["standings"]
    return sorted(range(len(standings)), key=lambda entrant: -standings[entrant]["rating"])


def _parts(result: Data, width: int) -> Iterator[Table | str]:
    if result["form"] in ("match", "free_for_all"):
        yield _sides(result)
        return
    names = [entrant["name"] for entrant in result["standings"]]
    yield _standings(result)
    if len(names) == 2:
        if len(result["matches"]) > 1:
            yield _scores(f"{names[0]}, on", zip(result["decks"], result["matches"], strict=True))
    elif result["form"] == "field":
        yield _scores(f"{names[0]}, against", zip(names[1:], result["matrix"][0][1:], strict=True))
    elif _MATRIX_MARGIN + _MATRIX_COLUMN * len(names) <= width:
        yield "Each row's score against each column, with its 95% interval:"
        yield _matrix(result)
    else:
        yield "The matrix is too wide for this screen: use --csv, --plot or --json."


def _rate(rate: float | None, interval: list[float]) -> tuple[str, str]:
    return "" if rate is None else f"{rate:.1%}", percentages(interval)


def _showing(showing: Data) -> tuple[str, ...]:
    record = f"{showing['wins']}-{showing['losses']}-{showing['draws']}"
    return record, *_rate(showing["score"], showing["interval"])


def _sides(result: Data) -> Table:
    table = figures_table(["Deck", "Agent"], "Wins", "Win rate", "95% interval")
    columns = (result[key] for key in ("decks", "agents", "wins", "win_rates", "intervals"))
    for deck, agent, wins, rate, interval in zip(*columns, strict=True):
        table.add_row(deck, agent, f"{wins:,}", *_rate(rate, interval))
    return table


def _standings(result: Data) -> Table:
    title = "Agent" if result["entrants"] == "agents" else "Deck"
    table = figures_table(["", title], "W-L-D", "Score", "95% interval", "Elo")
    for place, index in enumerate(by_rating(result), 1):
        entrant = result["standings"][index]
        low, high = entrant["rating_interval"]
        rating = f"{round(entrant['rating']):+d} ± {(high - low) / 2:.0f}"
        table.add_row(str(place), entrant["name"], *_showing(entrant), rating)
    return table


def _scores(title: str, rows: Iterator[tuple[str, Data]]) -> Table:
    table = figures_table(title, "W-L-D", "Score", "95% interval")
    for name, showing in rows:
        table.add_row(name, *_showing(showing))
    return table


def _matrix(result: Data) -> Table:
    order = by_rating(result)
    table = figures_table("", *map(str, range(1, len(order) + 1)))
    for place, row in enumerate(order, 1):
        table.add_row(str(place), *(cell_text(result["matrix"][row][column]) for column in order))
    return table


def cell_text(cell: Data | None) -> str:
    if cell is None or cell["score"] is None:
        return ""
    low, high = cell["interval"]
    return f"{cell['score']:.0%}\n{100 * low:.0f}-{100 * high:.0f}"
