"""Scryfall's card objects as rows. Unknown fields, layouts and formats are let through."""

from __future__ import annotations

import datetime
from typing import Any, NoReturn

from apnap.core.errors import InvalidInput
from apnap.core.spelling import fold, quoted
from apnap.decks.catalog.bulk_file import Item
from apnap.decks.catalog.keys import COLORS, cost_key, is_storable, type_key

Row = dict[str, Any]

# What is no card of a deck or a game's set-up, though it may bear a card's name.
_EXTRA_LAYOUTS = {"token", "double_faced_token", "emblem", "art_series", "front_card"}
_EXTRA_TYPES = {"Token", "Card", "Emblem"}
_LONGEST_KEY = 500  # PostgreSQL indexes nothing much longer. The longest name has 141 characters.
_MOST_MANA = 1e9


class _Fields:
    """A JSON object whose fields are checked as they are read. A null is an absent field."""

    def __init__(self, value: Any, where: str) -> None:
        self._where = where
        if not isinstance(value, dict):
            self.fail("expected a card object")
        self.values: dict[str, Any] = value

    def fail(self, cause: str) -> NoReturn:
        raise InvalidInput(f"{self._where}: {cause}")

    def text(self, key: str) -> str:
        value = self.values.get(key)
        if value is None:
            return ""
        if not isinstance(value, str) or not is_storable(value):
            self.fail(f"{key!r} is not text")
        return value

    def key(self, key: str, *, required: bool = True) -> str:
        value = self.text(key)
        if required and not value:
            self.fail(f"the card has no {key!r}")
        if len(value) > _LONGEST_KEY:
            self.fail(f"{key!r} is longer than the limit of {_LONGEST_KEY} characters")
        return value

    def date(self, key: str) -> datetime.date | None:
        text = self.text(key)
        try:
            return datetime.date.fromisoformat(text) if text else None
        except ValueError:
            self.fail(f"{key!r} is {quoted(text)}, and not a date such as 2026-07-31")

    def number(self, key: str) -> float:
        value = self.values.get(key) or 0
        if not isinstance(value, int | float) or not 0 <= value <= _MOST_MANA:
            self.fail(f"{key!r} is not a number from 0 to {_MOST_MANA:,.0f}")
        return float(value)

    def items(self, key: str) -> list[Any]:
        value = self.values.get(key) or []
        if not isinstance(value, list):
            self.fail(f"{key!r} is not a list")
        return value

    def colors(self, key: str) -> str:
        letters = self.items(key)
        return "".join(color for color in COLORS if color in letters)

    def words(self, key: str) -> dict[str, str]:
        value = self.values.get(key) or {}
        is_texts = isinstance(value, dict) and set(map(type, value.values())) <= {str}
        if not is_texts or not is_storable("".join((*value, *value.values()))):
            self.fail(f"{key!r} is not an object of texts")
        return value


class Printing:
    """One card object. Raises InvalidInput if it is something else."""

    def __init__(self, item: Item) -> None:
        fields = self._fields = _Fields(item.value, item.where)
        if (kind := fields.text("object")) not in ("card", ""):
            fields.fail(f"is a {quoted(kind)} object, not a card: give a bulk file of cards")
        self.id = fields.key("id")
        self._faces = [_Fields(face, item.where) for face in fields.items("card_faces")]
        # A reversible card is another card printed on both sides. Only its faces say which.
        self._is_reversible = bool(self._faces) and not fields.text("oracle_id")
        self._front = self._faces[0] if self._is_reversible else fields
        self.oracle_id = self._front.key("oracle_id")
        self.legalities = fields.words("legalities")
        for part in (fields, *self._faces):
            part.key("name")
        self.row: Row = {
            "id": self.id,
            "oracle_id": self.oracle_id,
            "set_code": fields.key("set", required=False).lower(),
            "collector_number": fields.text("collector_number"),
            "lang": fields.text("lang"),
            "rarity": fields.text("rarity"),
            "released": fields.date("released_at"),
            "raw": item.raw,
        }

    @property
    def rank(self) -> tuple[int, datetime.date, str]:
        """The highest speaks for its card: the newest English, ordinary printing on paper."""
        values = self._fields.values
        flaws = (
            8 * self._is_reversible
            + 4 * (values.get("lang") != "en")
            + 2 * (values.get("set_type") in ("memorabilia", "token"))
            + any(values.get(flag) for flag in ("digital", "promo", "oversized", "flavor_name"))
        )
        return -flaws, self.row["released"] or datetime.date.min, self.id

    def card_row(self) -> Row:
        fields, front = self._fields, self._front
        faces = self._faces or [fields]
        if self._is_reversible:
            faces = list({face.text("name"): face for face in faces}.values())
        layout = front.text("layout") or fields.text("layout")
        full_name = " // ".join(face.text("name") for face in faces)
        name = full_name if layout == "split" else faces[0].text("name")
        costs = [cost for face in faces if (cost := face.text("mana_cost"))]
        type_line = " // ".join(face.text("type_line") for face in faces)
        text = "\n//\n".join(face.text("oracle_text") for face in faces)
        has_own_colors = fields.values.get("colors") is not None
        return {
            "oracle_id": self.oracle_id,
            "printing_id": self.id,
            "name": name,
            "full_name": full_name,
            "layout": layout,
            "is_extra": layout in _EXTRA_LAYOUTS or type_line.partition(" ")[0] in _EXTRA_TYPES,
            "mana_cost": " // ".join(costs),
            "mana_value": front.number("cmc"),
            "type_line": type_line,
            "oracle_text": text,
            "colors": (fields if has_own_colors else faces[0]).colors("colors"),
            "color_identity": fields.colors("color_identity"),
            "legalities": self.legalities,
            "name_key": fold(name),
            "full_name_key": fold(full_name),
            "cost_key": cost_key(costs),
            "type_key": type_key(type_line),
            "text_key": fold(text),
        }
