"""Forge's effects (`SP$`, `AB$` and `DB$`), one family a file."""
