"""Gathers a run's properties for a deck, and doubts code that was made for another."""

import ast
import os
from collections.abc import Iterable

from apnap.api.deck import Deck
from apnap.api.sight import listed
from apnap.core.errors import InvalidInput
from apnap.goldfish.english.meaning import NotUnderstood
from apnap.goldfish.english.names import DeckNames
from apnap.goldfish.properties import Model, Property, load_properties, read_property
from apnap.goldfish.properties.reading import property_from

Asked = str | os.PathLike[str] | Property

_MOST_NAMED = 5


def gather(
    asked: Iterable[Asked], deck: Deck, model: Model | None, life: int | None = None
) -> list[Property]:
    """Text is one property, and a path a file of them. English is read against this deck."""
    found = []
    for each in asked:
        if isinstance(each, Property):
            found.append(each)
        elif isinstance(each, str):
            found.append(read_property(each, deck, model, life=life))
        elif isinstance(each, os.PathLike):
            found += load_properties(each, deck, model, life=life)
        else:
            raise InvalidInput(f"a property is text or the path of a file, not {each!r:.80}")
    return found


def doubts(properties: Iterable[Property], deck: Deck) -> list[str]:
    """Of code that lists cards, and leaves out some that its English takes in for this deck."""
    names, found = DeckNames(deck), []
    for number, each in enumerate(properties, 1):
        texts = _texts_in(each.code)
        if not each.text or not any(text in deck.cards for text in texts):
            continue
        try:
            fresh = property_from(each.when or str(each.deadline), each.text, names, None)
        except NotUnderstood:
            continue
        if missing := sorted(_texts_in(fresh.code).intersection(names.facts) - texts):
            more = [f"{len(missing) - _MOST_NAMED} more"] * (len(missing) > _MOST_NAMED)
            found.append(
                f"the code of property {number} may be for another deck: it leaves out"
                f" {listed(missing[:_MOST_NAMED] + more)}. Delete the code to have it made again"
            )
    return found


def _texts_in(code: str) -> set[str]:
    constants = (node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}
