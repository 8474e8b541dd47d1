"""Forge's filter properties, `Defined$` selectors and counts, one subject a file."""
