"""`apnap riftbound practice`."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

import click

from apnap.cli.riftbound.board import action_line, show_board, show_doubts, show_notes
from apnap.cli.terminal import in_words, say
from apnap.core.errors import Error
from apnap.core.files import check_writable, write_text
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.answers import actions_verdict, notes_of
from apnap.riftbound.cards.library import Library
from apnap.riftbound.edition import NOTICE, verdict_for
from apnap.riftbound.examples import position_text
from apnap.riftbound.kernel.game import Game
from apnap.riftbound.scripts.positions import Move, Script, follow

Listed = Mapping[str, Any]

_HELP = "Type a number or a step; u undoes, b shows the board, q quits."
_LONGEST_ANSWER = 2000


class _Sitting:
    """Each entry of `history` is a game, and the lines of a log that led to it from the last."""

    def __init__(self, library: Library, game: Game) -> None:
        self.library = library
        self.history: list[tuple[Game, list[str]]] = [(game, [])]
        self.menu: list[list[Listed]] = []

    @property
    def game(self) -> Game:
        return self.history[-1][0]

    @property
    def steps(self) -> list[str]:
        return [line for _, lines in self.history for line in lines]

    def show(self) -> None:
        verdict = actions_verdict(self.game, self.library)
        say()
        show_board(verdict.result["view"])
        groups = defaultdict(list)
        for action in verdict.result["actions"]:
            groups[action["group"]].append(action)
        say(verdict.reason)
        self._offer(list(groups.values()))
        show_doubts(verdict.result)

    def _offer(self, menu: Sequence[list[Listed]]) -> None:
        self.menu = list(menu)
        for number, ways in enumerate(menu, 1):
            many = f"{ways[0]['group']} ... ({len(ways)} ways)"
            say(f"{number:>3}. {action_line(ways[0]) if len(ways) == 1 else many}")

    def answer(self, text: str) -> None:
        if text.lower() in ("u", "undo"):
            if len(self.history) > 1:
                say(f"Undone: {'; '.join(self.history.pop()[1])}")
                self.show()
            else:
                say("There is nothing to undo.")
        elif text.lower() in ("b", "board", "back"):
            self.show()
        elif text.lower() in ("", "?", "h", "help"):
            say(_HELP)
        elif not (text.isascii() and text.isdigit()):
            self._take(text)
        elif not 1 <= int(text) <= len(self.menu):
            say(f"There is no choice {text[:10]}. {_HELP}", "red")
        elif len(ways := self.menu[int(text) - 1]) == 1:
            self._take(ways[0]["step"])
        else:
            self._offer([[each] for each in ways])

    def _take(self, text: str) -> None:
        moves: list[Move] = []
        try:
            game = follow(self.game, text, moves)
        except Error as error:
            verdict = verdict_for(error)
            say(in_words(verdict), "red")
            for option in verdict.result.get("options", ())[:12]:
                say(f"  {option}")
            return
        for move in moves:
            say(str(move), "bold")
            show_notes(notes_of(move.after.notes))
        self.history.append((game, list(map(str, moves)) or [text]))
        self.show()


def run(library: Library, position: str, save: str | None, as_json: bool) -> Verdict:
    if save:
        check_writable(save)
    text = position_text(position)
    sitting = _Sitting(library, Script.parse(text, position, library).play()[0])
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        say(f"{NOTICE}\n{_HELP}", "dim")
        sitting.show()
        while True:
            if save:
                write_text(save, "\n".join([text.rstrip(), *sitting.steps, ""]))
            click.echo("> ", nl=False, file=sys.stdout)
            typed = sys.stdin.buffer.readline(_LONGEST_ANSWER).decode(errors="replace")
            if not typed or typed.strip().lower() in ("q", "quit"):
                break
            sitting.answer(typed.strip())
        say()
    verdict = actions_verdict(sitting.game, library)
    reason = f"Steps taken: {len(sitting.steps)}." + f" Saved in {save}." * bool(save)
    result = {**verdict.result, "steps": sitting.steps}
    return replace(verdict, outcome=Outcome.SUPPORTED, reason=reason, rules=(), result=result)
