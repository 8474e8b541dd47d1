"""Writing to a terminal. Text from users' files stays text: never markup, never an escape."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click
from rich.console import Console
from rich.text import Text

from apnap.core.verdict import Verdict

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


def figures_table(names: str | Sequence[str], *figures: str) -> "Table":
    """A column of names, or several, and then columns of figures, each by its title."""
    from rich.table import Column, Table  # Most commands print none.

    titles = [names] if isinstance(names, str) else names
    columns = [Column(title, overflow="fold") for title in titles]
    columns += [Column(title, justify="right", no_wrap=True) for title in figures]
    return Table(*columns, box=None, pad_edge=False)


def percentages(ends: Sequence[float], sign: str = "") -> str:
    """An interval of rates."""
    return f"{ends[0]:{sign}.1%} to {ends[1]:{sign}.1%}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def cited(rules: Sequence[str], book: str = "") -> str:
    return f" ({book}{', '.join(rules)})" if rules else ""


def in_words(verdict: Verdict) -> str:
    """Its outcome, reason and clauses. Only another game's verdict names its own edition."""
    book = "" if "rules_edition" in verdict.limits else "CR "
    return f"{verdict.outcome.replace('_', ' ')}: {verdict.reason}{cited(verdict.rules, book)}"


def say(text: str = "", style: str = "") -> None:
    """On standard output, with no line broken."""
    console().print(text, style=style, soft_wrap=True)


def tell(message: str, style: str = "") -> None:
    """The same on standard error."""
    console(stderr=True).print(styled(message, style), soft_wrap=True)


def warn(message: object) -> None:
    tell(f"apnap: warning: {message}", "yellow")


def refuse(verdict: Verdict) -> None:
    tell(f"apnap: {in_words(verdict)}", "red")


def print_file(text: str) -> None:
    """The text of a file on standard output: as UTF-8 in any locale, unless a person reads it."""
    if sys.stdout.isatty():
        click.echo(printable(text.replace("\r\n", "\n")), nl=False)
    else:
        click.echo(text.encode(errors="replace"), nl=False)
