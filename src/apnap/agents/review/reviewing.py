"""Going through a game move by move, for one seat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from apnap.agents.review.judging import (
    BEST,
    GRADES,
    MISTAKE,
    REASONABLE,
    TURNS_AHEAD,
    UNCLEAR,
    judge,
    lets_a_window_pass,
)
from apnap.agents.review.trials import in_words
from apnap.agents.search.evaluating import is_drawn_for, share_of_win
from apnap.api.candidates import checked
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.history import History
from apnap.core.errors import InvalidInput
from apnap.core.jobs import Stage
from apnap.core.stopping import Stop, until
from apnap.core.verdict import Outcome, Verdict
from apnap.engine.rules.timeline import Move, Timeline, begin, moves_up_to
from apnap.engine.state.flags import CONCEDED
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STEP_NAMES

LEAST_SWING = 0.15


def choices_of(game: Game, seat: int) -> Iterator[tuple[Timeline, Move]]:
    """The game just before each move at which the seat had more than one option."""
    timeline = begin(game._timeline.origin)
    for move in moves_up_to(game._timeline.last):
        choice = timeline.pending()
        if choice and choice.player == seat and move.index != NOBODY and len(choice.values) > 1:
            yield timeline, move
        timeline.repeat(move)


def _fate(state: State, seat: int) -> str | None:
    if state.has_player_flag(seat, CONCEDED):
        return "conceded"
    if state.is_over():
        return "drew" if is_drawn_for(state, seat) else "won" if state.winner() == seat else "lost"
    return "lost" if state.has_lost(seat) else None


def _luck(swings: Sequence[dict[str, Any]], followed: Sequence[dict[str, Any]]) -> float:
    """A loss that was not real comes back in the next swing, and that is no luck.

    So a sound choice is taken to have lost nothing, and an unclear one whatever claims least luck.
    """
    losses = {g: sum(each["loss"] for each in followed if each["grade"] == g) for g in GRADES}
    most: float = sum(each["change"] for each in swings) - losses[BEST] - losses[REASONABLE]
    least: float = most - losses[UNCLEAR]
    return min(most, max(least, 0.0))


def review(
    game: Game,
    seat: int,
    *,
    seed: int = 0,
    effort: int = 1,
    decks: Sequence[Deck] | None = None,
    progress: Callable[[int], None] = lambda choices: None,
    stop: Stop | None = None,
) -> dict[str, Any]:
    """As plain data, which docs/review.md describes."""
    history, told = History(seat), 0
    choices: list[dict[str, Any]] = []
    swings: list[dict[str, Any]] = []
    followed: list[dict[str, Any]] = []  # the choice before each swing
    judging = (
        (timeline, move, judge(timeline, move.index, seed << 24 | move.number, effort, decks))
        for timeline, move in choices_of(game, seat)
    )
    with until(stop, judging) as judged:
        for timeline, move, judgement in judged:
            state = timeline.state
            moment: dict[str, Any] = {"move": move.number, "turn": max(state.turn(), 1)}
            events = history.of(timeline)
            if choices and choices[-1]["step"] != "opening":  # which is judged by another measure
                change = judgement.win_chance + judgement.loss - choices[-1]["win_chance"]
                swings.append(moment | {"change": change, "events": events[told:]})
                followed.append(choices[-1])
            told = len(events)
            step = STEP_NAMES[state.step()] if state.turn() else "opening"
            choices.append(moment | {"step": step, "taken": in_words(state, move.index)})
            is_missed = judgement.grade == MISTAKE and lets_a_window_pass(state, move.index)
            choices[-1] |= asdict(judgement) | {"missed_window": is_missed}
            progress(1)

    outcome, state = game.outcome, game._timeline.state
    fate = _fate(state, seat)
    if fate not in (None, "conceded") and choices and not (stop and stop.has_come):
        result = share_of_win(state, seat) if outcome else 0.0
        change, events = result - choices[-1]["win_chance"], history.of(game._timeline)[told:]
        moment = {"move": game._timeline.move_count(), "turn": game.turn}
        swings.append(moment | {"change": change, "events": events})
        followed.append(choices[-1])
    mistakes = [choice for choice in choices if choice["grade"] == MISTAKE]
    return {
        "seat": seat,
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "fate": fate,
        "grades": {grade: sum(each["grade"] == grade for each in choices) for grade in GRADES},
        "lost_by_mistakes": sum(choice["loss"] for choice in mistakes),
        "luck": _luck(swings, followed),
        "mistakes": sorted(mistakes, key=lambda choice: -choice["loss"]),
        "missed_windows": [choice for choice in mistakes if choice["missed_window"]],
        "unclear": [choice for choice in choices if choice["grade"] == UNCLEAR],
        "swings": [swing for swing in swings if abs(swing["change"]) >= LEAST_SWING],
        "choices": choices,
    }


def review_verdict(
    game: Game,
    source: str,
    seat: int,
    stage: Stage,
    *,
    seed: int = 0,
    effort: int = 1,
    candidates: Sequence[Deck] = (),
) -> Verdict:
    """`source` names the game in messages. `candidates` are lists the opponent might have had."""
    decks = checked(candidates) if candidates else None
    count = sum(1 for _ in choices_of(game, game._seat(seat)))
    if not count:
        raise InvalidInput(f"{source}: it holds no choice of player {seat}'s")
    stop = Stop()
    with stage("Reviewing", count) as advance:
        result = review(
            game, seat, seed=seed, effort=effort, decks=decks, progress=advance, stop=stop
        )
    search = {"turns_ahead": TURNS_AHEAD, "effort": effort, "seed": seed}
    search["candidate_decks"] = len(candidates)
    verdict = Verdict(Outcome.SUPPORTED, "", (), game.limits | {"search": search}, result)
    return stop.noted_in(verdict, len(result["choices"]), count, "choices")
