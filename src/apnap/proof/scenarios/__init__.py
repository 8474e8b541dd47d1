"""Situations from another engine's tests, played by their scripts and hints."""
