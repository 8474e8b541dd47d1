"""What the Riftbound commands share."""

from apnap.cli.terminal import say
from apnap.core.errors import InvalidInput
from apnap.core.verdict import Verdict
from apnap.riftbound.cards.library import HOW_TO_GET_CARDS, Library
from apnap.riftbound.examples import position_text
from apnap.riftbound.scripts.positions import Script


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
