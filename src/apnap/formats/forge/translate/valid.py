"""Forge's `Valid` expressions, such as `Creature.YouCtrl+powerGE2,Player`, as filters."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from apnap.engine.mechanics.faces import Shows
from apnap.engine.mechanics.filters import IS_PLAYER, Among, InZone, IsSubtype, IsType, Not
from apnap.engine.mechanics.selectors import OPPONENTS, YOU
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.terms import PERMANENT_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import ANYTHING, Filter
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import all_of, any_of, negated
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.tribes import base_as_printed

if TYPE_CHECKING:
    from apnap.formats.forge.translate.scope import Scope


IS_PERMANENT: Filter = IsType(tuple(names_in(PERMANENT_TYPES, TYPE_NAMES)))

_PLAYER_BASES: dict[str, Filter] = {
    "Player": ANYTHING,
    "Opponent": Among(OPPONENTS),
    "You": Among(YOU),
}
_OBJECT_BASES: dict[str, Filter] = {
    "Card": ANYTHING,
    "card": ANYTHING,
    "Permanent": IS_PERMANENT,
    "Emblem": all_of(InZone(("command",)), Not(IsType(TYPE_NAMES))),
    "Spell": InZone(("stack",)),
    "Any": IsType(("creature", "planeswalker", "battle")),  # CR 115.4
}
_CHARACTERISTIC = re.compile(r"^(?!Card\b)|[.+](AdventureCard|with[A-Z]|named|non[A-Z])")
# What a card's own abilities exiled, they exiled face up or let a player look at.
_LINK = re.compile("Remembered|Imprinted|Exiled|Self|Chosen|Trigger|face(Up|Down)")

# Where an expression starts by naming objects, its properties are relative to those.
_RELATIVE = {
    "Self": "!NotDefined{}",
    "Other": "NotDefined{}",
    "StrictlyOther": "NotDefined{}",
    "sameName": "sharesNameWith {}",
    "Attached": "AttachedTo {}",
    **{
        each: each + " {}"
        for each in (
            "SharesColorWith",
            "sharesCardTypeWith",
            "sharesCreatureTypeWith",
            "sharesControllerWith",
            "sharesPermanentTypeWith",
            "canProduceSameManaTypeWith",
            "PairedWith",
        )
    },
}


def alternatives(text: str) -> list[tuple[str, list[str]]]:
    """Each alternative's base and properties. A comma followed by a space is inside a name."""
    parts = [part.strip().partition(".") for part in re.split(r",(?! )", text)]
    return [(base, rest.split("+") if rest else []) for base, _, rest in parts]


def names_players(text: str) -> bool:
    return any(base in _PLAYER_BASES or base == "Any" for base, _ in alternatives(text))


def names_objects(text: str) -> bool:
    return any(base not in _PLAYER_BASES for base, _ in alternatives(text))


def type_filter(word: str) -> Filter | None:
    """A card type, supertype or subtype, as Forge spells it."""
    if word.lower() in TYPE_NAMES and word.istitle():
        return IsType((word.lower(),))
    return IsSubtype(word) if is_known_subtype(word) else None


def face_up_if_described(text: str, zones: tuple[str, ...]) -> Filter:
    """A card that is face down in exile has no characteristics to go by (CR 406.3a)."""
    is_described = "exile" in zones and _CHARACTERISTIC.search(text) and not _LINK.search(text)
    return Not(Shows("face_down")) if is_described else ANYTHING


def object_filter(scope: Scope, text: str) -> Filter:
    return any_of(*[_object(scope, base, rest) for base, rest in alternatives(text)])


def player_filter(scope: Scope, text: str) -> Filter:
    return any_of(*[_player(scope, base, rest) for base, rest in alternatives(text)])


def entity_filter(scope: Scope, text: str) -> Filter:
    filters = []
    for base, properties in alternatives(text):
        if base in _PLAYER_BASES:
            is_implied = base != "Player"
            filters.append(
                all_of(ANYTHING if is_implied else IS_PLAYER, _player(scope, base, properties))
            )
        elif base == "Any":
            if not all(each.startswith(("!", "NotDefined")) for each in properties):
                raise Missing("property of any target")
            filters += [_object(scope, base, properties), IS_PLAYER]  # no player is excepted
        else:
            is_implied = base != "Card" and not base.startswith("!")
            filters.append(
                all_of(ANYTHING if is_implied else Not(IS_PLAYER), _object(scope, base, properties))
            )
    return any_of(*filters)


def _object(scope: Scope, base: str, properties: list[str]) -> Filter:
    if base == "Creature":
        base = base_as_printed(scope.unit.oracle, properties)
    name = base.removeprefix("!")
    kind = _OBJECT_BASES.get(name) or type_filter(name)
    if name == "OriginalHost":
        kind = Among(scope.objects(name))
    if kind is None and re.fullmatch(r"(Targeted|Remembered|Imprinted|Triggered)\w*", name):
        named = "Targeted" if name == "TargetedCard" else name
        named = (
            "TriggeredCard"
            if name == "Triggered" and "sharesPermanentTypeWith" in properties
            else named
        )
        properties = [_RELATIVE.get(each, each).format(named) for each in properties]
        base, kind = "Card", ANYTHING if properties else Among(scope.objects(named))
        if any(re.search("Source|Paired$|By$|With$", each) for each in properties):
            raise Missing(f"filter {name}")
    if kind is None:
        raise Missing(f"filter {name}")
    whole = all_of(kind, *_properties(scope, registry.object_property, properties))
    return negated(whole) if base.startswith("!") else whole


def _player(scope: Scope, base: str, properties: list[str]) -> Filter:
    if base not in _PLAYER_BASES:
        raise Missing(f"player filter {base}")
    return all_of(_PLAYER_BASES[base], *_properties(scope, registry.player_property, properties))


def _properties(scope: Scope, table: registry.ByPattern[Filter], texts: list[str]) -> list[Filter]:
    filters = []
    for text in texts:
        with scope.unit.collecting():
            found = table.translate(scope, text.removeprefix("!"))
            filters.append(negated(found) if text.startswith("!") else found)
    return filters
