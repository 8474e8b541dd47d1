"""Which cards a format allows, and whether a deck keeps to its rules."""
