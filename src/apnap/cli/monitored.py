"""What `apnap fuzz` and `apnap verify` share."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from apnap.cli.terminal import console
from apnap.core.jobs import MAX_WORKERS

_OPTIONS = (
    click.argument("targets", metavar="[CARDS.json | FOLDER | DECK | SET]...", nargs=-1),
    click.option("--card", "names", metavar="NAME", multiple=True, help="May be repeated."),
    click.option("--seed", type=int, default=0, show_default=True),
    click.option(
        "--replays",
        metavar="DIR",
        default="apnap-replays",
        show_default=True,
        help="Where games that fail are saved, shrunk to the plays that matter.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, MAX_WORKERS),
        help="Worker processes. [default: one a core]",
    ),
)


def monitored_games(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def show_failures(failures: list[dict[str, Any]], key: str) -> None:
    """Those that have a replay, and how many there are of each kind."""
    screen = console()
    for each in failures:
        if each["replay"]:
            screen.print(f"{key} {each[key]}: {each['detail']}", style="red", soft_wrap=True)
            where = f"  turn {each['turn']}, after {each['plays']} plays: {each['replay']}"
            screen.print(where, soft_wrap=True)
    for fault, count in Counter(each["fault"] for each in failures).most_common():
        screen.print(f"{count:,} x {fault}", soft_wrap=True)
