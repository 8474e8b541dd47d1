"""Random decks that are legal and can be played."""
