"""What every agent is."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apnap.api.game import Game


class Agent:
    """Plays one seat of one game. A subclass is made with no arguments, anew for each game."""

    def start(self, seat: int, seed: int) -> None:
        """Called before the first choice. Draw all random numbers from `seed`."""

    def choose(self, game: Game) -> int:
        """The index of an option of `game.choice`. `game` is a copy, free to be searched on."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(self, game)")
