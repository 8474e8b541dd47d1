"""`--to`, for the commands that write a deck. It passes `form`, a string or None."""

from collections.abc import Callable

import click

from apnap.formats.decklists.forms import FORMS


def form_option(default: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--to",
        "form",
        metavar="FORM",
        help=f"One of {', '.join(FORMS)}, or a suffix. [default: by FILE's suffix, else {default}]",
    )
