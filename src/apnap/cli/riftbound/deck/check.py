"""`apnap riftbound deck check`."""

import click

from apnap.cli.riftbound.common import riftbound_answers, say, show_assumptions
from apnap.cli.riftbound.deck.shared import show_swap, with_deck
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.decks.answers import check_deck
from apnap.riftbound.decks.bans import Bans
from apnap.riftbound.decks.lists import DeckList


def _render(verdict: Verdict) -> None:
    result = verdict.result
    for problem in result["problems"]:
        say(f"{problem['message']} ({problem['rule']})", "red")
    for reasons in result["unknown"].values():
        say(reasons[0], "yellow")
    for swap in result["swaps"]:
        show_swap(swap)
    for part, found in (("deck", result["coverage"]), ("sideboard", result["sideboard_coverage"])):
        if found["total"]:
            share = f"{found['full']} of {found['total']} cards ({found['share']:.1%})"
            say(f"The pack covers the {part} in full for {share}")
        for name, card in found["short"].items():
            say(f"  {card['copies']}x {name}: {card['status']}: {'; '.join(card['reasons'])}")
    show_assumptions(verdict)
    say(f"Bans: {verdict.limits['bans']}. Not checked: {verdict.limits['not_checked']}.", "dim")
    say(f"{verdict.outcome}: {verdict.reason}", "bold")


@click.command()
@click.option("--casual", is_flag=True, help="Apply the Core Rules alone, and not a tournament's.")
@riftbound_answers(_render)
@with_deck
def check(library: Library, deck: DeckList, bans: Bans | None, casual: bool) -> Verdict:
    """Check the deck in FILE: construction, domains, bans, and how much of it is modelled."""
    return check_deck(deck, library, None if casual else bans, is_tournament=not casual)
