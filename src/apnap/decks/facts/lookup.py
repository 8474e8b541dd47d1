"""The facts of one card of a pool, or of all."""

from collections.abc import Mapping
from pathlib import Path
from weakref import WeakKeyDictionary

from apnap.api.cards import Cards, listed_tokens, own_names
from apnap.core.spelling import fold
from apnap.decks.cache import cached
from apnap.decks.facts.printed import Facts, token_facts
from apnap.decks.facts.scripts import read_script
from apnap.formats.forge.library import ForgeLibrary

_of_every_card: WeakKeyDictionary[Cards, dict[str, Facts]] = WeakKeyDictionary()


def facts_of(cards: Cards, name: str) -> Facts:
    """Reads that card alone. An unknown name raises InvalidInput."""
    name = cards.spelled(name)
    if name in listed_tokens(cards):
        return token_facts(name)
    if cards in _of_every_card:
        return _of_every_card[cards][name]
    if cards.forge is None or name in own_names(cards):
        return _defined(cards, name)
    return read_script(cards.forge, name)


def all_facts(cards: Cards) -> Mapping[str, Facts]:
    """By name. Forge's scripts take some seconds to read, once, and are then cached on disk."""
    if cards not in _of_every_card:
        if cards.forge is None:
            found = {name: _defined(cards, name) for name in cards.names()}
        else:
            found = _scripted(cards.forge)
            if own := {fold(name): name for name in own_names(cards)}:
                found = {name: facts for name, facts in found.items() if fold(name) not in own}
                found |= {name: _defined(cards, name) for name in own.values()}
        _of_every_card[cards] = found
    return _of_every_card[cards]


def _defined(cards: Cards, name: str) -> Facts:
    from apnap.decks.facts.definitions import read_definition

    return read_definition(cards.definition(name))


def _scripted(library: ForgeLibrary) -> dict[str, Facts]:
    rows = cached(
        "facts",
        library.revision,
        Path(__file__).parent.glob("*.py"),
        lambda: [read_script(library, name) for name in library.names()],
    )
    return {row[0]: Facts._make(_restored(row)) for row in rows}


def _restored(row: list[object]) -> list[object]:
    """JSON has turned the tuples into lists."""
    return [tuple(value) if type(value) is list else value for value in row]
