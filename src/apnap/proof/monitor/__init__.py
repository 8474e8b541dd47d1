"""A rules monitor. It works the rules out again for itself, and compares the game with that."""
