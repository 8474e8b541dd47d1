"""Saves and replays: positions, moves and the definitions they use, as plain data by name."""
