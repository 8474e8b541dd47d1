"""`apnap serve`."""

import sys
import threading
import webbrowser
from importlib import import_module

import click

from apnap.api.cards import Cards
from apnap.cli.catalog.option import catalog_option
from apnap.cli.common import warn_if_interpreted, with_cards
from apnap.cli.terminal import tell
from apnap.core.errors import Unsupported
from apnap.core.extras import extra
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.core.verdict import Outcome, Verdict
from apnap.server.access import LOOPBACK, Access

_LIBRARIES = ("fastapi", "uvicorn", "websockets", "sqlalchemy", "alembic")


@click.command(context_settings={"show_default": True})
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=8642, help="0 takes a free one."
)
@click.option("--host", default=LOOPBACK, help="Any address but this machine's own needs a token.")
@click.option(
    "--token",
    envvar="APNAP_TOKEN",
    metavar="SECRET",
    help="What a browser must know. [default: APNAP_TOKEN]",
)
@click.option(
    "--allow-host",
    "names",
    metavar="NAME",
    multiple=True,
    help="Another name by which it is reached, as behind a proxy. May be repeated.",
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option("--api-only", is_flag=True, help="Start even if the browser client was not built.")
@click.option("--model", metavar="PROVIDER:NAME", help="A language model to read properties.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_WORKERS),
    metavar="J",
    help="Worker processes for each run. [default: one a core]",
)
@catalog_option
@click.option("--json", "as_json", is_flag=True, help="Print one verdict, as JSON, once it is up.")
@with_cards
def serve(
    cards: Cards,
    port: int,
    host: str,
    token: str | None,
    names: tuple[str, ...],
    no_open: bool,
    api_only: bool,
    model: str | None,
    jobs: int | None,
    catalog: str | None,
    as_json: bool,
) -> Verdict:
    """Open the workbench: decks, goldfish, matches and replays in a browser.

    It runs until Ctrl-C. What you make is kept in the catalog's database.
    """
    access = Access(host, token, names)
    with extra("web"):
        for library in _LIBRARIES:
            import_module(library)
    from apnap.goldfish.properties import Model
    from apnap.server import client, serving
    from apnap.server.work.setting import Setting

    if not (api_only or client.is_built()):
        raise Unsupported(f"{client.MISSING}. --api-only starts the HTTP API without it")
    if model is not None:
        Model.named(model)  # A wrong name is told at once.

    def announce(url: str) -> None:
        reason = f"The workbench is at {url}"
        limits = {"card_data": cards.revision}
        verdict = Verdict(Outcome.SUPPORTED, reason, (), limits, {"url": url})
        click.echo(verdict.to_json() if as_json else reason)
        tell("Ctrl-C stops it.", "dim")
        if sys.stdout.isatty() and not (no_open or api_only or as_json):
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    warn_if_interpreted()
    serving.serve(Setting(cards, catalog, model, jobs or usable_cores()), access, port, announce)
    raise click.exceptions.Exit
