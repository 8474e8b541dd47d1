"""The `apnap` command. Whatever goes wrong, it ends with a verdict and an exit status."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

import click

from apnap.cli.interface import beat, cards, decks, games, proof, riftbound
from apnap.cli.interface.declaring import Group, option
from apnap.cli.passwords import without_passwords
from apnap.core.errors import Error, InvalidInput
from apnap.core.verdict import Verdict

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def _show_version(context: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if not is_asked or context.resilient_parsing:
        return
    from apnap.api.build import COMPILED
    from apnap.core.version import version

    click.echo(f"apnap {version()} ({'compiled' if COMPILED else 'interpreted'})")
    context.exit()


apnap = Group(
    "apnap",
    "A fast, honest, rewindable Magic: The Gathering rules engine.",
    *(games.play, games.sim, games.goldfish, games.review, games.solve, games.selfplay),
    *(cards.cards, decks.deck, cards.catalog, games.serve, beat.beat, riftbound.riftbound),
    *(proof.may, proof.check, proof.rules, proof.verify, proof.fuzz, games.bench),
    params=[
        option(
            "--version",
            "Show the version, and whether the engine is compiled.",
            is_eager=True,
            expose_value=False,
            callback=_show_version,
        )
    ],
    examples=["apnap sim --games 1000", "apnap play", "apnap deck check --help"],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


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
    from apnap.cli.terminal import warn

    warn(message)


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
    from apnap.cli.terminal import refuse

    if arguments[:1] == ["riftbound"]:
        from apnap.riftbound.edition import verdict_for

        verdict = verdict_for(error)
    else:
        verdict = Verdict.from_error(error)
    verdict = replace(verdict, reason=without_passwords(verdict.reason, arguments))
    if "--json" in arguments:  # The error may have come before the options were parsed.
        click.echo(verdict.to_json())
    else:
        refuse(verdict)
    return verdict.exit_status
