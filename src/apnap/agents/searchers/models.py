"""Asking a user's own policy and value function, and checking what it says."""

import math
from collections.abc import Callable
from typing import Any

from apnap.agents.searchers.worlds import pending
from apnap.api.game import Game
from apnap.core.errors import InvalidInput
from apnap.engine.rules.timeline import Timeline

# Takes games, and gives their policies and their values. Either may be None.
Model = Callable[[list[Game]], tuple[Any, Any]]

_LEAST_PRIOR = 1e-6  # so that a choice whose likely options are absent still has some weight


def consult(
    model: Model, timelines: list[Timeline]
) -> list[tuple[list[float] | None, float | None]]:
    """For each game, a prior for each option and the chooser's win chance."""
    answer = model([Game._of(timeline.clone()) for timeline in timelines])
    try:
        policies, values = answer
        rows = zip(timelines, _rows(policies, timelines), _rows(values, timelines), strict=True)
        return [
            (_priors(policy, len(pending(timeline.state).values)), _value(value))
            for timeline, policy, value in rows
        ]
    except (TypeError, ValueError, LookupError) as error:
        raise InvalidInput(
            f"a model must return (policies, values), each None or with one entry a game: {error}"
        ) from error


def _rows(given: Any, timelines: list[Timeline]) -> list[Any]:
    rows = [None] * len(timelines) if given is None else list(given)
    if len(rows) != len(timelines):
        raise ValueError(f"it gave {len(rows)} for {len(timelines)} games")
    return rows


def _priors(policy: Any, options: int) -> list[float] | None:
    """A policy may be padded past the last option."""
    if policy is None:
        return None
    weights = [float(weight) for weight in policy[:options]]
    if len(weights) < options:
        raise ValueError(f"a policy has {len(weights)} weights for {options} options")
    total = sum(weights)
    if min(weights) < 0 or not 0 < total < math.inf:
        raise ValueError("a policy's weights must be finite, not negative, and not all 0")
    return [max(weight / total, _LEAST_PRIOR) for weight in weights]


def _value(value: Any) -> float | None:
    if value is not None and not 0 <= float(value) <= 1:
        raise ValueError(f"a value is a win chance from 0 to 1, not {float(value)}")
    return None if value is None else float(value)
