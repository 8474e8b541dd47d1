"""`apnap catalog`: keeping and searching a copy of Scryfall's bulk data."""
