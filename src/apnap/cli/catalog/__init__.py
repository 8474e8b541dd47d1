"""`apnap catalog`: keeping and searching a copy of Scryfall's bulk data."""

import re
from typing import Any

import click

from apnap.cli.catalog.search import search
from apnap.cli.catalog.sync import status, sync


class _Discreet(click.Group):
    """A usage error repeats the argument at fault, which may be a misplaced database URL."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            message = re.sub(r"://.*", "://...", error.format_message(), flags=re.DOTALL)
            raise click.UsageError(message, error.ctx) from None


@click.group(cls=_Discreet, commands=[sync, search, status])
def catalog() -> None:
    """Keep and search a local copy of Scryfall's card data."""
