"""The options that several commands have. Each means the same wherever it is."""

import math
from collections.abc import Callable
from typing import Any

import click
from click import IntRange

from apnap.cli.interface.declaring import argument, option

_AGENTS = "heuristic, random, first, mcts, alphabeta or module:Class"
_SEATS = 8


def _shared(usage: str, meaning: str, **usual: Any) -> Callable[..., click.Option]:
    """A command may add a sentence to the meaning, and have a default and limits of its own."""

    def declare(detail: str = "", **own: Any) -> click.Option:
        return option(usage, f"{meaning} {detail}".strip(), **usual | own)

    return declare


def _or_one_a_core(_: click.Context, __: click.Parameter, jobs: int | None) -> int:
    from apnap.core.jobs import usable_cores

    return jobs or usable_cores()


def _unless_a_dash(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    return None if path == "-" else path


def _finite(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not math.isfinite(seconds):
        raise click.UsageError(f"--seconds must be a finite number, not {seconds}")
    return seconds


agent = _shared("--agent AGENT", f"Who plays: {_AGENTS}.")
ban = _shared("--ban NAME", "A card to replace.")
card = _shared("--card NAME", "A card to ask about.", name="names", multiple=True)
card_files = _shared("--cards FILE", "A file of cards.", name="card_files")
card_set = _shared("--set CODE", "Only the cards of this set.", otherwise="any")
colors = _shared("--colors WUBRG", "The colours, such as WU.", otherwise="any")
edition = _shared("--edition FILE", "Your copy of the rules, as text.")
form = _shared(
    "--to FORM",
    "The form to write: forge, json, text, arena, mtgo, moxfield, archidekt, csv, cockatrice, dec,"
    " or a suffix.",
    name="form",
)
game_format = _shared("--format NAME", "The format whose list applies.", name="format_")
games = _shared("--games N", "How many games to play.")
limit = _shared("--limit N", "The most to list, or 0 for all.", type=IntRange(0))
nodes = _shared("--nodes N", "The budget of the search, in choices.")
opponents = _shared(
    "--opponent DECK", "An opponent's deck, or a folder of them.", name="opponents", multiple=True
)
output = _shared(
    "-o --output PATH", "Where to write.", otherwise="standard output", callback=_unless_a_dash
)
replays = _shared("--replays DIR", "The folder to save replays in.")
save = _shared("--save FILE", "A file to save the work in, and open again.")
seconds = _shared("--seconds N", "The time to spend.", callback=_finite)
seed = _shared("--seed S", "The same seed gives the same result.", type=int, default=0)
state = _shared("--state FILE", "The position to start from.", otherwise="a new game")

DECK = argument("DECK", "given")
DECKS = argument("[DECK]...", "given")
CARDS = (
    option(
        "--forge DIR",
        "Forge's res folder.",
        otherwise="APNAP_FORGE, else the fetched cards, else the starter pool",
    ),
    card_files("Your own, as card JSON, or a folder of them.", multiple=True),
)
CATALOG = option(
    "--catalog URL_OR_PATH",
    "An SQLite file or a postgresql:// URL.",
    envvar="APNAP_CATALOG",
    otherwise="APNAP_CATALOG, else a file in your data folder",
)
FIRST = option("--first N", "The first game's number.", type=IntRange(0, 10**18), default=0)
JOBS = option(
    "--jobs J",
    "Worker processes on this machine.",
    type=IntRange(1, 1024),
    envvar="APNAP_JOBS",
    callback=_or_one_a_core,
    otherwise="APNAP_JOBS, else one a core",
)
LISTS = (
    option(
        "--lists auto|catalog|forge",
        "Where formats' lists come from. auto is the catalog if there is one, else Forge.",
        default="auto",
    ),
    CATALOG,
)
MODEL = option(
    "--model PROVIDER:NAME", "A language model to read properties.", otherwise="the grammar"
)
NO_MULLIGANS = option("--no-mulligans", "Keep every opening hand.")
RAY = option("--ray ADDRESS", "Play on a Ray cluster instead: auto, or HOST:PORT.")
TURN_LIMIT = option("--turn-limit N", "A game is drawn after this turn.", type=int, default=500)


def seats(detail: str, *otherwise: str, count: int = _SEATS, **more: Any) -> list[click.Option]:
    """--p0, --p1 and so on, with the defaults of the two that are listed."""
    texts = (
        f"Who plays the first side. {detail}",
        "Who plays the second side." + " Further ones have --p2 and so on." * (count > 2),
    )
    return [
        option(f"--p{seat} AGENT", texts[seat], otherwise=otherwise[seat], **more)
        if seat < len(texts)
        else option(f"--p{seat} AGENT", "Who plays that side.", hidden=True)
        for seat in range(count)
    ]
