"""Reading a player's words, from a terminal or a pipe, and acting on them."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from apnap.agents.sitting import HUMAN, Sitting
from apnap.api.describing import describe
from apnap.api.game import Game
from apnap.api.sight import player_name, spoken
from apnap.cli import board
from apnap.cli.terminal import styled
from apnap.core.errors import Error, InvalidInput
from apnap.core.files import decode
from apnap.core.spelling import did_you_mean, fold, quoted
from apnap.engine.state.card import Card
from apnap.formats.pzl import ZONES

_HELP = {
    "NUMBER": "Take that option. Several may be given at once.",
    "pass": "Pass priority. In a terminal, Enter does too.",
    "next": "Pass until your next main phase, another's spell, or another kind of choice.",
    "undo": "Take back your last choice.",
    "card ID|NAME": "Read a card.",
    "board": "Show the position again.",
    "log": "Show all that has happened.",
    "save FILE": "Save the game, or with a name that ends in .pzl, the position.",
    "load FILE": "Go on from a saved game, a replay or a position.",
    "help": "Show this. A command's first letters are enough.",
    "resign": "Concede the game.",
    "quit": "Stop.",
}
_COMMANDS = [entry.split()[0] for entry in _HELP if entry[0].islower()]
_LONGEST_LINE = 1 << 20


class Quit(Exception):
    """The player has asked to stop."""


class Dialogue:
    """`open_game` reads the file that `load` names."""

    def __init__(self, sitting: Sitting, screen: Console, open_game: Callable[[str], Game]) -> None:
        self._sitting = sitting
        self._screen = screen
        self._open_game = open_game
        self._told: dict[int, list[str]] = {}
        self._drawn: dict[str, Any] = {}

    def follow_pipe(self) -> None:
        """Until the game or the input ends. The first mistake raises."""
        while sys.stdin is not None and self._sitting.game.choice is not None:
            line = sys.stdin.buffer.readline(_LONGEST_LINE + 1)
            if len(line) > _LONGEST_LINE:
                raise InvalidInput(f"a line of input is longer than {_LONGEST_LINE:,} bytes")
            if not line:
                return
            self._follow(decode(line, "the input").partition("#")[0])

    def converse(self) -> None:
        """Until the game ends or the player leaves. A mistake is pointed out, and asked again."""
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` line editing)
        self._screen.print("Type an option's number, or `help`.", style="dim")
        with suppress(EOFError):
            while self._sitting.game.choice is not None:
                self._show()
                while not self._hear():
                    pass
            self._show()
            return
        self._screen.print()

    def _hear(self) -> bool:
        """Says whether there is something new to show."""
        timeline = self._sitting.game._timeline
        before = timeline.last
        try:
            line = self._ask("> ")
            choice = self._sitting.game.choice
            self._follow(line.strip() or ("pass" if choice and choice.kind == "priority" else ""))
        except (Error, UnicodeError) as error:
            self._screen.print(styled(str(error), "red"))
        is_same = self._sitting.game._timeline is timeline and timeline.last is before
        return not is_same or not self._drawn

    def _ask(self, prompt: str) -> str:
        try:
            return self._screen.input(prompt) if self._screen.stderr else input(prompt)
        except KeyboardInterrupt:
            self._screen.print()
            raise Quit from None

    def _show(self) -> None:
        sitting, screen = self._sitting, self._screen
        viewer = sitting.viewer
        if sitting.seats.count(HUMAN) > 1 and self._drawn.get("seat", viewer) != viewer:
            screen.clear()
            self._ask(f"{player_name(viewer)} must choose. Press Enter when the others look away. ")
        log, told = sitting.log(), self._told.get(viewer, [])
        known = min(len(log), len(told))
        while log[:known] != told[:known]:  # An undo has taken some of it back.
            known -= 1
        self._told[viewer] = log
        screen.print()
        for line in log[known:]:
            screen.print(board.log_line(line))
        view = sitting.game.view(viewer).to_dict()
        drawn = view | {"choice": None, "step": None}
        if drawn != self._drawn and (view["choice"] or {}).get("kind") != "play_or_draw":
            screen.print(board.board(view, sitting.seats))
        self._drawn = drawn
        if view["choice"]:
            screen.print(board.options(view))

    def _follow(self, line: str) -> None:
        for found in re.finditer(r"[^\s,]+", line):
            word = found[0]
            is_number = re.fullmatch(r"[+-]?[0-9]{1,18}", word)
            command = "" if is_number else _command_named(word)
            if command in ("card", "save", "load"):
                self._do_with(command, line[found.end() :].strip())
                return
            if self._sitting.game.choice is None and command != "undo":
                return
            if is_number:
                self._sitting.choose(int(word))
            else:
                self._do(command)

    def _do(self, command: str) -> None:
        sitting, screen = self._sitting, self._screen
        if command == "pass":
            sitting.pass_priority()
        elif command == "next":
            sitting.pass_on()
        elif command == "undo":
            sitting.undo()
        elif command == "resign":
            sitting.concede()
        elif command == "board":
            self._drawn = {}
        elif command == "log":
            for line in sitting.log():
                screen.print(board.log_line(line))
        elif command == "help":
            table = Table.grid(padding=(0, 2))
            for entry, text in _HELP.items():
                table.add_row(styled(entry, "bold"), text)
            screen.print(table)
        else:
            raise Quit

    def _do_with(self, command: str, argument: str) -> None:
        if not argument:
            needed = "an id or a name" if command == "card" else "a file's name"
            raise InvalidInput(f"{command} needs {needed}")
        if command == "card":
            self._inspect(argument)
            return
        path = argument.strip("\"'")
        if path.startswith("~/"):
            path = str(Path.home() / path[2:])
        if command == "save":
            self._sitting.save(path)
            self._screen.print(f"Saved to {path}")
        else:
            self._sitting.replace(self._open_game(path))
            self._told.clear()

    def _inspect(self, wanted: str) -> None:
        game = self._sitting.game
        view = game.view(self._sitting.viewer).to_dict()
        zones = [player[zone] for player in view["players"] for zone in ZONES if zone in player]
        visible = [card for zone in zones for card in zone["cards"]] + view["stack"]
        name = fold(wanted)
        found = [card for card in visible if name in (str(card["id"]), fold(card["name"]))]
        if not found and wanted not in self._sitting.cards:
            found = [card for card in visible if fold(card["name"]).startswith(name)]
        if found and "types" not in found[0]:
            title, lines = spoken(found[0]), [found[0]["text"]]
        elif found:
            printed = game._timeline.state.card(found[0]["id"])
            now = board.details(found[0]) if "tapped" in found[0] else ""
            title, lines = spoken(found[0]), [*_face(printed), now and f"Now: {now}"]
        elif wanted.isdigit():
            raise InvalidInput(f"you can see no object with the id {quoted(wanted)}")
        else:
            printed = self._sitting.cards.definition(wanted)
            title, lines = printed.name, _face(printed)
        self._screen.print(board.card_panel(title, lines))


def _command_named(word: str) -> str:
    start = "help" if word == "?" else word.lower()
    matches = [command for command in _COMMANDS if command.startswith(start)]
    if len(matches) > 1:
        raise InvalidInput(f"{quoted(word)} could be {' or '.join(matches)}")
    if not matches:
        hint = did_you_mean(word, _COMMANDS) or "; `help` lists the commands"
        raise InvalidInput(f"{quoted(word)} is neither a number nor a command{hint}")
    return matches[0]


def _face(card: Card) -> list[str]:
    types = " - ".join(filter(None, [" ".join(card.types).title(), " ".join(card.subtypes)]))
    size = f"{card.power}/{card.toughness}" if "creature" in card.types else ""
    abilities = [", ".join(card.keywords).capitalize(), *map(describe, card.abilities)]
    return [
        " ".join(filter(None, [card.cost, types, size])),
        *([card.text] if card.text else abilities),
        f"Loyalty {card.loyalty}" if card.loyalty else "",
        *card.limits,
    ]
