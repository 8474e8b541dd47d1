"""`apnap play`."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from apnap.agents.sitting import HUMAN, Sitting, is_position
from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.api.game import Game
from apnap.api.origins import STOPS, seed_from
from apnap.api.sight import player_name
from apnap.cli import board
from apnap.cli.common import (
    answers,
    load_decks,
    seat_options,
    seats_from,
    show_card_models,
    wants_json,
    with_cards,
)
from apnap.cli.dialogue import Dialogue, Quit
from apnap.cli.terminal import console, styled, tell
from apnap.core.errors import Error, InvalidInput
from apnap.core.verdict import Outcome, Verdict
from apnap.decks import piped
from apnap.engine.state.settings import MANA_MODE_NAMES


def _is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    if not _is_interactive():
        for line in result["log"]:
            screen.print(board.log_line(line), soft_wrap=True)
        screen.print(board.board(result["position"], result["seats"]))
        if result["options"]:
            screen.print(board.options(result["position"]), soft_wrap=True)
    show_card_models(verdict)
    if verdict.outcome == Outcome.SUPPORTED:
        screen.print(styled(verdict.reason, "bold"), soft_wrap=True)
    elif verdict.outcome == Outcome.DECISION_REQUIRED:
        screen.print(f"{verdict.outcome}: {verdict.reason}", soft_wrap=True)
    else:
        tell(f"apnap: {verdict.outcome.replace('_', ' ')}: {verdict.reason}", "red")


@click.command()
@click.argument("paths", metavar="[DECK]...", nargs=-1)
@click.option("--state", metavar="FILE", help="Go on from a .pzl position, a save or a replay.")
@seat_options(
    f"Who plays the first deck: {HUMAN}, heuristic, random, first, or module:Class."
    f" [default: {HUMAN}]",
    f"Who plays the second. [default: heuristic, but {HUMAN} with --state]",
)
@click.option("--hot-seat", is_flag=True, help="People play every seat not given to an agent.")
@click.option("--seed", type=int, metavar="S", help="[default: a new one in a terminal, else 0]")
@click.option("--first-player", type=int, metavar="SEAT", help="[default: a random seat chooses]")
@click.option("--mulligans/--no-mulligans", default=True, help="Or keep the opening hands.")
@click.option("--stops", type=click.Choice(STOPS), default="auto", help="all: never pass for you.")
@click.option(
    "--mana", type=click.Choice(MANA_MODE_NAMES), default="auto", help="Who picks the sources."
)
@click.option("--save", metavar="FILE", help="Save the game as it stands when play stops.")
@answers(_render)
@with_cards
def play(
    paths: tuple[str, ...],
    state: str | None,
    hot_seat: bool,
    seed: int | None,
    first_player: int | None,
    mulligans: bool,
    stops: str,
    mana: str,
    save: str | None,
    cards: Cards,
    **named: str | None,
) -> Verdict:
    """Play a game in the terminal, or pipe the choices in.

    A DECK is a file, a link or a starter's name. When piped input runs out, the answer is
    decision_required, with the position and the options:

    \b
        echo 0 1 3 2 | apnap play --state position.pzl
    """
    if save is not None and not os.access(Path(save).parent, os.W_OK):  # or a game would be lost
        raise InvalidInput(f"{save}: cannot be written: its folder is missing or read-only")
    decks = load_decks(paths, cards) if state is None else []
    if piped.DASH in paths and state is None:
        _listen_to_the_terminal()
    chosen_seed = seed_from(seed if seed is not None or _is_interactive() else 0)

    def open_game(path: str) -> Game:
        if is_position(path):
            return Game.from_puzzle(path, cards, chosen_seed, stops=stops, mana=mana)
        return Game.load(path)

    if state is None:
        setup: dict[str, Any] = {"first_player": first_player, "mulligans": mulligans}
        game = Game(decks, chosen_seed, stops=stops, mana=mana, **setup)
        limits = card_data(decks)
    else:
        _refuse_what_the_file_settles(state)
        game = open_game(state)
        limits = {"card_data": cards.revision if is_position(state) else f"those in {state}"}
    others = HUMAN if hot_seat or state is not None else "heuristic"
    seats = seats_from(named, [HUMAN] + [others] * (game._timeline.state.player_count - 1))
    sitting = Sitting(game, seats, chosen_seed, cards)
    verdict = _converse(sitting, Dialogue(sitting, console(stderr=wants_json()), open_game))
    if save is not None:
        sitting.save(save)
    result = {**verdict.result, **_result(sitting)}
    return replace(verdict, limits=limits | sitting.game.limits, result=result)


def _listen_to_the_terminal() -> None:
    """A deck has used up standard input. Someone who is watching can still type the choices."""
    if sys.stdout.isatty() and not wants_json():
        with suppress(OSError), Path("CONIN$" if os.name == "nt" else "/dev/tty").open() as keys:
            os.dup2(keys.fileno(), 0)


def _refuse_what_the_file_settles(state: str) -> None:
    context = click.get_current_context()
    settled = {"paths": "a DECK", "first_player": "--first-player", "mulligans": "--mulligans"}
    if not is_position(state):
        settled |= {"stops": "--stops", "mana": "--mana"}
    for name, spelling in settled.items():
        if context.get_parameter_source(name) != ParameterSource.DEFAULT:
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
