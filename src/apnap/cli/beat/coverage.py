"""`apnap beat coverage`."""

import click

from apnap.api.cards import Cards
from apnap.api.coverage import for_each_card
from apnap.api.deck import card_data
from apnap.beat.armies import deck_named
from apnap.beat.coverage import GROUPS, standing_of, summary
from apnap.cli.common import answers, with_cards
from apnap.cli.terminal import console, figures_table, progress_bar
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict


def _render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    groups = figures_table("Cards", "All", "Fielded", "In full")
    for group in GROUPS:
        counts = [f"{result[group][key]:,}" for key in ("total", "fielded", "in_full")]
        groups.add_row(group.replace("_", " "), *counts)
    screen.print(groups, "")
    if click.get_current_context().params["given"]:
        for key, verb in (("losses", "loses"), ("refused", "is refused for")):
            for name, reasons in result[key].items():
                screen.print(f"{name} {verb}: {'; '.join(reasons)}", soft_wrap=True)
    elif result["reasons"]:
        reasons = figures_table("What is lost", "Cards")
        for reason, count in result["reasons"].items():
            reasons.add_row(reason, f"{count:,}")
        screen.print(reasons, "")
    screen.print(verdict.reason, style="bold")


@click.command()
@click.argument("given", metavar="[DECK]...", nargs=-1)
@click.option(
    "--jobs", type=click.IntRange(1, MAX_WORKERS), help="Worker processes. [default: one a core]"
)
@answers(_render)
@with_cards
def coverage(cards: Cards, given: tuple[str, ...], jobs: int | None) -> Verdict:
    """Count the cards of the whole pool, or of some decks, that can take the field.

    A card works in full if it loses nothing in this mode.
    """
    names, stop = cards.names(), Stop()
    if decks := [deck_named(each, cards) for each in given]:
        pools = {name: deck.cards for deck in decks for name in deck.commanders | deck.main}
        standings = [standing_of(pool, name) for name, pool in sorted(pools.items())]
    else:
        with progress_bar("Reading cards", len(names)) as advance:
            workers = jobs or usable_cores()
            standings = for_each_card(standing_of, cards, names, workers, advance, stop)
    fielded = sum(each.is_fielded for each in standings)
    whole = sum(not each.losses for each in standings)
    verdict = Verdict(
        Outcome.SUPPORTED,
        f"{fielded:,} of {len(standings):,} cards can take the field, {whole:,} of them in full",
        limits=card_data(decks) if decks else {"card_data": cards.revision},
        result=summary(standings),
    )
    return stop.noted_in(verdict, len(standings), len(names), "cards")
