"""The options that `sim` and `selfplay` share."""

from collections.abc import Callable
from typing import Any

import click

from apnap.core.jobs import MAX_WORKERS
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT

MOST_GAMES = 1_000_000_000

_OPTIONS = [
    click.option("--seed", metavar="S", default=0, help="The same seed gives the same games."),
    click.option("--mulligans/--no-mulligans", default=True, help="Or keep every opening hand."),
    click.option(
        "--turn-limit", metavar="N", default=DEFAULT_TURN_LIMIT, help="A game stops after it."
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, MAX_WORKERS),
        metavar="J",
        default=1,
        help="Worker processes on this machine.",
    ),
    click.option(
        "--ray", metavar="ADDRESS", help="Play on a Ray cluster instead: auto, or HOST:PORT."
    ),
]


def playing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
