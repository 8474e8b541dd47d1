"""`apnap cards coverage`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console, figures_table, progress_bar
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.verdict import Verdict

if TYPE_CHECKING:
    from apnap.api.cards import Cards


def _render(verdict: Verdict) -> None:
    from apnap.api.coverage import share_supported

    result, screen = verdict.result, console()
    options = click.get_current_context().params
    if result["groups"]:
        groups = figures_table("Deck or set", "Supported", "Cards", "Share")
        for group in result["groups"]:
            groups.add_row(
                group["name"], str(group["supported"]), str(group["total"]), share_supported(group)
            )
        screen.print(groups, "")
    if options["decks"] and result["unsupported"]:
        for name, pieces in result["unsupported"].items():
            screen.print(f"{name}: {'; '.join(pieces)}", soft_wrap=True)
        screen.print()
    if shown := result["missing"][: options["top"]]:
        ranking = figures_table("Missing piece", "Unlocks", "Needed by")
        ranking.add_column("Example")
        for row in shown:
            ranking.add_row(
                row["piece"], str(row["unlocks"]), str(row["needed_by"]), row["example"]
            )
        screen.print(ranking, "")
    screen.print(verdict.reason, style="bold")


@click.command()
@click.argument("decks", metavar="[DECK]...", nargs=-1)
@click.option("--set", "codes", metavar="CODE", multiple=True, help="A set. May be repeated.")
@click.option("--by-set", is_flag=True, help="Total every set.")
@click.option("--sideboards", is_flag=True, help="Count the decks' sideboards too.")
@click.option(
    "--top",
    type=click.IntRange(min=0),
    default=20,
    show_default=True,
    help="How many missing pieces to print. --json has them all.",
)
@click.option(
    "--jobs", type=click.IntRange(1, MAX_WORKERS), help="Worker processes. [default: one a core]"
)
@answers(_render)
@with_cards
def coverage(
    cards: Cards,
    decks: tuple[str, ...],
    codes: tuple[str, ...],
    by_set: bool,
    sideboards: bool,
    jobs: int | None,
    **_: int,
) -> Verdict:
    """Count the supported cards of the whole pool, of some sets or of some decks.

    A card counts once, however many copies a deck has. The missing pieces are
    ranked by the cards that lack nothing else.
    """
    from apnap.api.coverage import coverage_verdict, set_groups, subjects
    from apnap.decks.finding import find_decks

    groups: list[tuple[str, set[str]]] = []
    for deck in (deck for given in decks for deck in find_decks(given, cards)):
        cards = cards.joined(deck.cards)
        groups.append(
            (deck.name, {*deck.main, *deck.commanders, *(deck.sideboard if sideboards else ())})
        )
    if codes or by_set:
        groups += set_groups(cards, () if by_set else codes)
    names = subjects(cards, () if by_set else groups)
    with progress_bar("Reading cards", len(names)) as advance:
        return coverage_verdict(cards, names, groups, jobs or usable_cores(), advance)
