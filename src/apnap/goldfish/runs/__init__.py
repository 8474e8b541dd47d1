"""Many games: playing them, summing them up, telling a line, comparing decks and saving."""
