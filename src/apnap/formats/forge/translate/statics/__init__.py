"""Forge's static abilities (`S:Mode$`), one family a file."""
