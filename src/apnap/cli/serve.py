"""`apnap serve`."""

import sys
import threading
import webbrowser
from importlib import import_module
from typing import NoReturn

import click

from apnap.api.cards import Cards
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.terminal import tell
from apnap.core.errors import Unsupported
from apnap.core.extras import extra
from apnap.core.verdict import Outcome, Verdict
from apnap.server.access import Access

_LIBRARIES = ("fastapi", "uvicorn", "websockets", "sqlalchemy", "alembic")


def run(
    cards: Cards,
    port: int,
    host: str,
    token: str | None,
    names: tuple[str, ...],
    no_open: bool,
    api_only: bool,
    model: str | None,
    jobs: int,
    catalog: str | None,
    as_json: bool,
) -> NoReturn:
    """It says its verdict itself, as soon as it is up."""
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
    serving.serve(Setting(cards, catalog, model, jobs), access, port, announce)
    raise click.exceptions.Exit
