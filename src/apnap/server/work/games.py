"""Stepping through a stored game, and playing on from it."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from apnap.agents.evaluation import evaluator_with
from apnap.agents.match import derived_seed
from apnap.agents.review.reviewing import review_verdict
from apnap.agents.search.leaves import Judge
from apnap.agents.sitting import Sitting
from apnap.api import saving
from apnap.api.describing import rules_text
from apnap.api.game import Game
from apnap.api.history import History
from apnap.api.labels import describe_choice, describe_move
from apnap.api.origins import number_within
from apnap.api.sight import player_name
from apnap.api.view import View
from apnap.core.verdict import Verdict
from apnap.engine.rules.timeline import Move, Timeline, begin, moves_up_to, replay
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.server.work.decks import Filed, opened, with_warnings
from apnap.server.work.running import Report
from apnap.server.work.setting import Setting

Data = dict[str, Any]


@dataclass(frozen=True)
class Draft:
    """A game to store, as a save. `notes` say what an old file has lost."""

    summary: Data
    file: bytes
    notes: Sequence[str] = ()


@functools.lru_cache(maxsize=8)
def _loaded(file: bytes) -> tuple[Game, list[str]]:
    """It is shared, so it must be cloned to be played."""
    return with_warnings(lambda: saving.from_bytes(file, "the game"))


def _draft(game: Game, notes: Sequence[str] = ()) -> Draft:
    outcome = game.outcome
    summary = {
        "moves": game._timeline.move_count(),
        "turn": game.turn,
        "players": game._timeline.state.player_count,
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
    }
    return Draft(summary, saving.to_bytes(game), notes)


def _after(game: Game, move: int) -> tuple[Timeline, Move | None]:
    """The game after so many moves, and the next one."""
    moves = moves_up_to(game._timeline.last)
    if number_within(move, "the move", 0, len(moves)) == len(moves):
        return game._timeline.clone(), None
    return replay(game._timeline.origin, moves[move].earlier, None), moves[move]


def read(_: Setting, data: bytes, source: str) -> Draft:
    return _draft(*with_warnings(lambda: saving.from_bytes(data, source)))


def outline(_: Setting, file: bytes) -> Data:
    """Where each turn starts, and the evaluator's guess at each seat's chance after each move."""
    game, notes = _loaded(file)
    evaluator = evaluator_with(None)
    judges = [Judge(seat, evaluator, 0) for seat in range(game._timeline.state.player_count)]
    turns: list[Data] = []
    estimates: list[list[float]] = [[] for _ in judges]
    for move, state in enumerate(_positions(game)):
        if state.turn() and (not turns or turns[-1]["turn"] != state.turn()):
            turns.append({"turn": state.turn(), "move": move, "player": state.active_player()})
        for chances, judge in zip(estimates, judges, strict=True):
            chances.append(round(judge.value(state), 3))
    return {"turns": turns, "estimates": estimates, "notes": notes}


def _positions(game: Game) -> Iterator[State]:
    timeline = begin(game._timeline.origin)
    yield timeline.state
    for move in moves_up_to(game._timeline.last):
        timeline.repeat(move)
        yield timeline.state


def frame(_: Setting, file: bytes, move: int, seat: int, sees_all: bool) -> Data:
    """What a seat knew after so many moves. Another's options would tell of their hand."""
    game = _loaded(file)[0]
    timeline, following = _after(game, move)
    state = timeline.state
    view = View(state, game._seat(seat), sees_all=sees_all).to_dict()
    if sees_all and state.choice is not None:
        view["choice"] = describe_choice(state)
    taken = None
    if following is not None and following.index != NOBODY and view["choice"]:
        taken = {"index": following.index, "words": describe_move(view["choice"], following.index)}
    elif following is not None and following.conceder != NOBODY:
        taken = {"index": None, "words": f"{player_name(following.conceder)} concedes"}
    return {
        "move": move,
        "view": view,
        "chooser": None if state.choice is None else state.choice.player,
        "taken": taken,
        "log": History(seat, sees_all=sees_all).of(timeline),
        "texts": _texts(state, view),
    }


def _texts(state: State, view: Mapping[str, Any]) -> dict[int, str]:
    """The printed rules of the cards in view. One that is hidden has an id beyond the state's."""
    zones = [zone for player in view["players"] for zone in player.values() if type(zone) is dict]
    piles = [zone["cards"] for zone in zones if type(zone.get("cards")) is list]
    ids = [card["id"] for pile in (*piles, view["stack"]) for card in pile if "types" in card]
    known = [each for each in ids if each is not None and each < state.entity_count()]
    return {each: rules_text(state.card(each)) for each in known}


def deal(setting: Setting, decks: Sequence[Filed], seats: Sequence[str], seed: int) -> Draft:
    game = Game([opened(setting, each) for each in decks], seed)
    return _draft(_sitting(setting, game, seats, seed).game)


def branch(setting: Setting, file: bytes, move: int, seats: Sequence[str], seed: int) -> Draft:
    game = Game._of(_after(_loaded(file)[0], move)[0])
    return _draft(_sitting(setting, game, seats, seed).game)


def act(
    setting: Setting, file: bytes, seats: Sequence[str], seed: int, action: str, index: int
) -> Draft:
    """`action` is `choose`, with an `index`, or `pass_on`, `undo` or `concede`."""
    sitting = _sitting(setting, _loaded(file)[0].clone(), seats, seed)
    others = {"pass_on": sitting.pass_on, "undo": sitting.undo, "concede": sitting.concede}
    others.get(action, lambda: sitting.choose(index))()
    return _draft(sitting.game)


def _sitting(setting: Setting, game: Game, seats: Sequence[str], seed: int) -> Sitting:
    """The agents start afresh at every request, so each start has a seed of its own."""
    return Sitting(game, seats, derived_seed(seed, game._timeline.move_count()), setting.cards)


def review(_: Setting, report: Report, file: bytes, seat: int) -> Verdict:
    return review_verdict(_loaded(file)[0], "the game", seat, report.stage)
