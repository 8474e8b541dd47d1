"""Groups whose commands are imported only to be run, so that `--help` and start-up stay quick."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

from apnap.core.spelling import did_you_mean, quoted


class LazyGroup(click.Group):
    """`summaries` has each command's line of help. The command NAME is `package.NAME.NAME`."""

    def __init__(
        self, *arguments: Any, package: str, summaries: Mapping[str, str], **options: Any
    ) -> None:
        super().__init__(*arguments, **options)
        self._package = package
        self._summaries = summaries

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._summaries:
            if ctx.resilient_parsing:
                return None
            hint = did_you_mean(cmd_name, self._summaries)
            ctx.fail(f"no command is named {quoted(cmd_name)}{hint}")
        command: click.Command = getattr(import_module(f"{self._package}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self._summaries.items()))
