"""`apnap catalog`: keeping and searching a copy of Scryfall's bulk data."""

import click

from apnap.cli.catalog.search import search
from apnap.cli.catalog.sync import status, sync


@click.group(commands=[sync, search, status])
def catalog() -> None:
    """Keep and search a local copy of Scryfall's card data."""
