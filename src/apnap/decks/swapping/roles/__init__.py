"""What a card is for, read from its typed abilities: what, when, at what cost and for whom."""
