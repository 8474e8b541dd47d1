"""Carrying out a command, whose module has its `run` and perhaps its `render`.

`run` returns a verdict, or raises `apnap.Error`. Without --json, `render(verdict)` prints it, or
else its reason is said. Each is given the arguments that it names. Those include `cards`, or for
Riftbound `library`, loaded as the options ask.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any, TypeVar

import click

from apnap.cli.terminal import say
from apnap.core.verdict import Verdict

Answer = TypeVar("Answer")

_ONLY_BY_NAME = ("as_json", "forge", "card_files")


def carry_out(command: str, options: Mapping[str, Any]) -> int:
    """`command` is such as `deck check`. Returns the exit status."""
    module = import_module(".".join(["apnap.cli", *command.split()]))
    arguments = {**options, **_pool(options)}
    verdict: Verdict = _call(module.run, arguments)
    if options.get("seed") is not None:
        verdict = replace(verdict, result={"seed": options["seed"], **verdict.result})
    if options["as_json"]:
        click.echo(verdict.to_json())
    elif hasattr(module, "render"):
        _call(module.render, arguments | {"verdict": verdict})
    else:
        say(verdict.reason)
    return verdict.exit_status


def _pool(options: Mapping[str, Any]) -> dict[str, object]:
    if "forge" in options:
        from apnap.api.cards import Cards

        return {"cards": Cards.load(options["forge"], options["card_files"])}
    if "errata" in options:
        from apnap.riftbound.cards.library import Library

        return {"library": Library.load(options["card_file"], options["errata"], options["packs"])}
    return {}


def _call(function: Callable[..., Answer], arguments: Mapping[str, Any]) -> Answer:
    wanted = inspect.getfullargspec(function)
    rest = [name for name in arguments if wanted.varkw and name not in _ONLY_BY_NAME]
    return function(**{name: arguments[name] for name in (*wanted.args, *rest)})
