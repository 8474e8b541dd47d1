"""How a game ended."""

from dataclasses import dataclass

_REASONS = {
    "life": "the last opponent ran out of life",
    "empty_library": "the last opponent drew from an empty library",
    "poison": "the last opponent had ten poison counters",
    "commander_damage": "the last opponent was dealt 21 combat damage by one commander",
    "effect": "an effect said so",
    "concession": "the last opponent conceded",
}
_REASONS_FOR_A_DRAW = {
    "turn_limit": "the turn limit was reached",
    "loop": "a loop of mandatory actions could not end",
    "object_limit": "the limit on objects was reached",
}


@dataclass(frozen=True)
class Outcome:
    """`winner` is a seat, or None for a draw. `reason` is one word, such as `life`."""

    winner: int | None
    reason: str

    def __str__(self) -> str:
        if self.winner is None:
            return f"Draw: {_REASONS_FOR_A_DRAW.get(self.reason, 'the players lost together')}"
        return f"Player {self.winner} wins: {_REASONS[self.reason]}"
