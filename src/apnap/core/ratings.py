"""Bradley-Terry ratings on the Elo scale, with their uncertainty.

The matrices are small, so plain lists do and the base install needs no NumPy.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, log, sqrt
from operator import mul

from apnap.core.stats import Rate, z_score

_ELO = 400 / log(10)  # for one unit of log odds
_MOST_STEPS = 200

Matrix = list[list[float]]
Scores = Mapping[tuple[int, int], Rate]


@dataclass(frozen=True)
class Rating:
    """400 more than another means odds of ten to one. The players' mean is 0."""

    elo: float
    standard_error: float

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        margin = z_score(confidence) * self.standard_error
        return self.elo - margin, self.elo + margin


def ratings(players: int, scores: Scores) -> list[Rating]:
    """`scores[a, b]` is what player `a` scored against `b`, with each meeting given once.

    Each player is also given one drawn game against an average one, which keeps the rating for a
    clean sweep finite. The errors are sandwich estimates, so they allow for paired games.
    """
    scores = {pair: rate for pair, rate in scores.items() if rate.games}
    strengths = _most_likely(players, scores)
    sensitivity = _inverse(_information(strengths, scores, {}))
    effects = {pair: _design_effect(rate) for pair, rate in scores.items()}
    noise = _information(strengths, scores, effects)
    mean_row = [sum(row) / players for row in sensitivity]
    found = []
    for strength, row in zip(strengths, sensitivity, strict=True):
        centred = [value - mean for value, mean in zip(row, mean_row, strict=True)]
        variance = _dot(centred, [_dot(line, centred) for line in noise])
        elo = _ELO * (strength - sum(strengths) / players)
        found.append(Rating(elo, _ELO * sqrt(max(variance, 0.0))))
    return found


def _most_likely(players: int, scores: Scores) -> list[float]:
    """By Newton's method, with steps kept short so that none overshoots."""
    strengths = [0.0] * players
    for _ in range(_MOST_STEPS):
        surplus = [0.5 - _chance(strength) for strength in strengths]
        for (first, second), rate in scores.items():
            points = rate.points - rate.games * _chance(strengths[first] - strengths[second])
            surplus[first] += points
            surplus[second] -= points
        steps = [_dot(row, surplus) for row in _inverse(_information(strengths, scores, {}))]
        longest = max(map(abs, steps))
        scale = 1 / max(longest, 1.0)
        strengths = [old + scale * step for old, step in zip(strengths, steps, strict=True)]
        if longest < 1e-6:
            break
    return strengths


def _information(
    strengths: list[float], scores: Scores, effects: Mapping[tuple[int, int], float]
) -> Matrix:
    """The covariance of the players' points, with each meeting's share scaled by its effect."""
    matrix = [[0.0] * len(strengths) for _ in strengths]
    for player, strength in enumerate(strengths):
        matrix[player][player] = _chance(strength) * _chance(-strength)
    for (first, second), rate in scores.items():
        lead = strengths[first] - strengths[second]
        weight = rate.games * _chance(lead) * _chance(-lead) * effects.get((first, second), 1.0)
        matrix[first][first] += weight
        matrix[second][second] += weight
        matrix[first][second] -= weight
        matrix[second][first] -= weight
    return matrix


def _design_effect(rate: Rate) -> float:
    """The variance found, over that of independent games. It stays near 1 while they are few."""
    mean = rate.points / rate.games
    return (rate.variance_of_points + 2) / (rate.games * mean * (1 - mean) + 2)


def _chance(lead: float) -> float:
    return 1 / (1 + exp(-lead))


def _dot(left: list[float], right: list[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan, which needs no pivoting as the matrix is positive definite."""
    rows = [row.copy() for row in matrix]
    for index in range(len(rows)):
        pivot, rows[index][index] = rows[index][index], 1.0
        lead = rows[index] = [value / pivot for value in rows[index]]
        for other, row in enumerate(rows):
            if other != index and (factor := row[index]):
                row[index] = 0.0
                rows[other] = [a - factor * b for a, b in zip(row, lead, strict=True)]
    return rows
