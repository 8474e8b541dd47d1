"""`apnap cards coverage`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.verdict import Outcome, Verdict

if TYPE_CHECKING:
    from apnap.api.cards import Cards

_NO_SCRIPT = "no card script"


def _share(counts: Mapping[str, Any]) -> str:
    return f"{counts['supported'] / counts['total']:.1%}" if counts["total"] else "-"


def _render(verdict: Verdict) -> None:
    from rich.table import Column, Table

    def table(first: str, *figures: str) -> Table:
        columns = [Column(title, justify="right") for title in figures]
        return Table(Column(first, overflow="fold"), *columns, box=None, pad_edge=False)

    result, screen = verdict.result, console()
    options = click.get_current_context().params
    if result["groups"]:
        groups = table("Deck or set", "Supported", "Cards", "Share")
        for group in result["groups"]:
            groups.add_row(
                group["name"], str(group["supported"]), str(group["total"]), _share(group)
            )
        screen.print(groups, "")
    if options["decks"] and result["unsupported"]:
        for name, pieces in result["unsupported"].items():
            screen.print(f"{name}: {'; '.join(pieces)}", soft_wrap=True)
        screen.print()
    if shown := result["missing"][: options["top"]]:
        ranking = table("Missing piece", "Unlocks", "Needed by")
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
    from apnap.api.coverage import editions_named, ranked_pieces, unsupported_among
    from apnap.decks.finding import find_decks

    groups: list[tuple[str, set[str]]] = []
    for deck in (deck for given in decks for deck in find_decks(given, cards)):
        cards = cards.joined(deck.cards)
        groups.append(
            (deck.name, {*deck.main, *deck.commanders, *(deck.sideboard if sideboards else ())})
        )
    for edition in editions_named(cards, () if by_set else codes) if codes or by_set else ():
        listed = {cards.find(each.name) or each.name for each in edition.cards}
        groups.append((f"{edition.code} {edition.name}", listed))

    is_whole_pool = by_set or not groups
    names = cards.names() if is_whole_pool else sorted(set().union(*(each for _, each in groups)))
    absent = {name for _, each in groups for name in each if name not in cards}
    with progress_bar("Reading cards", len(names)) as advance:
        present = [name for name in names if name not in absent]
        unsupported = unsupported_among(cards, present, jobs or usable_cores(), advance)
    unsupported |= {name: [_NO_SCRIPT] for name in names if name in absent}

    lacking = absent | unsupported.keys()
    result = {
        "total": len(names),
        "supported": len(names) - len(unsupported),
        "groups": [
            {"name": name, "total": len(each), "supported": len(each - lacking)}
            for name, each in groups
        ],
        "missing": ranked_pieces(unsupported),
        "unsupported": unsupported,
    }
    reason = f"{result['supported']:,} of {len(names):,} cards are supported ({_share(result)})"
    return Verdict(Outcome.SUPPORTED, reason, limits={"card_data": cards.revision}, result=result)
