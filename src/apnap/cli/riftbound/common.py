"""What the Riftbound commands share: card options, and errors that name the right edition."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import click

from apnap.cli.common import Command, answers
from apnap.cli.terminal import console, tell
from apnap.core.errors import Error, InvalidInput
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import HOW_TO_GET_CARDS, Library
from apnap.riftbound.edition import verdict_for
from apnap.riftbound.examples import position_text
from apnap.riftbound.scripts.positions import Script

_FAILED = "apnap.riftbound.failed"


def cited(rules: Sequence[str]) -> str:
    return f" ({', '.join(rules)})" if rules else ""


def say(text: str = "", style: str = "") -> None:
    console().print(text, style=style, soft_wrap=True)


def riftbound_answers(
    render: Callable[[Verdict], None],
) -> Callable[[Command], Callable[..., None]]:
    def show(verdict: Verdict) -> None:
        if click.get_current_context().meta.get(_FAILED):
            outcome = verdict.outcome.replace("_", " ")
            tell(f"apnap: {outcome}: {verdict.reason}{cited(verdict.rules)}", "red")
        else:
            render(verdict)

    def decorate(command: Command) -> Callable[..., None]:
        @functools.wraps(command)
        def run(**arguments: Any) -> Verdict:
            try:
                return command(**arguments)
            except Error as error:
                click.get_current_context().meta[_FAILED] = True
                return verdict_for(error)

        return answers(show)(run)

    return decorate


def with_library(command: Command) -> Command:
    """Load the cards that the options name, and pass them as `library`."""

    @click.option("--cards", metavar="FILE", help="The card file. [default: in APNAP_RIFTBOUND]")
    @click.option("--errata", metavar="FILE", help="The errata. [default: beside the card file]")
    @click.option(
        "--pack", "packs", metavar="FILE", multiple=True, help="Your own pack. May be repeated."
    )
    @functools.wraps(command)
    def run(
        cards: str | None, errata: str | None, packs: tuple[str, ...], **arguments: Any
    ) -> Verdict:
        return command(library=Library.load(cards, errata, packs), **arguments)

    return run


def require_cards(library: Library) -> None:
    if not library.has_printed_cards:
        raise InvalidInput(f"there are no printed cards: {HOW_TO_GET_CARDS}")


def load_script(name: str, library: Library) -> Script:
    return Script.parse(position_text(name), name, library)


def show_assumptions(verdict: Verdict) -> None:
    for name, words in (
        ("assumed_idle", "Not modelled, and taken to do nothing from where they are"),
        ("treated_as_blank", "Treated as having no text"),
        ("bans_matching_no_card", "Banned names that match no card"),
    ):
        if cards := verdict.limits.get(name):
            say(f"{words}: {'; '.join(cards)}", "yellow")
