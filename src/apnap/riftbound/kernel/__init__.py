"""The rules of a 1v1 game. Nothing here reads a file or knows a card by its name."""
