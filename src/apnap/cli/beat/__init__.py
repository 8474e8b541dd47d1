"""`apnap beat`."""

import click

from apnap.cli.groups import LazyGroup

# Each lives under its own name in the module of that name, which is imported only to be run.
COMMANDS = {
    "sim": "Play scripted styles against each other.",
    "replay": "Play a replay again, and check its hashes.",
    "coverage": "Count the cards that can take the field, and what they lose.",
}


@click.group(cls=LazyGroup, package=__name__, summaries=COMMANDS)
def beat() -> None:
    """War Beat: Magic in real time on a hex map. Play it with `apnap serve`."""
