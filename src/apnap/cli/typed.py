"""Which of the running command's parameters the user gave."""

import click
from click.core import ParameterSource


def typed() -> dict[str, str]:
    """By name, each with its spelling, such as `--seed` or `DECK`."""
    context = click.get_current_context()
    return {
        each.name: each.opts[-1]
        if isinstance(each, click.Option)
        else str(each.metavar).strip("[].")
        for each in context.command.params
        if each.name and context.get_parameter_source(each.name) is ParameterSource.COMMANDLINE
    }
