"""The engine's speed in CPU time, on uniformly random games that keep their opening hands.

Every rate includes setting the games up.
"""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from time import process_time
from typing import Any

from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.saving import from_bytes, to_bytes
from apnap.engine.rules import loop
from apnap.engine.rules.timeline import UniformPolicy
from apnap.engine.state.choice import Observer
from apnap.engine.state.event import ATTACK, CAST, Event
from apnap.engine.state.state import State

# Single operations are timed at the first choice of this turn, in a few games.
SAMPLED_TURN = 6
_SAMPLED_GAMES = 5


def new_game(decks: Sequence[Deck], seed: int) -> Game:
    return Game(decks, seed, first_player=seed % len(decks), mulligans=False)


def stepped(decks: Sequence[Deck], seed: int) -> tuple[int, int]:
    """Play a game as a user's own loop would. Returns its turns and its choices."""
    chance = random.Random(seed)
    game = new_game(decks, seed)
    choices = 0
    while (choice := game.choice) is not None:
        game.choose(chance.randrange(len(choice.options)))
        choices += 1
    return game.turn, choices


def _played_out(decks: Sequence[Deck], seed: int) -> tuple[int, int]:
    game = new_game(decks, seed)
    game.playout(seed)
    return game.turn, 0


def _played_out_with_journal(decks: Sequence[Deck], seed: int) -> tuple[int, int]:
    game = new_game(decks, seed)
    state = game._timeline.state
    state.policies = [UniformPolicy(seed)] * len(decks)
    loop.return_to(state, state.checkpoint, state.answers, state.redraws)
    return game.turn, 0


def rates(
    play: Callable[[Sequence[Deck], int], tuple[int, int]], decks: Sequence[Deck], seconds: float
) -> dict[str, float]:
    """Play games from seed 0 on, for this much CPU time."""
    games = turns = choices = 0
    started = process_time()
    while (elapsed := process_time() - started) <= seconds or not games:
        more_turns, more_choices = play(decks, games)
        games, turns, choices = games + 1, turns + more_turns, choices + more_choices
    counts = {"games": games, "turns": turns, "choices": choices}
    return {f"{name}_per_second": round(n / elapsed, 1) for name, n in counts.items() if n}


def _microseconds(operation: Callable[[], object], seconds: float) -> float:
    count, batch = 0, 1
    started = process_time()
    while (elapsed := process_time() - started) <= seconds or not count:
        for _ in range(batch):
            operation()
        count, batch = count + batch, count // 4 + 1
    return elapsed / count * 1e6


def _operations(decks: Sequence[Deck], seed: int) -> dict[str, Callable[[], object]]:
    chance = random.Random(seed)
    game = new_game(decks, seed)
    while (choice := game.choice) is not None and game.turn < SAMPLED_TURN:
        game.choose(chance.randrange(len(choice.options)))
    if game.choice is None and game._timeline.last is not None:
        game.undo()
    saved = to_bytes(game)
    operations: dict[str, Callable[[], object]] = {"clone": game.clone}
    if (choice := game.choice) is not None:
        index = chance.randrange(len(choice.options))

        def choose_and_undo() -> None:
            game.choose(index)
            game.undo()

        operations["choose_and_undo"] = choose_and_undo
    return operations | {"save": lambda: to_bytes(game), "load": lambda: from_bytes(saved)}


def _costs(decks: Sequence[Deck], seconds: float) -> dict[str, float]:
    samples: dict[str, list[float]] = {}
    for seed in range(_SAMPLED_GAMES):
        operations = _operations(decks, seed)
        share = seconds / _SAMPLED_GAMES / len(operations)
        for name, operation in operations.items():
            samples.setdefault(name, []).append(_microseconds(operation, share))
    return {name: round(statistics.median(times), 2) for name, times in samples.items()}


class _EventCounter(Observer):
    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()

    def saw(self, state: State, event: Event) -> None:
        self.counts[event.kind] += 1

    def rewound(self, count: int) -> None:
        """A playout takes back only what could not be finished, and that is no cast or attack."""


def _sample(decks: Sequence[Deck], games: int) -> dict[str, Any]:
    """The signature hashes how games went, not how they are stored, so only rules change it."""
    counter = _EventCounter()
    signature = blake2b(digest_size=8)
    turns = 0
    for seed in range(games):
        game = new_game(decks, seed)
        timeline = game._timeline
        timeline.state.observer = counter
        outcome = game.playout(seed)
        lives = [timeline.state.life(seat) for seat in range(len(decks))]
        choices = timeline.last.number if timeline.last else 0
        signature.update(repr((outcome.winner, outcome.reason, game.turn, choices, lives)).encode())
        turns += game.turn
    return {
        "signature": signature.hexdigest(),
        "games": games,
        "turns_per_game": round(turns / games, 2),
        "spells_per_turn": round(counter.counts[CAST] / turns, 3),
        "attacks_per_turn": round(counter.counts[ATTACK] / turns, 3),
    }


PARTS = 5


def measure(decks: Sequence[Deck], seconds: float, games: int) -> Iterator[dict[str, Any]]:
    """The `PARTS` of the result, each as it is ready. The first warms the caches for the rest."""
    yield _sample(decks, games)
    yield {"playout": rates(_played_out, decks, seconds)}
    yield {"playout_with_journal": rates(_played_out_with_journal, decks, seconds)}
    yield {"stepped": rates(stepped, decks, seconds)}
    yield {"microseconds": _costs(decks, seconds)}
