"""What a game is, and the only code that writes it."""
