"""Finding the list of a format."""

from apnap.api.cards import Cards
from apnap.decks.legality.forge_lists import forge_list
from apnap.decks.legality.formats import FormatList, format_named

NO_LIST = "no list"


def format_list(cards: Cards, name: str) -> FormatList:
    """From Forge's format files. Without one, its `source` is NO_LIST and no card is known."""
    format_ = format_named(name)
    found = None if cards.forge is None else forge_list(cards.forge, format_)
    return found or FormatList(format_, NO_LIST, None, "", {})
