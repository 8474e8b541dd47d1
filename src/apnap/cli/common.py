"""What the commands share: the card pool's options, and answering with a verdict.

    @click.command()
    @answers(render)                # adds --json; without it, `render(verdict)` prints
    @with_cards                     # adds --forge and --cards, and passes `cards`
    def name(cards: Cards) -> Verdict: ...

A command reports a failure by raising `apnap.Error`, which `main` turns into a verdict.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from apnap.cli.terminal import tell
from apnap.core.errors import InvalidInput
from apnap.core.verdict import Verdict

if TYPE_CHECKING:
    from apnap.api.cards import Cards
    from apnap.api.deck import Deck

Command = Callable[..., Verdict]

_JSON = "apnap.json"


def answers(render: Callable[[Verdict], None]) -> Callable[[Command], Callable[..., None]]:
    """Print the verdict that a command returns, and exit with its status."""

    def decorate(command: Command) -> Callable[..., None]:
        @click.option("--json", "as_json", is_flag=True, help="Print one verdict, as JSON.")
        @functools.wraps(command)
        def run(as_json: bool, **arguments: Any) -> None:
            context = click.get_current_context()
            context.meta[_JSON] = as_json
            verdict = command(**arguments)
            if as_json:
                click.echo(verdict.to_json())
            else:
                render(verdict)
            context.exit(verdict.exit_status)

        return run

    return decorate


def wants_json() -> bool:
    """Whether standard output is kept for the verdict of the running command."""
    return bool(click.get_current_context().meta.get(_JSON))


def with_cards(command: Command) -> Command:
    """Load the pool that the options name, and pass it as `cards`."""

    @click.option(
        "--forge",
        metavar="DIR",
        help="Forge's res folder. [default: APNAP_FORGE, else the fetched cards, else the starter"
        " pool]",
    )
    @click.option(
        "--cards",
        "card_files",
        metavar="PATH",
        multiple=True,
        help="Your own cards: a file of card JSON, or a folder of them. May be repeated.",
    )
    @functools.wraps(command)
    def run(forge: str | None, card_files: tuple[str, ...], **arguments: Any) -> Verdict:
        from apnap.api.cards import Cards

        return command(cards=Cards.load(forge, card_files), **arguments)

    return run


def seat_options(*helps: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """--p0, --p1 and so on. Only those with a help text are listed."""
    from apnap.engine.state.settings import MOST_PLAYERS

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for seat in reversed(range(MOST_PLAYERS)):
            text = helps[seat] if seat < len(helps) else None
            option = click.option(f"--p{seat}", metavar="AGENT", help=text, hidden=not text)
            command = option(command)
        return command

    return decorate


def seats_from(named: Mapping[str, str | None], defaults: Sequence[str]) -> list[str]:
    """Who plays each seat, given the values of `seat_options`."""
    seats = list(defaults)
    for option, name in named.items():
        if name is not None:
            if int(option[1:]) >= len(seats):
                raise InvalidInput(f"--{option} names no seat: the last is --p{len(seats) - 1}")
            seats[int(option[1:])] = name
    return seats


def load_decks(paths: Sequence[str], cards: Cards) -> list[Deck]:
    """A deck for each seat. One deck plays itself, and none means the first two starter decks."""
    from apnap.api.starter import deck_names
    from apnap.decks.finding import find_each

    decks = find_each(paths or deck_names()[:2], cards)
    return decks * 2 if len(decks) == 1 else decks


def show_card_models(verdict: Verdict) -> None:
    """Say where the model of a card in use departs from paper."""
    for name, departures in verdict.limits.get("card_models", {}).items():
        tell(f"{name}: {' '.join(departures)}", "dim")


def show_stop(verdict: Verdict) -> None:
    """Say so if the results are of only a part of the work."""
    if note := verdict.limits.get("stopped"):
        tell(f"apnap: {note}", "yellow")


def warn_if_interpreted() -> None:
    from apnap.api.build import COMPILED

    if not COMPILED:
        tell("apnap: the engine is interpreted, and far slower than when compiled", "dim")
