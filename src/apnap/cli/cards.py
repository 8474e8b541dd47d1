"""`apnap cards`: fetching Forge's cards, looking at one, exporting, and measuring coverage."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from apnap.cli.common import answers, with_cards
from apnap.cli.coverage import coverage
from apnap.cli.terminal import console, printable, styled, tell
from apnap.core.files import write_text
from apnap.core.verdict import Outcome, Verdict
from apnap.formats.forge import fetch as fetching
from apnap.formats.strict_json import format_json

if TYPE_CHECKING:
    from apnap.api.cards import Cards


@click.group(commands=[coverage])
def cards() -> None:
    """Fetch, look up and export cards."""


def _say_reason(verdict: Verdict) -> None:
    click.echo(printable(verdict.reason))


@cards.command()
@click.option(
    "--revision",
    default=fetching.TESTED_REVISION,
    show_default="the one that apnap is tested on",
    help="A commit, branch or tag.",
)
@click.option(
    "--repository",
    metavar="URL",
    default=fetching.REPOSITORY,
    show_default=True,
    help="Forge's git repository, or a copy of it.",
)
@answers(_say_reason)
def fetch(revision: str, repository: str) -> Verdict:
    """Bring Forge's cards into your data folder. It needs git."""
    from apnap.api.cards import Cards

    with _stages() as progress:
        fetched = fetching.fetch(revision, repository=repository, progress=progress)
    pool = Cards.load(fetched.folder)
    count = len(pool.names())
    return Verdict(
        Outcome.SUPPORTED,
        f"Fetched {count:,} card scripts of revision {fetched.revision[:8]} to {fetched.folder}",
        limits={"card_data": pool.revision},
        result={"folder": str(fetched.folder), "revision": fetched.revision, "cards": count},
    )


@contextmanager
def _stages() -> Iterator[fetching.Progress]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    screen = console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Connecting", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total
        )


def _show_card(verdict: Verdict) -> None:
    from rich.panel import Panel

    card, screen = verdict.result, console()
    lines = [card["type_line"], card["text"], card["size"]]
    title = styled(f"{card['name']}  {card['cost']}".strip(), "bold")
    body = styled("\n\n".join(filter(None, lines)))
    screen.print(Panel(body, title=title, title_align="left", width=min(screen.width, 72)))
    if card["supported"]:
        screen.print(styled("Supported", "green"))
    else:
        screen.print(styled("Unsupported. Not modelled:", "red"))
    for line in card["missing"] + verdict.limits["card_models"].get(card["name"], []):
        screen.print(f"  {line}")


@cards.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@answers(_show_card)
@with_cards
def show(cards: Cards, words: tuple[str, ...]) -> Verdict:
    """Print a card, and whether it is supported. An unsupported one exits with status 3."""
    from apnap.api.printed import printed

    name = cards.spelled(" ".join(words))
    result = printed(cards, name)
    limits: dict[str, Any] = {"card_data": cards.revision, "card_models": {}}
    if missing := result["missing"]:
        result["unsupported"] = {name: missing}
        reason = f"{name}: not modelled: {'; '.join(missing)}"
        return Verdict(Outcome.UNSUPPORTED, reason, limits=limits, result=result)
    card = cards.definition(name)
    if card.limits:
        limits["card_models"][name] = list(card.limits)
    return Verdict(Outcome.SUPPORTED, f"{name} is supported", limits=limits, result=result)


def _show_export(verdict: Verdict) -> None:
    if verdict.reason:
        tell(verdict.reason)
    else:
        click.echo(format_json(dict(verdict.result)).encode(), nl=False)


@cards.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", help="Write this file, not standard output.")
@answers(_show_export)
@with_cards
def export(cards: Cards, names: tuple[str, ...], output: str | None) -> Verdict:
    """Write supported cards as card JSON, to start your own from."""
    from apnap.formats.card_json.files import card_document

    if " ".join(names) in cards:  # one name, typed without quotes
        names = (" ".join(names),)
    chosen = [cards.definition(name) for name in dict.fromkeys(map(cards.spelled, names))]
    document = card_document(chosen)
    if output is not None:
        write_text(output, format_json(document))
    reason = "" if output is None else f"Wrote {output}"
    return Verdict(Outcome.SUPPORTED, reason, limits={"card_data": cards.revision}, result=document)
