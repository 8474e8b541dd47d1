"""Which cards the names in a list mean."""

import functools
import re
import string
from collections.abc import Mapping
from dataclasses import replace

from apnap.api.cards import Cards, listed_tokens, own_names
from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.engine.state.pregame import pregame_action
from apnap.formats.decklists.listing import Line, Zone
from apnap.formats.forge.index import name_key

_MOST_ADVISED = 60
_MOST_NAMED = 300
_TOKEN = " Token"

_SET_AFTER_SLASH = re.compile(r"(.+) / [a-z0-9]{3}", re.IGNORECASE)
_TOKEN_SET = re.compile(r"T([A-Z0-9]{3})")
_TYPES = re.compile(r"(?m)^Types:(.*)")
_LEADING_TYPES = {"creature", "planeswalker", "background", "vehicle", "spacecraft"}  # CR 903.3


def card_named(name: str, cards: Cards) -> str | None:
    """As `Cards.find`, but also by a flavour name, and by any way to write a card's two names."""
    if found := _by_one_name(name, cards):
        return found
    if coded := _SET_AFTER_SLASH.fullmatch(name):
        return _by_one_name(coded[1], cards)
    halves = re.split(r"/+", name, maxsplit=2)
    if len(halves) != 2:
        return None
    front, back = (_by_one_name(half, cards) for half in halves)
    # A melded face is written in the script of only one of its two cards.
    is_meld = bool(front and back) and all(
        "AlternateMode:Meld" in _script(each or "", cards) for each in (front, back)
    )
    return front if front == back or is_meld else None


def spelled(name: str, cards: Cards) -> str:
    """As `card_named`, but an unknown name raises InvalidInput with the nearest spelling."""
    return card_named(name, cards) or cards.spelled(name)


def resolved(lines: list[Line], cards: Cards) -> tuple[list[Line], dict[str, str]]:
    """The lines in the pool's spellings, and where each name that it lacks first stands.

    Those from a set of tokens are moved to their zone. Tokens and the maybeboard are never played,
    so any name will do.
    """
    find = functools.cache(lambda name: card_named(name, cards))
    is_token_set = functools.cache(lambda code: _is_token_set(code, cards))
    known: list[Line] = []
    unknown: dict[str, str] = {}
    for line in lines:
        if line.written not in ("", line.name) and (whole := cards.find(line.written)):
            known.append(replace(line, name=whole, set_code="", number=""))
        elif line.zone == Zone.TOKENS or is_token_set(line.set_code.upper()):
            known.append(replace(line, zone=Zone.TOKENS))
        elif (name := find(line.name)) or line.zone == Zone.MAYBEBOARD:
            known.append(replace(line, name=name or line.name))
        elif is_token(line.name, cards):
            known.append(replace(line, name=token_name(line.name)))
        else:
            unknown.setdefault(line.name, line.where)
    return known, unknown


def token_name(name: str) -> str:
    """What a token is called where it stands among cards, since one of them may have its name."""
    return string.capwords(name).removesuffix(_TOKEN) + _TOKEN


def is_token(name: str, cards: Cards) -> bool:
    return name in listed_tokens(cards) or (name.lower().endswith(" token") and name not in cards)


def unknown_names(unknown: Mapping[str, str], cards: Cards) -> InvalidInput:
    """One error for all of them, given where each stands, with the nearest names."""
    rows = []
    for number, (name, where) in enumerate(list(unknown.items())[:_MOST_NAMED]):
        nearest = cards.nearest(name) if number < _MOST_ADVISED else []
        hint = f"; did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
        rows.append(f"{where}{': ' if where else ''}no card is named {quoted(name)}{hint}")
    if len(unknown) > _MOST_NAMED:
        rows.append(f"{len(unknown) - _MOST_NAMED:,} more names are unknown")
    if cards.forge is None:
        rows.append(
            "Only the starter pool is in use: `apnap cards fetch` brings Forge's cards, and"
            " --cards adds your own"
        )
    return InvalidInput("\n".join(rows))


def can_lead(name: str, cards: Cards) -> bool:
    """Whether it is the sort of card that is a commander. Legality is another question."""
    if name in listed_tokens(cards):
        return False
    if script := _script(name, cards):
        types = _TYPES.search(script)
        words = set(types[1].lower().split() if types else ())
    else:
        card = cards.definition(name)
        words = {word.lower() for word in (*card.types, *card.subtypes)}
    return "legendary" in words and not words.isdisjoint(_LEADING_TYPES)


def has_companion(name: str, cards: Cards) -> bool:
    """Forge's scripts are only read, so that a sideboard costs next to nothing."""
    if (script := _script(name, cards)) and "K:Companion" not in script:
        return False
    if cards.missing(name):
        return name not in listed_tokens(cards)
    return pregame_action(cards.definition(name).traits, "companion") is not None


def _by_one_name(name: str, cards: Cards) -> str | None:
    if found := cards.find(name) or cards.find(name.replace("`", "'")):
        return found
    key = name_key(name)
    if own := _own_faces(cards).get(key):
        return own
    flavored = cards.forge.flavor_names.get(key) if cards.forge else None
    return cards.find(flavored) if flavored else None


@functools.lru_cache(maxsize=1)
def _own_faces(cards: Cards) -> dict[str, str]:
    return {
        name_key(each.name): own
        for own in own_names(cards)
        for each in (cards.definition(own), *cards.definition(own).faces)
    }


def _script(name: str, cards: Cards) -> str:
    """Forge's script of a card, or "" if it has none."""
    library = cards.forge
    return library.script(name) if library is not None and library.find(name) else ""


def _is_token_set(code: str, cards: Cards) -> bool:
    """Scryfall's code for a set's tokens is the set's own with a T before it."""
    marked = _TOKEN_SET.fullmatch(code)
    if not marked or cards.forge is None:
        return bool(marked)
    codes = {
        each for edition in cards.forge.editions() for each in (edition.code, *edition.aliases)
    }
    return marked[1] in codes and code not in codes
