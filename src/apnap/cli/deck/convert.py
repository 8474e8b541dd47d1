"""`apnap deck convert`."""

import click

from apnap.api.cards import Cards
from apnap.cli.common import answers, card_data, with_cards
from apnap.cli.terminal import tell
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.finding import find_deck


@click.command()
@click.argument("given", metavar="DECK")
@click.argument("output", metavar="FILE")
@answers(lambda verdict: tell(verdict.reason))
@with_cards
def convert(cards: Cards, given: str, output: str) -> Verdict:
    """Write a deck in another form."""
    deck = find_deck(given, cards)
    deck.save(output)
    return Verdict(Outcome.SUPPORTED, f"Wrote {output}", limits=card_data([deck]))
