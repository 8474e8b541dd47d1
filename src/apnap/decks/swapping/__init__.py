"""What to put in the place of a card that is banned, or that the engine does not support."""
