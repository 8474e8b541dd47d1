"""What a deck builder asks of a deck: reading properties from words and files, and saving them."""

from apnap.goldfish.properties.model import Property, require_valid

__all__ = ["Property", "require_valid"]
