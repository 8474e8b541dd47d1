"""Forge's keywords (`K:`), one family a file."""
