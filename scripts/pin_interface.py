"""Add what apnap now offers to tests/api/interface.txt, the list of what it keeps for good.

PYTHONPATH=src python scripts/pin_interface.py

It needs every extra. It refuses to take anything off the list, since programs and users' files
rely on all of it. A line is a name and its parts, such as arguments. A part is `POSITION:NAME`
where the order matters, and ends in `=DEFAULT` if it may be left out.
"""

import dataclasses
import inspect
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

import apnap
from apnap import goldfish, learn
from apnap.cli.main import apnap as command_line
from apnap.core.files import write_text
from apnap.formats.card_json import vocabulary
from apnap.formats.card_json.encoding import encode_value
from apnap.server.app import openapi

PINNED = Path(__file__).parent.parent / "tests/api/interface.txt"
BETWEEN = " | "

# What the manual lists of each class. `()` stands for making one.
MEMBERS = {
    "AECEnv": "() game",
    "Agent": "start choose",
    "AlphaBeta": "() start choose analyse",
    "Cards": "load starter names missing revision",
    "Deck": "() load parse save unsupported",
    "DeckBuilder": "() build",
    "Game": "() from_puzzle load choice choose concede outcome turn playout limits undo clone"
    " digest determinize view history save save_replay save_puzzle",
    "GymEnv": "() game action_masks",
    "MCTS": "() start choose analyse",
    "Run": "load save to_dict trees node",
    "Trajectories": "() batches",
    "VectorEnv": "() game",
}

Interface = dict[str, list[str]]
Entries = Iterator[tuple[str, list[str]]]


def arguments_of(function: Callable[..., Any]) -> list[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return [
        f"**{each.name}={{}}"
        if each.kind is each.VAR_KEYWORD
        else ("" if each.kind is each.KEYWORD_ONLY else f"{place}:")
        + each.name
        + ("" if each.default is each.empty else f"={_shown(each.default)}")
        for place, each in enumerate(parameters)
    ]


def _shown(default: object) -> str:
    return default.__name__ if inspect.isfunction(default) else repr(default)


def python_names() -> Entries:
    for package in (apnap, learn, goldfish):
        for name in package.__all__:
            full, value = f"python {package.__name__}.{name}", getattr(package, name)
            members = MEMBERS.get(name, "").split()
            is_called = inspect.isfunction(value) or "()" in members
            yield full, arguments_of(value) if is_called else []
            for member in members:
                if member != "()":
                    method = getattr(value, member)
                    yield f"{full}.{member}", arguments_of(method) if callable(method) else []


def commands(command: click.Command = command_line, path: str = "command apnap") -> Entries:
    parts = []
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        names = [f"{arguments.index(each)}:argument"] if each in arguments else each.opts
        parts += [name + ("" if each.required else "=") for name in (*names, *each.secondary_opts)]
        if isinstance(each.type, click.Choice):
            parts += [f"{names[-1]}={choice}" for choice in each.type.choices]
    yield path, parts
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            inner = command.get_command(context, name)
            assert inner is not None
            yield from commands(inner, f"{path} {name}")


def routes() -> Entries:
    described = openapi()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            wanted = {each["name"]: each["required"] for each in route.get("parameters", ())}
            body = route.get("requestBody", {}).get("content", {}).get("application/json", {})
            if reference := body.get("schema", {}).get("$ref"):
                shape = described["components"]["schemas"][reference.rpartition("/")[2]]
                wanted |= {key: key in shape.get("required", ()) for key in shape["properties"]}
            parts = [name + ("" if is_required else "=") for name, is_required in wanted.items()]
            yield f"route {method.upper()} {path}", parts


def words() -> Entries:
    """The rules' own words are among them, since saves hold those too."""
    for cls in vocabulary.all_classes():
        if not vocabulary.is_kind(cls):
            parts = []
            for field in vocabulary.fields_of(cls).values():
                part = f"0:{field.name}" if field is vocabulary.lone_field(cls) else field.name
                if field.default is not dataclasses.MISSING:
                    part += "=" + json.dumps(encode_value(field.default, field.shape))
                parts.append(part)
            yield f"word {vocabulary.name_of(cls)}", parts


def offered() -> Interface:
    return {name: parts for of in (python_names, commands, routes, words) for name, parts in of()}


def pinned() -> Interface:
    lines = (line.split(BETWEEN) for line in PINNED.read_text(encoding="utf-8").splitlines())
    return {name: parts for name, *parts in lines}


def breaks(old: Interface, new: Interface) -> list[str]:
    """What a program or a file that was written for `old` would trip over."""
    found = [f"{name} is gone" for name in old if name not in new]
    for name in old.keys() & new.keys():
        now_optional = [part.partition("=")[0] for part in new[name]]
        found += [
            f"{name} has lost {part}"
            for part in old[name]
            if part not in new[name] and part not in now_optional
        ]
        found += [
            f"{name} now requires {part}"
            for part in new[name]
            if part not in old[name] and "=" not in part
        ]
    return sorted(found)


if __name__ == "__main__":
    now = offered()
    if broken := breaks(pinned(), now):
        sys.exit("\n".join(broken))
    write_text(PINNED, "".join(BETWEEN.join([name, *now[name]]) + "\n" for name in sorted(now)))
