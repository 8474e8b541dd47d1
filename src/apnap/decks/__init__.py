"""Deck tools: the catalog of printings, legality, statistics, building and swaps."""
