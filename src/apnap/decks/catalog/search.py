"""Finding cards. A user's words are compared as plain text, in any case and accents."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.spelling import did_you_mean, fold, quoted
from apnap.decks.catalog.keys import COLORS, cost_key, is_storable, type_key
from apnap.decks.catalog.lookup import Catalog
from apnap.decks.catalog.tables import cards, printings

with extra("catalog"):
    import sqlalchemy as sa

if TYPE_CHECKING:
    from apnap.api.cards import Cards

MAX_QUERY_CHARACTERS = 1000

_Condition = sa.ColumnElement[bool]

_COLOR_NAMES = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_COLORLESS = ("c", "colorless", "colourless")
_COMPARISONS = {
    "": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NUMBER = r"(\d{1,9}(?:\.\d)?)"
_COST_SYMBOL = r"\{[^{}]+\}|\d+|[WUBRGCSXYZ]"
_SHOWN = (
    *("name", "full_name", "oracle_id", "layout", "mana_cost", "mana_value", "type_line"),
    *("oracle_text", "colors", "color_identity", "legalities", "first_released"),
)


@dataclass(frozen=True)
class Query:
    """A card must meet all that is given. docs/catalog.md has the meanings."""

    name: str = ""
    types: Sequence[str] = ()
    texts: Sequence[str] = ()
    colors: str = ""
    identity: str = ""
    cost: str = ""
    mana_value: str = ""
    legal_in: str = ""
    set_code: str = ""
    supported: bool | None = None
    extras: bool = False


@dataclass(frozen=True)
class Found:
    """`total` is None where counting would mean translating every card that matches."""

    cards: list[dict[str, Any]]
    has_more: bool
    total: int | None


def search(catalog: Catalog, query: Query, pool: Cards, limit: int | None = None) -> Found:
    """Cards in the order of their names, an exact match first. `pool` says what is supported."""
    conditions = list(_conditions(query, catalog.formats))
    order = (cards.c.name_key != fold(query.name), cards.c.name_key, cards.c.oracle_id)
    shown = [cards.c[column] for column in _SHOWN]
    statement = sa.select(cards.c.is_extra, *shown).where(*conditions).order_by(*order)
    found: list[dict[str, Any]] = []
    total = None
    with catalog.database.reading() as connection:
        if query.supported is None:
            total = connection.scalar(
                sa.select(sa.func.count()).select_from(cards).where(*conditions)
            )
        with connection.execution_options(yield_per=200).execute(statement) as rows:
            for row in rows:
                card = _described(row, pool)
                if query.supported in (None, card["supported"]):
                    if len(found) == limit:
                        return Found(found, True, total)
                    found.append(card)
    return Found(found, False, len(found))


def _described(row: sa.Row[Any], pool: Cards) -> dict[str, Any]:
    card = {column: getattr(row, column) for column in _SHOWN}
    card["first_released"] = row.first_released and row.first_released.isoformat()
    is_known = not row.is_extra and row.name in pool
    missing = pool.missing(row.name) if is_known else ["not in the card pool"]
    return card | {"supported": not missing, "missing": missing}


def _conditions(query: Query, formats: Sequence[str]) -> Iterator[_Condition]:
    words = " ".join((query.name, *query.types, *query.texts, query.cost, query.set_code))
    if len(words) > MAX_QUERY_CHARACTERS:
        raise InvalidInput(
            f"the search is longer than the limit of {MAX_QUERY_CHARACTERS:,} characters"
        )
    if not is_storable(words):
        raise InvalidInput("the search is not valid text")
    if not query.extras:
        yield ~cards.c.is_extra
    for word in fold(query.name).split():
        yield cards.c.full_name_key.contains(word, autoescape=True)
    for word in " ".join(query.types).replace(",", " ").split():
        yield cards.c.type_key.contains(type_key(word), autoescape=True)
    for phrase in query.texts:
        yield cards.c.text_key.contains(fold(phrase), autoescape=True)
    if query.colors:
        colors = _colors(query.colors)
        yield from map(cards.c.colors.contains, colors) if colors else [cards.c.colors == ""]
    if query.identity:
        allowed = _colors(query.identity)
        yield from (~cards.c.color_identity.contains(c) for c in COLORS if c not in allowed)
    if query.cost:
        yield cards.c.cost_key.contains(cost_key([_in_braces(query.cost)]), autoescape=True)
    if query.mana_value:
        yield _mana_value(query.mana_value)
    if query.legal_in:
        status = cards.c.legalities[_format(query.legal_in, formats)].as_string()
        yield status.in_(("legal", "restricted"))
    if query.set_code:
        in_set = printings.c.set_code == query.set_code.lower()
        yield cards.c.oracle_id.in_(sa.select(printings.c.oracle_id).where(in_set))


def _colors(text: str) -> set[str]:
    words = [word for word in re.findall(r"[^\s,{}]+", text.lower()) if word not in _COLORLESS]
    letters = set("".join(_COLOR_NAMES.get(word, word.upper()) for word in words))
    if not letters <= set(COLORS):
        hint = did_you_mean(text, [*_COLOR_NAMES, "colorless"])
        raise InvalidInput(f"{quoted(text)} is not colours: give letters of WUBRG, or C{hint}")
    return letters


def _in_braces(cost: str) -> str:
    text = "".join(cost.upper().split())
    symbols = re.findall(_COST_SYMBOL, text)
    if "".join(symbols) != text:
        raise InvalidInput(f"{quoted(cost)} is not a mana cost such as 1RR or {{2}}{{W/U}}")
    return "".join(f"{{{symbol.strip('{}')}}}" for symbol in symbols)


def _mana_value(text: str) -> _Condition:
    bare = "".join(text.split())
    if compared := re.fullmatch(f"([<>]?=?){_NUMBER}", bare):
        condition: _Condition = _COMPARISONS[compared[1]](cards.c.mana_value, float(compared[2]))
        return condition
    if (span := re.fullmatch(f"{_NUMBER}-{_NUMBER}", bare)) and float(span[1]) <= float(span[2]):
        return cards.c.mana_value.between(float(span[1]), float(span[2]))
    raise InvalidInput(f"{quoted(text)} is not a mana value such as 3, 2-4, '<=2' or '>5'")


def _format(text: str, formats: Sequence[str]) -> str:
    name = re.sub(r"[\s_-]", "", text.lower())
    if name not in formats:
        hint = did_you_mean(name, formats) or f": it has {', '.join(formats)}"
        raise InvalidInput(f"the catalog has no format named {quoted(text)}{hint}")
    return name
