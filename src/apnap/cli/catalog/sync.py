"""`apnap catalog sync` and `status`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from apnap.cli.catalog.option import catalog_option
from apnap.cli.common import answers
from apnap.cli.terminal import console, printable, tell
from apnap.core.errors import InvalidInput
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.catalog import open_catalog
from apnap.decks.catalog.location import locate

if TYPE_CHECKING:
    from apnap.decks.catalog.syncing import Progress

API = "https://api.scryfall.com"
KINDS = ("default_cards", "oracle_cards", "unique_artwork", "all_cards")


def _say_reason(verdict: Verdict) -> None:
    click.echo(printable(verdict.reason))


@click.command()
@click.argument("file", required=False)
@catalog_option
@click.option(
    "--type",
    "kind",
    type=click.Choice(KINDS),
    default=KINDS[0],
    show_default=True,
    help="Which of Scryfall's bulk files to download.",
)
@click.option(
    "--api",
    metavar="URL",
    envvar="APNAP_SCRYFALL_API",
    default=API,
    help=f"Scryfall's API, or a mirror. [default: APNAP_SCRYFALL_API, else {API}]",
)
@click.option("--prune", is_flag=True, help="Remove printings that FILE lacks, as a download does.")
@click.option("--force", is_flag=True, help="Import even if nothing has changed.")
@answers(_say_reason)
def sync(
    file: str | None, catalog: str | None, kind: str, api: str, prune: bool, force: bool
) -> Verdict:
    """Download Scryfall's data if it is new, or import a FILE.

    FILE is JSON Lines or a JSON array, gzipped or not. If anything fails, the old data stays.
    """
    location = locate(catalog)
    from apnap.decks.catalog.importing import Changes
    from apnap.decks.catalog.syncing import sync_download, sync_file

    sources = map(click.get_current_context().get_parameter_source, ("kind", "api"))
    if file is not None and ParameterSource.COMMANDLINE in sources:
        raise InvalidInput("--type and --api choose a download, and so do not go with a FILE")
    with _progress() as progress:
        if file is None:
            changes = sync_download(location, api, kind, progress, force=force)
        else:
            changes = sync_file(location, file, progress, prune=prune, force=force)
    counts = vars(changes or Changes())
    news = ", ".join(f"{count:,} {what}" for what, count in counts.items())
    opening = f"Printings: {news}. " if changes else "Nothing has changed. "
    return _state_of(catalog, opening, {"changed": changes is not None, **counts})


@click.command()
@catalog_option
@answers(_say_reason)
def status(catalog: str | None) -> Verdict:
    """Say where the catalog is, what it holds and how old that is."""
    return _state_of(catalog, "", {})


def _state_of(place: str | None, opening: str, result: dict[str, Any]) -> Verdict:
    found = open_catalog(place)
    where, cards = str(found.database.location), found.count_cards()
    state = {
        "catalog": where,
        "source": found.source,
        "date": found.date.isoformat(),
        "cards": cards,
        "printings": found.printings,
        "formats": list(found.formats),
    }
    reason = (
        f"{opening}{where} holds {found.printings:,} printings of {cards:,} cards,"
        f" from {found.source} of {found.date}."
    )
    return Verdict(Outcome.SUPPORTED, reason, result=state | result)


@contextmanager
def _progress() -> Iterator[Progress]:
    """A bar on a terminal. A log gets a line for each stage, and each quarter of a large file."""
    screen = console(stderr=True)
    if not screen.is_terminal:
        said: set[str] = set()

        def log(stage: str, done: int, total: int | None) -> None:
            quarters = 4 * done // total if total and total > 10_000_000 else 0
            line = f"{stage}: {25 * quarters}%" if quarters else stage
            if line not in said:
                said.add(line)
                tell(line)

        yield log
        return
    from rich import progress as rich

    columns = (*rich.Progress.get_default_columns(), rich.DownloadColumn())
    with rich.Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        tasks: dict[str, rich.TaskID] = {}

        def draw(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done)

        yield draw
