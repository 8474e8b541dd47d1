"""`apnap catalog search`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from apnap.cli.catalog.option import catalog_option
from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console, tell
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.catalog import open_catalog

if TYPE_CHECKING:
    from apnap.api.cards import Cards


def _show(verdict: Verdict) -> None:
    from rich.table import Table

    found, screen = verdict.result["cards"], console()
    if found:
        table = Table("Name", "Cost", "Type", "Supported", box=None, pad_edge=False)
        for column in table.columns:
            column.overflow = "fold"
        for card in found:
            supported = "yes" if card["supported"] else "no"
            table.add_row(card["full_name"], card["mana_cost"], card["type_line"], supported)
        screen.print(table)
    if len(found) == 1:
        screen.print(f"\n{found[0]['oracle_text']}\n")
    limits = verdict.limits
    tell(f"{verdict.reason} Data: {limits['catalog']}. Support: {limits['card_data']}.", "dim")


@click.command()
@click.argument("words", metavar="[NAME]", nargs=-1)
@click.option("--type", "types", metavar="WORDS", multiple=True, help="Such as 'legendary elf'.")
@click.option("--text", "texts", metavar="PHRASE", multiple=True, help="In the rules text.")
@click.option(
    "--color",
    "--colors",
    "--colour",
    "colors",
    default="",
    metavar="WUBRG",
    help="Has all these; C for none.",
)
@click.option("--identity", default="", metavar="WUBRG", help="Colour identity is within these.")
@click.option("--cost", default="", metavar="COST", help="Costs exactly this, such as 1RR.")
@click.option("--mana-value", default="", metavar="N", help="Such as 3, 2-4 or '<=2'.")
@click.option("--format", "legal_in", default="", metavar="NAME", help="Legal or restricted there.")
@click.option("--set", "set_code", default="", metavar="CODE", help="Printed in this set.")
@click.option("--supported/--unsupported", default=None, help="Whether the engine runs the card.")
@click.option("--extras", is_flag=True, help="Also find tokens, emblems and art cards.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    default=50,
    show_default=True,
    help="The most cards to list, or 0 for all.",
)
@catalog_option
@answers(_show)
@with_cards
def search(
    cards: Cards, catalog: str | None, words: tuple[str, ...], limit: int, **filters: Any
) -> Verdict:
    """Find the cards that meet all the conditions. NAME is any words or parts of a name."""
    opened = open_catalog(catalog)
    from apnap.decks.catalog import search as searching

    query = searching.Query(" ".join(words), **filters)
    found = searching.search(opened, query, cards, limit or None)
    count = len(found.cards)
    if found.has_more:
        of_total = "" if found.total is None else f" of {found.total:,}"
        reason = f"The first {count:,}{of_total}; --limit 0 lists all."
    else:
        reason = f"{count:,} card{'' if count == 1 else 's'}."
    limits = {"catalog": f"{opened.source} of {opened.date}", "card_data": cards.revision}
    return Verdict(Outcome.SUPPORTED, reason, limits=limits, result=vars(found))
