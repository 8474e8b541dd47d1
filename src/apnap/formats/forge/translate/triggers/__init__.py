"""Forge's triggers (`T:Mode$`), one family a file."""
