"""The options that say where a format's list comes from."""

from collections.abc import Callable

import click

from apnap.cli.catalog.option import catalog_option
from apnap.decks.legality.lists import SOURCES


def list_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes `lists` and `catalog`."""
    lists_option = click.option(
        "--lists",
        type=click.Choice(SOURCES),
        default="auto",
        show_default=True,
        help="Where formats' lists come from. auto is the catalog if there is one, else Forge.",
    )
    return lists_option(catalog_option(command))
