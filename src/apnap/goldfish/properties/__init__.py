"""What a deck builder asks of a deck: reading properties from words and files, and saving them."""

from apnap.goldfish.english.models import Model
from apnap.goldfish.properties.files import (
    load_properties,
    parse_properties,
    properties_text,
    save_properties,
)
from apnap.goldfish.properties.model import Property, require_valid
from apnap.goldfish.properties.reading import read_property

__all__ = [
    "Model",
    "Property",
    "load_properties",
    "parse_properties",
    "properties_text",
    "read_property",
    "require_valid",
    "save_properties",
]
