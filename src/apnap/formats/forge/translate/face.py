"""One face of a script as a card: its characteristics and its abilities."""

import re

from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.battles import Siege
from apnap.engine.mechanics.rare.copying import EnterAs
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.state.abilities import Ability, Spell
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES
from apnap.engine.state.words import DEFINE_SIZE_LAYER
from apnap.formats.forge.translate import costs, ignored, layouts
from apnap.formats.forge.translate.abilities import abilities_of, keywords_of
from apnap.formats.forge.translate.contradictions import contradictions
from apnap.formats.forge.translate.crosscheck import omissions
from apnap.formats.forge.translate.printed import without_reminders
from apnap.formats.forge.translate.registry import Missing, keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.unit import Unit

_CHARACTERISTICS = (
    "Name",
    "ManaCost",
    "Types",
    "PT",
    "Loyalty",
    "Defense",
    "Colors",
    *layouts.LAYOUT_LINES,
)
_TWO_WORD_SUBTYPES = ("Time Lord",)


def checked_card(unit: Unit) -> Card | None:
    """Whatever is missing, or at odds with the text, is noted in the unit."""
    with unit.collecting():
        card = _card(unit)
        if not unit.missing:
            unit.missing += omissions(card) + contradictions(card)
        return card
    return None


def _card(unit: Unit) -> Card:
    face = unit.face
    abilities: list[Ability] = []
    keywords: list[str] = []
    for key, value in face.lines:
        if key in ("A", "T", "S", "R"):
            abilities += abilities_of(Scope(unit), key, value)
        elif key == "K" or (key == "Text" and keyword.find(Scope(unit), value) is not None):
            simple, others = keywords_of(Scope(unit), [value])
            keywords += simple
            abilities += others
        elif key not in _CHARACTERISTICS and not ignored.is_ignored_line(key, value, face):
            unit.lack(f"line {key[:40]}")
    if any(sum(key == name for key, _ in face.lines) > 1 for name in _CHARACTERISTICS):
        unit.lack("line given twice")
    if sum(isinstance(ability, Spell) for ability in abilities) > 1:
        unit.lack("several spell abilities")

    cost = _mana_cost(unit)
    types, subtypes = _type_line(unit)
    if "battle" in types or face.value("Defense"):
        abilities.append(_siege(unit, subtypes))
    if face.value("Loyalty") == "X":  # CR 107.3m, 306.5b
        counters = Modify(EnterWithCounters("loyalty", Scope(unit).amount("Count$xPaid")), True)
        abilities.append(Replacement(Moves(destinations=("battlefield",)), counters, own=True))
    power, toughness = _size(unit, abilities)
    _check_variables(unit)
    return Card(
        unit.name,
        cost,
        types,
        subtypes,
        _colors(unit),
        power,
        toughness,
        _loyalty(unit),
        tuple(dict.fromkeys(keywords)),
        tuple(abilities),
        unit.x_mana,
        tuple(unit.limits),
        unit.oracle.replace("\\n", "\n"),
        text_colors=_text_colors(unit, cost),
    )


def _text_colors(unit: Unit, cost: str | None) -> tuple[str, ...]:
    """The colours that mana symbols outside reminder text add to its identity (CR 903.4)."""
    text = without_reminders(unit.oracle)
    letters = set("".join(re.findall(r"\{([WUBRGCP2/]+)\}", text))) - set(cost or "")
    return tuple(
        name for name, letter in zip(COLOR_NAMES, "WUBRG", strict=True) if letter in letters
    )


def _mana_cost(unit: Unit) -> str | None:
    text = unit.face.value("ManaCost") or "no cost"
    if text == "no cost":
        return None
    if "S" in text.split():  # it would be paid wrongly if the spell were given convoke
        raise Missing("{S} in the mana cost of a spell")
    if "X" in text.split():
        costs.require_announced_x(Scope(unit))
    return costs.mana_symbols(text)


def _type_line(unit: Unit) -> tuple[tuple[str, ...], tuple[str, ...]]:
    text = " ".join(unit.types)
    words = re.findall("|".join([*_TWO_WORD_SUBTYPES, r"\S+"]), text)
    types = tuple(word.lower() for word in words if word.lower() in TYPE_NAMES)
    subtypes = tuple(word for word in words if word.lower() not in TYPE_NAMES)
    if words[:1] == ["Dungeon"] and (unit.face.value("K") or ""):  # CR 309.1
        return (), ()
    if not unit.name or not types:
        raise Missing(f"type {words[0]}" if words and unit.name else "card with no name or type")
    for word in subtypes:
        if not is_known_subtype(word):
            unit.lack(f"type {word}")
    return types, subtypes


def _size(unit: Unit, abilities: list[Ability]) -> tuple[int, int]:
    text = unit.face.value("PT") or "0/0"
    halves = text.split("/")
    if len(halves) == 2 and all(re.fullmatch(r"[+-]?[0-9]{1,6}", half) for half in halves):
        return int(halves[0]), int(halves[1])
    # A star stands for what a characteristic-defining ability sets, or else for 0 (CR 208.2).
    is_defined = any(
        change.layer() == DEFINE_SIZE_LAYER
        for ability in abilities
        if isinstance(ability, Continuous)
        for change in ability.changes
    )
    is_set_on_entering = any(
        isinstance(word, EnterAs) for each in abilities for word in words_within(each)
    )
    if len(halves) != 2 or not (is_defined or is_set_on_entering):
        raise Missing("power or toughness that no ability defines")
    power, toughness = (int(half) if half.isdigit() else 0 for half in halves)
    return power, toughness


def _siege(unit: Unit, subtypes: tuple[str, ...]) -> Ability:
    text = unit.face.value("Defense") or ""
    if subtypes != ("Siege",) or not re.fullmatch(r"[0-9]{1,6}", text):
        raise Missing("battle that is no Siege with a fixed defense")
    return Siege(int(text))


def _loyalty(unit: Unit) -> int:
    text = unit.face.value("Loyalty") or "0"
    if text == "X" and "X" in (unit.face.value("ManaCost") or ""):
        return 0
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise Missing("variable loyalty")
    return int(text)


def _colors(unit: Unit) -> tuple[str, ...] | None:
    text = unit.face.value("Colors")
    if ("K", "Devoid") in unit.face.lines:
        return ()  # CR 702.114a
    if text is None:
        return None
    if text == "all":
        return COLOR_NAMES
    names = [
        name.strip().lower() for name in text.split(",") if name.strip().lower() != "colorless"
    ]
    if not set(names) <= set(COLOR_NAMES):
        raise Missing(f"colour {text}")
    return tuple(name for name in COLOR_NAMES if name in names)


def _check_variables(unit: Unit) -> None:
    """A variable that nothing read is only a symptom while something else is missing."""
    for name in unit.face.svars.keys() & ignored.SVARS:
        unit.used_svars.add(name)
        unit.excuse_svars(unit.face.svars[name])
    for name, value in unit.face.svars.items():  # a hint that another variable carries
        if value.removeprefix("SVar:").partition(":")[0] in ignored.SVARS and ":" in value:
            unit.used_svars.add(name)
    is_leftover = unit.face.svars.get("X") == "Count$xPaid"
    if is_leftover and not re.search(r"\bX\b", unit.face.value("Oracle") or "X"):
        unit.used_svars.add("X")
    if not unit.missing:
        for name in unit.face.svars:
            if name not in unit.used_svars:
                unit.lack(f"unused SVar {name}")
