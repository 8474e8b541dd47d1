"""Deck lists, their legality, and substitutes for banned cards."""
