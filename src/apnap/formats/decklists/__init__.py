"""Deck lists in the forms that people have. Names are kept as written: no card is looked up."""
