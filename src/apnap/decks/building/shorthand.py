"""A random deck in one word: `random:colors=WU,seed=7`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.decks.building import profile
from apnap.decks.building.builder import DeckBuilder

_REPEATABLE = ("set", "pool", "collection", "include")
_KEYS = ("colors", "seed", "size", "format", "lists", *_REPEATABLE, *profile.KEYS)
_OTHER_SPELLINGS = {"colours": "colors", "sets": "set"}
# A name or a list of weights may hold commas, so only one before a key ends a value.
_BETWEEN_SETTINGS = re.compile(r",\s*(?=[A-Za-z_]+\s*=)")
_COUNTED = re.compile(r"([0-9]{1,9})x? +(.+)", re.IGNORECASE)


def random_deck(settings: str, cards: Cards) -> Deck:
    """`settings` is what follows `random:`."""
    given = _parsed(settings)
    builder = DeckBuilder(
        cards,
        format=given.get("format"),
        sets=set_codes(given.get("set", ())),
        pool=[Path(path) for path in given.get("pool", ())] or None,
        collection=given.get("collection"),
        lists=given.get("lists", "auto"),
    )
    return builder.build(
        given.get("colors"),
        size=_whole(given, "size"),
        include=counted_names(given.get("include", []), cards),
        profile={key: given[key] for key in profile.KEYS if key in given},
        seed=_whole(given, "seed"),
    )


def set_codes(entries: Iterable[str]) -> list[str]:
    """From `DSK` and `DSK,BLB`."""
    return [code.strip() for entry in entries for code in entry.split(",")]


def counted_names(entries: Iterable[str], cards: Cards) -> dict[str, int | None]:
    """From `Shock` and `2 Shock`. A name given twice has both counts."""
    counts: dict[str, int | None] = {}
    for entry in map(str.strip, entries):
        counted = None if entry in cards else _COUNTED.fullmatch(entry)
        if counted is None:
            counts[entry] = None
        else:
            counts[counted[2]] = (counts.get(counted[2]) or 0) + int(counted[1])
    return counts


def _parsed(settings: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for setting in filter(None, _BETWEEN_SETTINGS.split(settings.strip().removesuffix(","))):
        written, equals, value = (part.strip() for part in setting.partition("="))
        key = _OTHER_SPELLINGS.get(written.lower(), written.lower())
        if not equals:
            raise InvalidInput(f"random: {quoted(setting)} is no KEY=VALUE, such as colors=WU")
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
            raise InvalidInput(f"random: there is no key {quoted(written)}{hint}")
        if key in _REPEATABLE:
            given.setdefault(key, []).append(value)
        elif key in given:
            raise InvalidInput(f"random: {key} is given twice")
        else:
            given[key] = value
    return given


def _whole(given: dict[str, Any], key: str) -> int | None:
    if key in given and not re.fullmatch(r"-?[0-9]{1,30}", given[key]):
        raise InvalidInput(f"random: {key} is a whole number, not {quoted(given[key])}")
    return int(given[key]) if key in given else None
