"""`apnap play`."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from apnap.agents.sitting import HUMAN, Sitting, is_position
from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.api.game import Game
from apnap.api.origins import seed_from
from apnap.api.sight import player_name
from apnap.cli import board
from apnap.cli.arguments import load_decks, seats_from
from apnap.cli.dialogue import Dialogue, Quit
from apnap.cli.notes import show_card_models
from apnap.cli.terminal import console, refuse, say
from apnap.cli.typed import typed
from apnap.core.errors import Error, InvalidInput
from apnap.core.verdict import Outcome, Verdict
from apnap.decks import piped


def _is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    if not _is_interactive():
        for line in result["log"]:
            screen.print(board.log_line(line), soft_wrap=True)
        screen.print(board.board(result["position"], result["seats"]))
        if result["options"]:
            screen.print(board.options(result["position"]), soft_wrap=True)
    show_card_models(verdict)
    if verdict.outcome == Outcome.SUPPORTED:
        say(verdict.reason, "bold")
    elif verdict.outcome == Outcome.DECISION_REQUIRED:
        say(f"{verdict.outcome}: {verdict.reason}")
    else:
        refuse(verdict)


def run(
    given: tuple[str, ...],
    state: str | None,
    hot_seat: bool,
    seed: int | None,
    first_player: int | None,
    no_mulligans: bool,
    stops: str,
    mana: str,
    save: str | None,
    as_json: bool,
    cards: Cards,
    **named: str | None,
) -> Verdict:
    if save is not None and not os.access(Path(save).parent, os.W_OK):  # or a game would be lost
        raise InvalidInput(f"{save}: cannot be written: its folder is missing or read-only")
    decks = load_decks(given, cards) if state is None else []
    if piped.DASH in given and state is None and not as_json:
        _listen_to_the_terminal()
    chosen_seed = seed_from(seed if seed is not None or _is_interactive() else 0)

    def open_game(path: str) -> Game:
        if is_position(path):
            return Game.from_puzzle(path, cards, chosen_seed, stops=stops, mana=mana)
        return Game.load(path)

    if state is None:
        setup: dict[str, Any] = {"first_player": first_player, "mulligans": not no_mulligans}
        game = Game(decks, chosen_seed, stops=stops, mana=mana, **setup)
        limits = card_data(decks)
    else:
        _refuse_what_the_file_settles(state)
        game = open_game(state)
        limits = {"card_data": cards.revision if is_position(state) else f"those in {state}"}
    others = HUMAN if hot_seat or state is not None else "heuristic"
    seats = seats_from(named, [HUMAN] + [others] * (game._timeline.state.player_count - 1))
    sitting = Sitting(game, seats, chosen_seed, cards)
    verdict = _converse(sitting, Dialogue(sitting, console(stderr=as_json), open_game))
    if save is not None:
        sitting.save(save)
    result = {**verdict.result, **_result(sitting)}
    return replace(verdict, limits=limits | sitting.game.limits, result=result)


def _listen_to_the_terminal() -> None:
    """A deck has used up standard input. Someone who is watching can still type the choices."""
    if sys.stdout.isatty():
        with suppress(OSError), Path("CONIN$" if os.name == "nt" else "/dev/tty").open() as keys:
            os.dup2(keys.fileno(), 0)


def _refuse_what_the_file_settles(state: str) -> None:
    settled = {"given", "first_player", "no_mulligans"}
    if not is_position(state):
        settled |= {"stops", "mana"}
    for name, spelling in typed().items():
        if name in settled:
            raise InvalidInput(f"{spelling} cannot be given with --state {state}, which settles it")


def _converse(sitting: Sitting, dialogue: Dialogue) -> Verdict:
    try:
        if _is_interactive():
            dialogue.converse()
        else:
            dialogue.follow_pipe()
    except Quit:
        return Verdict(Outcome.SUPPORTED, f"Stopped in turn {sitting.game.turn}")
    except Error as error:
        return Verdict.from_error(error)
    if sitting.game.outcome is not None:
        return Verdict(Outcome.SUPPORTED, str(sitting.game.outcome))
    return Verdict(Outcome.DECISION_REQUIRED, f"{player_name(sitting.viewer)} must choose")


def _result(sitting: Sitting) -> dict[str, Any]:
    view = sitting.game.view(sitting.viewer).to_dict()
    choice = view["choice"] or {"options": []}
    return {
        "seats": sitting.seats,
        "seed": sitting.seed,
        "turn": view["turn"],
        **{key: choice.get(key) for key in ("player", "kind", "prompt", "options")},
        "outcome": view["outcome"],
        "position": view,
        "log": sitting.log(),
    }
