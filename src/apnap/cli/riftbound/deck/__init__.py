"""`apnap riftbound deck`."""

import click

from apnap.cli.groups import LazyGroup

COMMANDS = {
    "check": "Check construction, domains and bans, and show the pack's coverage.",
    "swap": "Find substitutes for a banned card.",
}


@click.group(cls=LazyGroup, package=__name__, summaries=COMMANDS)
def deck() -> None:
    """Check a deck, and find substitutes for banned cards."""
