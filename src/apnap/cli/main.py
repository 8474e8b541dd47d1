"""The `apnap` command. Whatever goes wrong, it ends with a verdict and an exit status."""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

import click

from apnap.cli.groups import LazyGroup
from apnap.cli.passwords import without_passwords
from apnap.core.errors import Error, InvalidInput
from apnap.core.verdict import Verdict

# Each lives under its own name in the module of that name, which is imported only to be run.
COMMANDS = {
    "play": "Play a game in the terminal, or pipe the choices in.",
    "sim": "Play many games between agents.",
    "selfplay": "Record an agent's games against itself, for training.",
    "review": "Judge one seat's choices in a finished game.",
    "solve": "Find a forced win in a puzzle.",
    "goldfish": "Find how often a deck can do something by a turn.",
    "serve": "Open the workbench in a browser.",
    "beat": "War Beat: Magic in real time on a hex map.",
    "riftbound": "Prepare for Riftbound: timing, legal actions, reviews and decks.",
    "bench": "Measure the engine's speed.",
    "cards": "Fetch, look up and export cards.",
    "deck": "Convert, check and build decks.",
    "catalog": "Keep and search a local copy of Scryfall's card data.",
    "check": "Run scenarios, and positions with moves and expectations.",
    "may": "Ask whether a move is legal now, and if not, by which rule.",
    "rules": "Show which of the Comprehensive Rules are tested.",
    "verify": "Play cards under the rules monitor, and list abilities that never ran.",
    "fuzz": "Play random decks under the rules monitor.",
}

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def _show_version(context: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if not is_asked or context.resilient_parsing:
        return
    from apnap.api.build import COMPILED
    from apnap.core.version import version

    click.echo(f"apnap {version()} ({'compiled' if COMPILED else 'interpreted'})")
    context.exit()


@click.group(
    cls=LazyGroup,
    package="apnap.cli",
    summaries=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the engine is compiled.",
)
def apnap() -> None:
    """A fast, honest, rewindable Magic: The Gathering rules engine."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    given = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A card's name may not fit the locale.
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status = _run(given)
        sys.stdout.flush()
    except (click.Abort, KeyboardInterrupt):
        status = _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        status = _PIPE_CLOSED
    except OSError as error:  # such as a full disk behind standard output
        _discard_output()
        where = error.filename or "input or output failed"
        status = _report(InvalidInput(f"{where}: {error.strerror or error}"), [])
    sys.exit(status)


def _discard_output() -> None:
    """Otherwise the flush at exit fails as well."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    from apnap.cli.terminal import tell

    tell(f"apnap: warning: {message}", "yellow")


def _run(arguments: list[str]) -> int:
    try:
        return int(apnap.main(arguments, prog_name="apnap", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        hint = f" (see `{error.ctx.command_path} --help`)" if error.ctx else ""
        return _report(InvalidInput(error.format_message() + hint), arguments)
    except click.ClickException as error:
        return _report(InvalidInput(error.format_message()), arguments)
    except Error as error:
        return _report(error, arguments)
    except MemoryError:
        pass  # What filled the memory is held until this clause ends.
    return _report(InvalidInput("there is not enough memory for this"), arguments)


def _report(error: Error, arguments: list[str]) -> int:
    verdict = Verdict.from_error(error)
    verdict = replace(verdict, reason=without_passwords(verdict.reason, arguments))
    if "--json" in arguments:  # The error may have come before the options were parsed.
        click.echo(verdict.to_json())
    else:
        from apnap.cli.terminal import tell

        rules = f" (CR {', '.join(verdict.rules)})" if verdict.rules else ""
        tell(f"apnap: {verdict.outcome.replace('_', ' ')}: {verdict.reason}{rules}", "red")
    return verdict.exit_status
