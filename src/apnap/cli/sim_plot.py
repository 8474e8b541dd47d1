"""A picture of a tournament: the matrix of scores, and the ratings beside it."""

import io
from math import nan
from pathlib import Path

from apnap.cli.sim_text import Data, by_rating, cell_text
from apnap.cli.terminal import printable
from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.files import write_bytes

with extra("plot"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

_KINDS = ("png", "svg", "pdf")
_MOST_LABELLED = 16  # entrants whose cells have room for figures
_LONGEST_NAME = 44
_INK = "#24527a"


def kind_of(path: str) -> str:
    kind = Path(path).suffix[1:].lower()
    if kind not in _KINDS:
        raise InvalidInput(f"{path}: a plot's name must end in .png, .svg or .pdf")
    return kind


def write_plot(path: str, result: Data) -> None:
    order = by_rating(result)
    is_square = result["form"] == "round_robin" and len(order) > 2
    row_inches = 0.62 if is_square and len(order) <= _MOST_LABELLED else 0.24
    height = row_inches * len(order)
    left = height + 0.6 if is_square else 3.5
    with rc_context({"text.parse_math": False, "text.usetex": False, "font.size": 9}):
        figure = Figure(figsize=(left + 6.5, height + 1.4), layout="constrained")
        scores, ratings = figure.subplots(1, 2, sharey=True, width_ratios=[left, 3.5])
        (_draw_matrix if is_square else _draw_scores)(scores, result, order)
        entrants = [result["standings"][index] for index in order]
        _draw_intervals(ratings, [(e["rating"], *e["rating_interval"]) for e in entrants], 0)
        ratings.set_title("Rating (Elo)")
        ratings.tick_params(left=False)
        names = [f"{_short(entrant['name'])}  {place}" for place, entrant in enumerate(entrants, 1)]
        scores.set_yticks(range(len(order)), names)
        scores.set_ylim(len(order) - 0.5, -0.5)
        figure.supxlabel(f"{result['games']:,} games in pairs, with 95% intervals", fontsize=9)
        figure.savefig(picture := io.BytesIO(), format=kind_of(path), dpi=150 if left < 20 else 72)
    write_bytes(path, picture.getvalue())


def _short(name: str) -> str:
    text = printable(name).replace("\n", " ")
    half = _LONGEST_NAME // 2
    return text if len(text) <= _LONGEST_NAME else f"{text[:half]}…{text[-half:]}"


def _score(showing: Data | None) -> float:
    return nan if showing is None or showing["score"] is None else float(showing["score"])


def _draw_matrix(axes: Axes, result: Data, order: list[int]) -> None:
    cells = [[result["matrix"][row][column] for column in order] for row in order]
    scores = [[_score(cell) for cell in row] for row in cells]
    image = axes.imshow(scores, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    axes.set_facecolor("0.85")
    axes.set_title("Score of the row against the column")
    axes.set_xticks(range(len(order)), [str(place + 1) for place in range(len(order))])
    if len(order) > _MOST_LABELLED:
        axes.tick_params("x", labelrotation=90)
        axes.figure.colorbar(image, format=PercentFormatter(1), fraction=0.03, aspect=40, pad=0.01)
        return
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            score, _, interval = cell_text(cell).partition("\n")
            colour = "white" if abs(scores[y][x] - 0.5) > 0.3 else "black"
            axes.text(x, y + 0.02, score, ha="center", va="bottom", color=colour, size=10)
            axes.text(x, y + 0.06, interval, ha="center", va="top", color=colour, size=7)


def _draw_scores(axes: Axes, result: Data, order: list[int]) -> None:
    """Against a field, an opponent's row has the first entrant's score against that one."""
    showings = [result["standings"][index] for index in order]
    title = "Score"
    if result["form"] == "field":
        showings = [result["matrix"][0][index] or result["standings"][0] for index in order]
        title = f"Score of {_short(result['standings'][0]['name'])}\nagainst each, and all"
    _draw_intervals(axes, [(_score(each), *each["interval"]) for each in showings], 0.5)
    axes.set_xlim(-0.02, 1.02)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title(title)


def _draw_intervals(axes: Axes, rows: list[tuple[float, ...]], even: float) -> None:
    values, lows, highs = zip(*rows, strict=True)
    axes.axvline(even, color="0.6", linewidth=0.8)
    axes.hlines(range(len(rows)), lows, highs, color=_INK)
    axes.plot(values, range(len(rows)), "o", color=_INK, markersize=5)
    axes.grid(color="0.92")
    axes.set_axisbelow(True)
    axes.spines[["top", "right", "left"]].set_visible(False)
