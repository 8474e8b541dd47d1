"""Writing to a terminal. Text from users' files stays text: never markup, never an escape."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click
from rich.console import Console
from rich.text import Text

if TYPE_CHECKING:
    from rich.table import Table

# Control characters but the line feed, lone surrogates, and what reverses the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def styled(text: str, style: str = "") -> Text:
    """Use this, and no bare string, for the title of a panel or a rule, which rich would parse."""
    return Text(printable(text), style)


class _PlainConsole(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(printable(text), **options)


def console(*, stderr: bool = False) -> Console:
    """A console on which strings, those in tables too, are shown just as they are."""
    return _PlainConsole(stderr=stderr, markup=False, highlight=False, emoji=False)


def figures_table(first: str, *figures: str) -> "Table":
    """A column of names, and then columns of figures, each by its title."""
    from rich.table import Column, Table  # Most commands print none.

    columns = [Column(title, justify="right") for title in figures]
    return Table(Column(first, overflow="fold"), *columns, box=None, pad_edge=False)


def tell(message: str, style: str = "") -> None:
    """A message on standard error, with no line broken."""
    console(stderr=True).print(styled(message, style), soft_wrap=True)


def print_file(text: str) -> None:
    """The text of a file on standard output: as UTF-8 in any locale, unless a person reads it."""
    if sys.stdout.isatty():
        click.echo(printable(text.replace("\r\n", "\n")), nl=False)
    else:
        click.echo(text.encode(errors="replace"), nl=False)


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances a bar, which is drawn only if standard error is a terminal."""
    screen = console(stderr=True)
    if not screen.is_terminal:
        yield lambda _: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total)
        yield lambda steps: bar.advance(task, steps)
