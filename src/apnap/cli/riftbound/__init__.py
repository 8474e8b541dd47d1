"""`apnap riftbound`."""

import click

from apnap.cli.groups import LazyGroup

# Each lives under its own name in the module of that name, which is imported only to be run.
COMMANDS = {
    "actions": "List all that a player may do in a position.",
    "may": "Ask whether one action is legal now, and what happens next.",
    "practice": "Step through a position by numbered choices.",
    "review": "Mark the rule errors and unused windows in a log.",
    "deck": "Check a deck, and find substitutes for banned cards.",
    "pack": "Show which cards are modelled, and run their tests.",
    "rules": "Show which of the Core Rules are tested.",
}


@click.group(cls=LazyGroup, package=__name__, summaries=COMMANDS)
def riftbound() -> None:
    """Prepare for Riftbound: timing, legal actions, reviews and decks.

    For building, practice and review, and not for use during an event. In place of a position's
    file, name an example: chain, combat or game.
    """
