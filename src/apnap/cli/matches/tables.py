"""The results of `apnap sim`, in the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.table import Table

from apnap.cli.common import show_card_models, show_stop
from apnap.cli.terminal import console, tell
from apnap.core.verdict import Verdict

_MATRIX_COLUMN = 9  # characters, with its padding
_MATRIX_MARGIN = 4

Data = Mapping[str, Any]


def render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    for part in _parts(result, screen.width):
        screen.print(part)
        screen.print()
    screen.print(
        f"Games: {result['games']:,}   Draws: {result['draws']:,}   Errors: {result['errors']:,}"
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


def _table(names: list[str], figures: list[str]) -> Table:
    table = Table(box=None, pad_edge=False)
    for title in names:
        table.add_column(title, overflow="fold")
    for title in figures:
        table.add_column(title, justify="right", no_wrap=True)
    return table


def _rate(rate: float | None, interval: list[float]) -> tuple[str, str]:
    return "" if rate is None else f"{rate:.1%}", f"{interval[0]:.1%} to {interval[1]:.1%}"


def _showing(showing: Data) -> tuple[str, ...]:
    record = f"{showing['wins']}-{showing['losses']}-{showing['draws']}"
    return record, *_rate(showing["score"], showing["interval"])


def _sides(result: Data) -> Table:
    table = _table(["Deck", "Agent"], ["Wins", "Win rate", "95% interval"])
    columns = (result[key] for key in ("decks", "agents", "wins", "win_rates", "intervals"))
    for deck, agent, wins, rate, interval in zip(*columns, strict=True):
        table.add_row(deck, agent, f"{wins:,}", *_rate(rate, interval))
    return table


def _standings(result: Data) -> Table:
    title = "Agent" if result["entrants"] == "agents" else "Deck"
    table = _table(["", title], ["W-L-D", "Score", "95% interval", "Elo"])
    for place, index in enumerate(by_rating(result), 1):
        entrant = result["standings"][index]
        low, high = entrant["rating_interval"]
        rating = f"{round(entrant['rating']):+d} ± {(high - low) / 2:.0f}"
        table.add_row(str(place), entrant["name"], *_showing(entrant), rating)
    return table


def _scores(title: str, rows: Iterator[tuple[str, Data]]) -> Table:
    table = _table([title], ["W-L-D", "Score", "95% interval"])
    for name, showing in rows:
        table.add_row(name, *_showing(showing))
    return table


def _matrix(result: Data) -> Table:
    order = by_rating(result)
    table = _table([""], [str(place) for place in range(1, len(order) + 1)])
    for place, row in enumerate(order, 1):
        table.add_row(str(place), *(cell_text(result["matrix"][row][column]) for column in order))
    return table


def cell_text(cell: Data | None) -> str:
    if cell is None or cell["score"] is None:
        return ""
    low, high = cell["interval"]
    return f"{cell['score']:.0%}\n{100 * low:.0f}-{100 * high:.0f}"
