"""The evaluator, open to inspection and to other weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import SupportsIndex

from apnap.agents.search import evaluating
from apnap.agents.search.leaves import Judge
from apnap.agents.weights import STANDARD_WEIGHTS
from apnap.api.game import Game
from apnap.api.origins import number_within
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted

_MOST_WEIGHT = 100_000


@dataclass(frozen=True)
class Evaluation:
    """`counts` are the seat's less their opponents'. `terms` are those times their weights."""

    counts: dict[str, int]
    terms: dict[str, int]
    score: int
    win_chance: float


def evaluate(
    game: Game, seat: SupportsIndex, weights: Mapping[str, int] | None = None
) -> Evaluation:
    """How the position stands for a seat, on what that seat knows, without looking ahead."""
    state, player, used = game._timeline.state, game._seat(seat), _weights_with(weights)
    counts = dict(zip(used, map(int, evaluating.count_terms(state, player)), strict=True))
    terms = {name: count * used[name] for name, count in counts.items()}
    evaluator = evaluator_with(weights)
    chance = Judge(player, evaluator, 0).value(state)
    return Evaluation(counts, terms, evaluator.score(state, player), chance)


def evaluator_with(weights: Mapping[str, int] | None) -> evaluating.Evaluator:
    return evaluating.Evaluator(list(_weights_with(weights).values()))


def _weights_with(changes: Mapping[str, int] | None) -> dict[str, int]:
    weights = dict(STANDARD_WEIGHTS)
    if changes is not None and not isinstance(changes, Mapping):
        raise InvalidInput(f"weights must map the names of terms to numbers, not {changes!r:.80}")
    for name, weight in (changes or {}).items():
        if name not in weights:
            hint = did_you_mean(str(name), weights)
            raise InvalidInput(f"the evaluator has no term {quoted(str(name))}{hint}")
        weights[name] = number_within(weight, f"the weight of {name}", -_MOST_WEIGHT, _MOST_WEIGHT)
    return weights
