"""What to put in the place of a card that is banned, or that the engine does not support."""

from apnap.decks.swapping.advice import suggest_swaps
from apnap.decks.swapping.progress import Progress

__all__ = ["Progress", "suggest_swaps"]
