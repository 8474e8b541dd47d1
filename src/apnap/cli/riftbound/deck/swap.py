"""`apnap riftbound deck swap`."""

import click

from apnap.cli.riftbound.common import riftbound_answers, say, show_assumptions
from apnap.cli.riftbound.deck.shared import show_swap, with_deck
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.decks.answers import swap_cards
from apnap.riftbound.decks.bans import Bans
from apnap.riftbound.decks.lists import DeckList


def _render(verdict: Verdict) -> None:
    for each in verdict.result["swaps"]:
        show_swap(each)
    show_assumptions(verdict)
    say(verdict.reason, "bold")


@click.command()
@click.option("--card", metavar="NAME", help="The card to replace. [default: each banned one]")
@click.option("--top", metavar="N", type=click.IntRange(1), default=8, help="How many to offer.")
@riftbound_answers(_render)
@with_deck
def swap(
    library: Library, deck: DeckList, bans: Bans | None, card: str | None, top: int
) -> Verdict:
    """Offer substitutes for the banned cards in FILE, by role, who gains, cost and domain."""
    return swap_cards(deck, library, bans, card, top)
