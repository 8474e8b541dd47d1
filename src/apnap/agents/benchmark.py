"""The engine's speed in CPU time, on uniformly random games that keep their opening hands.

Every rate includes setting the games up.
"""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import cycle
from time import process_time
from typing import Any

from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.agents.search.evaluating import evaluate
from apnap.agents.search.minimax import Minimax
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.saving import from_bytes, to_bytes
from apnap.engine.rules import loop
from apnap.engine.rules.timeline import moves_up_to
from apnap.engine.state.choice import Observer, UniformPolicy
from apnap.engine.state.event import ATTACK, CAST, Event
from apnap.engine.state.state import State

# Single operations are timed at the first choice of this turn, in a few games.
SAMPLED_TURN = 6
_SAMPLED_GAMES = 5
SEARCH_DEPTH = 6
_REPLAYED_GAMES = 20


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


def played_out(decks: Sequence[Deck], seed: int) -> tuple[int, int]:
    game = new_game(decks, seed)
    game.playout(seed)
    return game.turn, 0


def played_by_heuristic(decks: Sequence[Deck], seed: int) -> tuple[int, int]:
    game = new_game(decks, seed)
    game._timeline.play_out(HeuristicPolicy())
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


def microseconds(operation: Callable[[], object], seconds: float) -> float:
    count, batch = 0, 1
    started = process_time()
    while (elapsed := process_time() - started) <= seconds or not count:
        for _ in range(batch):
            operation()
        count, batch = count + batch, count // 4 + 1
    return elapsed / count * 1e6


def mid_game(decks: Sequence[Deck], seed: int) -> Game:
    """A random game at the first choice of `SAMPLED_TURN`, or at its last choice before that."""
    chance = random.Random(seed)
    game = new_game(decks, seed)
    while (choice := game.choice) is not None and game.turn < SAMPLED_TURN:
        game.choose(chance.randrange(len(choice.options)))
    if game.choice is None and game._timeline.last is not None:
        game.undo()
    return game


def _operations(game: Game) -> dict[str, Callable[[], object]]:
    saved = to_bytes(game)
    return {"clone": game.clone, "save": lambda: to_bytes(game), "load": lambda: from_bytes(saved)}


def _costs(decks: Sequence[Deck], seconds: float) -> dict[str, float]:
    samples: dict[str, list[float]] = {}
    for seed in range(_SAMPLED_GAMES):
        operations = _operations(mid_game(decks, seed))
        share = seconds / _SAMPLED_GAMES / len(operations)
        for name, operation in operations.items():
            samples.setdefault(name, []).append(microseconds(operation, share))
    return {name: round(statistics.median(times), 2) for name, times in samples.items()}


def _replay(games: list[Game], moves: list[list[int]]) -> tuple[float, float]:
    """CPU seconds to make all the moves, and then to take them back one at a time."""
    copies = [game.clone() for game in games]
    started = process_time()
    for game, indexes in zip(copies, moves, strict=True):
        for index in indexes:
            game.choose(index)
    chosen = process_time()
    for game, indexes in zip(copies, moves, strict=True):
        for _ in indexes:
            game.undo()
    return chosen - started, process_time() - chosen


def choice_costs(decks: Sequence[Deck], seconds: float) -> dict[str, float]:
    """Microseconds, as the mean over every choice of some whole games, in the best round."""
    games = [new_game(decks, seed) for seed in range(_REPLAYED_GAMES)]
    moves = []
    for seed, game in enumerate(games):
        played = game.clone()
        played.playout(seed)
        moves.append([move.index for move in moves_up_to(played._timeline.last)])
    rounds: list[tuple[float, float]] = []
    started = process_time()
    while not rounds or process_time() - started <= seconds:
        rounds.append(_replay(games, moves))
    choosing, undoing = min(rounds, key=sum)
    costs = {"choose": choosing, "choose_and_undo": choosing + undoing}
    count = max(sum(map(len, moves)), 1)
    return {name: round(cost / count * 1e6, 2) for name, cost in costs.items()}


def search_rates(decks: Sequence[Deck], seconds: float) -> dict[str, float]:
    games = [mid_game(decks, seed) for seed in range(_SAMPLED_GAMES)]
    share = seconds / 2 / len(games)
    costs = [microseconds(partial(evaluate, game._timeline.state, 0), share) for game in games]
    searches = [Minimax(game._timeline, 0) for game in games]
    started = process_time()
    for search in cycle(searches):
        search.value(SEARCH_DEPTH)
        if (elapsed := process_time() - started) > seconds / 2:
            break
    return {
        "evaluations_per_second": round(1e6 / statistics.mean(costs), 1),
        "states_per_second": round(sum(int(search.states) for search in searches) / elapsed, 1),
        "depth": SEARCH_DEPTH,
    }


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


PARTS = 7


def measure(decks: Sequence[Deck], seconds: float, games: int) -> Iterator[dict[str, Any]]:
    """The `PARTS` of the result, each as it is ready. The first warms the caches for the rest."""
    yield _sample(decks, games)
    yield {"playout": rates(played_out, decks, seconds)}
    yield {"playout_with_journal": rates(_played_out_with_journal, decks, seconds)}
    yield {"stepped": rates(stepped, decks, seconds)}
    yield {"heuristic": rates(played_by_heuristic, decks, seconds)}
    yield {"search": search_rates(decks, seconds)}
    yield {"microseconds": choice_costs(decks, seconds / 2) | _costs(decks, seconds / 2)}
