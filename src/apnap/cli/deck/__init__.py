"""`apnap deck`."""

import click

from apnap.cli.groups import LazyGroup

# Each lives under its own name in the module of that name, which is imported only to be run.
COMMANDS = {
    "check": "Say where a deck is legal, and how much of it is supported.",
    "stats": "Show a deck's curve, colours, sources and draw odds.",
    "random": "Build a random legal deck.",
    "swap": "Find what can take the place of a banned card.",
    "convert": "Write a deck in another form.",
}


@click.group(cls=LazyGroup, package=__name__, summaries=COMMANDS)
def deck() -> None:
    """Convert, check and build decks."""
