"""How commands and options are declared, and how their help reads."""

import inspect
from collections.abc import Sequence
from typing import Any

import click

from apnap.core.spelling import did_you_mean, quoted


class _Option(click.Option):
    def get_help_extra(self, ctx: click.Context) -> Any:
        return {}  # The help says the default, and a range is told to those who leave it.


def option(usage: str, text: str, *, name: str = "", otherwise: str = "", **more: Any) -> _Option:
    """`usage` is such as `--brief`, `-o --output PATH` or `--stops auto|all`.

    The command gets it under `name`, if given. `otherwise` says the default in words.
    """
    *flags, value = usage.split()
    if value.startswith("-"):
        return _Option([*flags, value, *filter(None, [name])], is_flag=True, help=text, **more)
    if "|" in value:
        more["type"] = click.Choice(value.split("|"))
    elif isinstance(kind := more.get("type"), (click.IntRange, click.FloatRange)):
        kind.name = kind.name.removesuffix(" range")  # for "'x' is not a valid integer"
    default = otherwise or str(more.get("default", "none"))
    text += " May be repeated." * more.get("multiple", False) + f" [default: {default}]"
    return _Option([*flags, *filter(None, [name])], metavar=value, help=text, **more)


def argument(usage: str, name: str) -> click.Argument:
    """`usage` is such as `DECK`, `[DECK]`, `DECK...` or `[DECK]...`."""
    count = -1 if usage.endswith("...") else 1
    return click.Argument([name], metavar=usage, nargs=count, required=not usage.startswith("["))


class _Documented(click.Command):
    """The first paragraph of `text` is its line in its group's help."""

    def __init__(self, name: str, text: str, *, examples: Sequence[str], **more: Any) -> None:
        text = inspect.cleandoc(text)
        super().__init__(name, help=text, short_help=text.partition("\n\n")[0], **more)
        self.examples = examples

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            formatter.write("".join(f"  {example}\n" for example in self.examples))


class Command(_Documented):
    """`apnap deck check` is carried out by the module `apnap.cli.deck.check`: see `running`."""

    def __init__(self, name: str, text: str, *params: click.Parameter, **more: Any) -> None:
        as_json = option("--json", "Print one verdict, as JSON.", name="as_json")
        super().__init__(name, text, params=[*params, as_json], **more)

    def invoke(self, ctx: click.Context) -> None:
        from apnap.cli.running import carry_out

        ctx.exit(carry_out(ctx.command_path.removeprefix(ctx.find_root().command_path), ctx.params))


class Group(_Documented, click.Group):
    """Its commands are listed in the order given."""

    def __init__(self, name: str, text: str, *commands: _Documented, **more: Any) -> None:
        more.setdefault("examples", [command.examples[0] for command in commands])
        super().__init__(name, text, commands=commands, **more)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and not ctx.resilient_parsing:
            hint = did_you_mean(cmd_name, self.commands)
            ctx.fail(f"no command is named {quoted(cmd_name)}{hint}")
        return self.commands.get(cmd_name)
