"""`apnap riftbound deck swap`."""

import sys

from apnap.cli.riftbound.common import show_assumptions
from apnap.cli.riftbound.deck.shared import deck_and_bans, show_swap
from apnap.cli.terminal import say
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.decks.answers import swap_cards


def render(verdict: Verdict) -> None:
    for each in verdict.result["swaps"]:
        show_swap(each)
    show_assumptions(verdict)
    say(verdict.reason, "bold")


def run(
    library: Library,
    ban: str | None,
    limit: int,
    path: str,
    number: int | None,
    ban_file: str | None,
    format_: str,
) -> Verdict:
    deck, bans = deck_and_bans(library, path, number, ban_file, format_)
    return swap_cards(deck, library, bans, ban, limit or sys.maxsize)
