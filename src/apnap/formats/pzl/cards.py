"""One object of a `.pzl` zone, read and written: `Grizzly Bears|Tapped|Counters:P1P1=2`."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from apnap.core.spelling import did_you_mean, quoted
from apnap.formats.pzl import values
from apnap.formats.pzl.position import CardSpec, InlineToken, TokenScript

# Told of each piece that is not modelled, so that one error can name them all.
Refuse = Callable[[str], None]


class _Attribute(NamedTuple):
    """How a field of `CardSpec` is spelled. One with no `parse` is a flag."""

    name: str
    field: str
    parse: Callable[[str], Any] | None = None
    format: Callable[[Any], str] = str
    needs_battlefield: bool = False


def _format_colors(letters: str) -> str:
    return ",".join(values.COLOR_NAMES.get(letter, letter) for letter in letters)


def _parse_names(text: str) -> tuple[str, ...]:
    """A comma in a name is written `^`."""
    names = tuple(name.replace("^", ",") for name in values.pieces(text, ","))
    if len(names) > _MOST_MERGED:
        raise ValueError(f"there are over {_MOST_MERGED}")
    return names


def _format_names(names: tuple[str, ...]) -> str:
    return ",".join(name.replace(",", "^") for name in names)


def _parse_level(text: str) -> int:
    return values.parse_number(text, 1, 3)


_MOST_MERGED = 100
_SET_CODE = re.compile(r"[A-Z0-9]{1,3}")
_SEAT_FIELDS = ("owner", "enchanting_player")

_ATTRIBUTES = (
    _Attribute("Set", "set_code", str),
    _Attribute("Art", "art", values.parse_number),
    _Attribute("Id", "id", values.parse_number),
    _Attribute("Owner", "owner", values.parse_seat),
    _Attribute("IsToken", "is_token"),
    _Attribute("IsCommander", "is_commander"),
    _Attribute("Counters", "counters", values.parse_counters, values.format_counters),
    _Attribute("ChosenColor", "chosen_colors", values.parse_colors, _format_colors),
    _Attribute("ChosenType", "chosen_type", str),
    _Attribute("NoETBTrigs", "no_etb_triggers"),
    _Attribute("Tapped", "tapped", needs_battlefield=True),
    _Attribute("SummonSick", "summon_sick", needs_battlefield=True),
    _Attribute("Damage", "damage", values.parse_number, needs_battlefield=True),
    _Attribute("AttachedTo", "attached_to", values.parse_number, needs_battlefield=True),
    _Attribute("EnchantingPlayer", "enchanting_player", values.parse_seat, needs_battlefield=True),
    _Attribute("Attacking", "attacking", needs_battlefield=True),
    _Attribute("Monstrous", "monstrous", needs_battlefield=True),
    _Attribute("Renowned", "renowned", needs_battlefield=True),
    _Attribute("Transformed", "transformed", needs_battlefield=True),
    _Attribute("Modal", "modal", needs_battlefield=True),
    _Attribute("Flipped", "flipped", needs_battlefield=True),
    _Attribute("FaceDown", "face_down"),
    _Attribute("UnlockedRoom", "unlocked", str, needs_battlefield=True),
    _Attribute("OnAdventure", "on_adventure"),
    _Attribute("Foretold", "foretold"),
    _Attribute("Meld", "melded_with", str, needs_battlefield=True),
    _Attribute("MergedCards", "merged", _parse_names, _format_names, needs_battlefield=True),
    _Attribute("Suspected", "suspected", needs_battlefield=True),
    _Attribute("ClassLevel", "class_level", _parse_level, needs_battlefield=True),
    _Attribute("NamedCard", "named_card", str),
    _Attribute("ExiledWith", "exiled_with", values.parse_number),
    _Attribute("RememberedCards", "remembered", values.parse_numbers, values.format_numbers),
    _Attribute("Imprinting", "imprinted", values.parse_numbers, values.format_numbers),
    _Attribute("ChosenCards", "chosen_cards", values.parse_numbers, values.format_numbers),
    _Attribute("ExecuteScript", "script", values.parse_script, values.format_script),
)
_BY_NAME = {attribute.name.lower(): attribute for attribute in _ATTRIBUTES}

_TOKEN_FIELDS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "p": ("power", values.parse_signed),
    "t": ("toughness", values.parse_signed),
    "color": ("colors", values.parse_colors),
    "types": ("types", lambda text: tuple(values.pieces(text, "-"))),
    "keywords": ("keywords", lambda text: tuple(values.pieces(text, "-"))),
    "image": ("image", str),
}


def parse_card(text: str, zone: str, line: int, refuse: Refuse) -> CardSpec:
    """One object of a zone. Raises ValueError with the cause."""
    head, _, attributes = text.partition("|")
    card = _parse_identity(" ".join(head.split()), refuse)
    fields: dict[str, Any] = {}
    for item in values.pieces(attributes, "|"):
        name, _, value = map(str.strip, item.partition(":"))
        attribute = _BY_NAME.get(name.lower())
        if attribute is None and not value and _SET_CODE.fullmatch(name):  # as in a deck list
            attribute, value = _BY_NAME["set"], name
        if attribute is _BY_NAME["set"] and not value:
            continue
        if attribute is None:
            refuse(f"card attribute {quoted(name)}{_nearest_attribute(name)}")
            continue
        try:
            if attribute.needs_battlefield and zone != "battlefield":
                raise ValueError(f"it applies on the battlefield, not in the {zone}")
            for field, parsed in _parse_attribute(attribute, value).items():
                if fields.setdefault(field, parsed) != parsed:
                    raise ValueError("it is given twice")
        except ValueError as error:
            raise ValueError(f"{attribute.name} of {quoted(head.strip())}: {error}") from None
    return CardSpec(card, line=line, **fields)


def _nearest_attribute(name: str) -> str:
    if name.lower() in ("chosentype2", "namedcard2"):  # Forge's own, and no misspellings.
        return ""
    return did_you_mean(name, (attribute.name for attribute in _ATTRIBUTES))


def _parse_attribute(attribute: _Attribute, value: str) -> dict[str, Any]:
    if attribute.field == "attacking" and value[:1].isdigit():
        return {"attacking": True, "attacked": values.parse_number(value)}
    if attribute.parse is None:
        return {attribute.field: values.parse_truth(value or "true")}
    if not value:
        raise ValueError("it needs a value, after a colon")
    return {attribute.field: attribute.parse(value)}


def _parse_identity(text: str, refuse: Refuse) -> str | TokenScript | InlineToken:
    if not text:
        raise ValueError("a card has no name")
    if not text.startswith(("t:", "T:")):
        return text
    name, _, rest = map(str.strip, text[2:].partition(","))
    if not name:
        raise ValueError("a token has no name")
    details = values.pieces(rest, ",")
    # Forge tells the two forms apart by case. The commas do so too, however the file was typed.
    if not details:
        return TokenScript(name)
    fields: dict[str, Any] = {}
    for detail in details:
        key, _, value = map(str.strip, detail.partition(":"))
        if key.lower() in _TOKEN_FIELDS:
            field, parse = _TOKEN_FIELDS[key.lower()]
            if field in fields:
                raise ValueError(f"the token {quoted(name)} has {key} twice")
            fields[field] = parse(value)
        elif (key.lower(), value.lower()) != ("cost", "no cost"):
            refuse(f"token detail {quoted(detail)}")
    if not fields.get("types"):
        raise ValueError(f"the token {quoted(name)} needs types, as in Types:Creature-Cat")
    return InlineToken(name, **fields)


def format_card(spec: CardSpec, seat_name: Callable[[int], str]) -> str:
    parts = [_format_identity(spec.card)]
    plain = CardSpec(spec.card)
    for attribute in _ATTRIBUTES:
        value = getattr(spec, attribute.field)
        if value == getattr(plain, attribute.field):
            continue
        if attribute.field == "attacking" and spec.attacked is not None:
            parts.append(f"{attribute.name}:{spec.attacked}")
        elif attribute.parse is None:
            parts.append(attribute.name)
        else:
            spell = seat_name if attribute.field in _SEAT_FIELDS else attribute.format
            parts.append(f"{attribute.name}:{spell(value)}")
    return "|".join(parts)


def _format_identity(card: str | TokenScript | InlineToken) -> str:
    if isinstance(card, str):
        return card
    if isinstance(card, TokenScript):
        return f"T:{card.stem}"
    return (
        f"t:{card.name},P:{card.power},T:{card.toughness},Cost:no cost,Color:{card.colors or 'C'},"
        f"Types:{'-'.join(card.types)},Keywords:{'-'.join(card.keywords)},Image:{card.image}"
    )
