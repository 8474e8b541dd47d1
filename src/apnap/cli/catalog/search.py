"""`apnap catalog search`."""

from typing import Any

from apnap.api.cards import Cards
from apnap.cli.terminal import console, figures_table, plural, tell
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.catalog import open_catalog


def render(verdict: Verdict) -> None:
    found, screen = verdict.result["cards"], console()
    if found:
        table = figures_table(["Name", "Cost", "Type", "Supported"])
        for card in found:
            supported = "yes" if card["supported"] else "no"
            table.add_row(card["full_name"], card["mana_cost"], card["type_line"], supported)
        screen.print(table)
    if len(found) == 1:
        screen.print(f"\n{found[0]['oracle_text']}\n")
    limits = verdict.limits
    tell(f"{verdict.reason} Data: {limits['catalog']}. Support: {limits['card_data']}.", "dim")


def run(
    cards: Cards, catalog: str | None, words: tuple[str, ...], limit: int, **filters: Any
) -> Verdict:
    opened = open_catalog(catalog)
    from apnap.decks.catalog import search as searching

    query = searching.Query(" ".join(words), **filters)
    found = searching.search(opened, query, cards, limit or None)
    count = len(found.cards)
    if found.has_more:
        of_total = "" if found.total is None else f" of {found.total:,}"
        reason = f"The first {count:,}{of_total}; --limit 0 lists all."
    else:
        reason = f"{plural(count, 'card')}."
    limits = {"catalog": f"{opened.source} of {opened.date}", "card_data": cards.revision}
    return Verdict(Outcome.SUPPORTED, reason, limits=limits, result=vars(found))
