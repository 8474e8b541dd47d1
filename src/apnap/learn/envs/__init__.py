"""The game as each framework for learning expects it."""
