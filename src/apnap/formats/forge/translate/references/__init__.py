"""How Forge refers to things: filter properties, `Defined$` selectors and counts."""
