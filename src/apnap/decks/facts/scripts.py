"""The facts in a Forge script, read without translating it."""

import re

from apnap.decks.facts.printed import (
    BASIC_LANDS,
    COLORS,
    PARTNER,
    PARTNER_WITH,
    Face,
    Facts,
    color_letters,
    facts_from,
)
from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES
from apnap.formats.forge import script as syntax
from apnap.formats.forge.library import ForgeLibrary

_LAYOUTS = {"DoubleFaced": "transforming", "Prepare": "preparation"}
_NONTRADITIONAL = ("conspiracy", "dungeon", "phenomenon", "plane", "scheme", "vanguard")
_TYPES = frozenset((*TYPE_NAMES, *_NONTRADITIONAL))
_TYPE_WORD = re.compile(r"Time Lord|\S+")
_COLORED_TOKEN = re.compile(r"(?<![^ :])[WUBRGCP2/]+(?![^ :])")
_LETTERS = dict(zip(COLOR_NAMES, COLORS, strict=True))

# Keywords that stand for an activated ability (CR 702).
_ACTIVATED = re.compile(
    "(?:Adapt|Aura swap|Craft|Cycling|Embalm|Encore|Equip|Eternalize|Fortify|Level up|Ninjutsu"
    "|Outlast|Reconfigure|Scavenge|Specialize|Transfigure|Transmute|Unearth"
    "|(?:Class|Monstrosity|Reinforce|TypeCycling):[^:]*):([^:]*)"
)


def read_script(library: ForgeLibrary, name: str) -> Facts:
    """`name` is as the library spells it."""
    faces = _faces(library.script(name))
    mode = faces[0].value("AlternateMode") or "" if len(faces) > 1 else ""
    layout = _LAYOUTS.get(mode, mode.lower())
    read = [_face(_written_out(face, library)) for face in faces]
    is_room = layout == "split" and "Room" in read[0].subtypes
    return facts_from(name, "room" if is_room else layout, read)


def _faces(script: str) -> list[syntax.Face]:
    """What a card can specialize into is no part of it."""
    return syntax.parse_script(script.partition("\nSPECIALIZE:")[0])


def _written_out(face: syntax.Face, library: ForgeLibrary) -> syntax.Face:
    copied = face.value("CopyFaceFrom")
    return _faces(library.script(copied))[0] if copied and library.find(copied) else face


def _face(face: syntax.Face) -> Face:
    words = _TYPE_WORD.findall(face.value("Types") or "")
    keywords = [value for key, value in face.lines if key == "K"]
    abilities = [dict(syntax.parse_parameters(value)) for key, value in face.lines if key == "A"]
    if "Saga" in words:  # Its chapters may give it abilities.
        abilities += [dict(syntax.parse_parameters(value)) for value in face.svars.values()]
    activated = [ability for ability in abilities if "AB" in ability]
    costs = [ability.get("Cost", "") for ability in activated]
    costs += [found[1] for keyword in keywords if (found := _ACTIVATED.match(keyword))]
    steps = [step for ability in activated for step in _chain(ability, face)]
    return Face(
        name=face.value("Name") or "",
        cost=_cost(face.value("ManaCost") or "no cost"),
        types=tuple(word.lower() for word in words if word.lower() in _TYPES),
        subtypes=tuple(word for word in words if word.lower() not in _TYPES),
        colors=_colors(face),
        text=(face.value("Oracle") or "").replace("\\n", "\n"),
        keywords=tuple(map(_keyword, keywords)),
        has_size=face.value("PT") is not None,
        activation_colors=color_letters(
            "".join(_COLORED_TOKEN.findall(re.sub("<[^>]*>", "", " ".join(costs))))
        ),
        makes="".join(map(_produced, steps)),
        fetches=tuple(dict.fromkeys(land for step in steps for land in _fetched(step))),
    )


def _cost(text: str) -> str | None:
    return None if text == "no cost" else syntax.in_braces(text)


def _colors(face: syntax.Face) -> str | None:
    """From a characteristic-defining ability (CR 604.3), or else a colour indicator (CR 204)."""
    names = "" if ("K", "Devoid") in face.lines else face.value("Colors")
    for key, value in face.lines:
        if key == "S" and "SetColor$" in value:
            static = dict(syntax.parse_parameters(value))
            if static.get("CharacteristicDefining") == "True":
                names = static.get("SetColor", names)
    if names is None:
        return None
    said = re.findall("[a-z]+", names.lower())
    return COLORS if "all" in said else "".join(_LETTERS.get(name, "") for name in said)


def _keyword(line: str) -> str:
    name, _, rest = line.lower().partition(":")
    if name == PARTNER and rest:
        return f"{PARTNER}: {rest}"
    if f"{name} " == PARTNER_WITH:
        return PARTNER_WITH + rest.partition(":")[0]
    if name.startswith("a deck can have any number"):
        return "any number in a deck"
    return "can be your commander" if name.endswith("can be your commander.") else name


def _chain(ability: dict[str, str], face: syntax.Face) -> list[dict[str, str]]:
    steps, seen = [ability], set()
    while (name := steps[-1].get("SubAbility", "")) in face.svars and name not in seen:
        seen.add(name)
        steps.append(dict(syntax.parse_parameters(face.svars[name])))
    return steps


def _produced(step: dict[str, str]) -> str:
    """Mana whose colour is chosen, or depends on the game, could be of any."""
    kind = step.get("AB") or step.get("DB")
    if kind == "ManaReflected":
        return COLORS
    if kind != "Mana":
        return ""
    words = [word for word in step.get("Produced", "").split() if word != "Combo"]
    return "".join(word if len(word) == 1 else COLORS for word in words)


def _fetched(step: dict[str, str]) -> list[str]:
    searches = (step.get("AB") or step.get("DB"), step.get("Origin")) == ("ChangeZone", "Library")
    if not searches or step.get("DefinedPlayer", "You") != "You":
        return []
    found = []
    for wanted in re.split(",| & ", step.get("ChangeType", "").removeprefix("EACH ")):
        words = re.split(r"[.+]", wanted.strip())
        kinds = [word for word in words if word in BASIC_LANDS.values()]
        if described := " ".join(["basic"] * ("Basic" in words) + kinds[:1]):
            found.append(described)
    return found
