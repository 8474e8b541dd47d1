"""Playing each of some cards under the monitor until all its abilities have run."""

import functools
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards
from apnap.core.jobs import run_jobs
from apnap.core.stopping import Stop
from apnap.engine.state.abilities import Ability
from apnap.engine.state.card import Card
from apnap.engine.state.choice import Choice
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Word
from apnap.proof.fuzzing.abilities import abilities_of, has_run, shown
from apnap.proof.fuzzing.decks import Pool
from apnap.proof.fuzzing.failures import reported
from apnap.proof.fuzzing.stages import eager_chooser, friends_of, stage_for
from apnap.proof.fuzzing.trial import Chooser, now_and_then, play
from apnap.proof.monitor.books import Books

DEFAULT_GAMES = 40
_FEWEST_EXTRAS = 150  # With fewer cards than this, the others in a game come from the whole pool.


def _until_done(card: Card, waiting: list[Ability], rng: random.Random) -> Chooser:
    """Plays on for a turn after the last ability has run, to see what comes of it."""
    eager = eager_chooser(card, rng)
    turn, is_last_turn = 0, False

    def choose(state: State, choice: Choice) -> int:
        nonlocal turn, is_last_turn
        if state.turn() != turn:
            if is_last_turn:
                return NOBODY
            assert isinstance(state.observer, Books)
            used = state.observer.words_used
            turn, is_last_turn = state.turn(), all(has_run(card, each, used) for each in waiting)
        return eager(state, choice)

    return choose


@dataclass
class Verifier:
    """A card gets up to `games` games of its own, and its result depends on no other's games."""

    cards: Cards
    names: Sequence[str]
    seed: int = 0
    games: int = DEFAULT_GAMES
    replays: Path | None = None

    @functools.cached_property
    def _pool(self) -> Pool:
        return Pool(self.cards, self.names if len(self.names) >= _FEWEST_EXTRAS else ())

    def run(
        self,
        workers: int = 1,
        progress: Callable[[int], None] = lambda count: None,
        stop: Stop | None = None,
    ) -> dict[str, Any]:
        jobs = range(len(self.names))
        results = run_jobs(
            self._verify, jobs, workers=workers, progress=lambda *_: progress(1), stop=stop
        )
        abilities = sum(each["abilities"] for each in results)
        return {
            "cards": len(results),
            "games": sum(each["games"] for each in results),
            "abilities": abilities,
            "abilities_run": abilities - sum(len(each["never_ran"]) for each in results),
            **{
                key: {each["name"]: each[key] for each in results if each[key]}
                for key in ("unsupported", "never_ran")
            },
            "failures": [failure for each in results for failure in each["failures"]],
        }

    def _verify(self, number: int) -> dict[str, Any]:
        name = self.names[number]
        result: dict[str, Any] = {"abilities": 0, "games": 0, "never_ran": [], "failures": []}
        result |= {"name": name, "unsupported": self.cards.missing(name)}
        if result["unsupported"]:
            return result
        card, rng = self.cards.definition(name), random.Random(f"{self.seed} {name}")
        waiting, friends = abilities_of(card), friends_of(card, self._pool, rng)
        result["abilities"] = len(waiting)
        while result["games"] < (self.games if waiting else 1) and not result["failures"]:
            result["games"] += 1
            stage = stage_for(card, friends, self._pool, rng)
            trial = play(stage, _until_done(card, waiting, rng), now_and_then(rng, 1))
            used: set[Word] = trial.monitor.books.words_used
            waiting = [each for each in waiting if not has_run(card, each, used)]
            if trial.fault:
                path = self.replays and self.replays / f"seed-{self.seed}-card-{number}.json"
                result["failures"].append({"card": name, **reported(stage, trial, path)})
        return result | {"never_ran": [shown(each) for each in waiting]}
