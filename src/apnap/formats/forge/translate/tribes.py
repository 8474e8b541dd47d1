"""Where a script says "Elf creature" and its card only "Elf", as a kindred card is too."""

import re

from apnap.engine.state.subtypes import CREATURE_TYPES

_IRREGULAR = {"Mouse": "Mice", "Fungus": "Fungi", "Pegasus": "Pegasi"}
# The other types and qualities that may stand between a creature type and its noun.
_BESIDE = r"(?:,? (?:[A-Z][\w-]+|or|and|and/or|an?|artifact|enchantment|land))*"
_ASIDES = r" ?\([^)]*\)|[][]"  # reminders, and the brackets of cleave
_MADE = r"(?:[Cc]reates?|becomes?) [^.]*?(?:tokens?|creatures?)\b"
# What may come before the type of a creature. The quality of an equip ability is one (CR 702.6c).
_OF_A_CREATURE = r"(?:[Cc]reatures?\b[^.]*?\b(?:is|are|was|it's|that's)|[Ee]quip)\b[^.]*"


def base_as_printed(text: str, properties: list[str]) -> str:
    """The base that `Creature` with these properties stands for (CR 109.2, 308.2).

    It stays `Creature` unless the text names the creature type, and never as a kind of creature.
    """
    tribes = [each for each in properties if each in CREATURE_TYPES]
    if len(tribes) != 1 or {"attacking", "blocking"} & set(properties):
        return "Creature"
    tribe = _either_number(tribes[0])
    text = re.sub(_MADE, "", re.sub(_ASIDES, "", text).replace("\\n", ". "))
    nouns = re.findall(rf"{tribe}{_BESIDE}( \w+)?", text)
    is_of_creatures = any(noun.startswith(" creature") for noun in nouns)
    if not nouns or is_of_creatures or re.search(_OF_A_CREATURE + tribe, text):
        return "Creature"
    return "Card" if all(noun.startswith((" card", " spell")) for noun in nouns) else "Permanent"


def _either_number(tribe: str) -> str:
    plural = _IRREGULAR.get(tribe) or re.sub("y$", "ies", re.sub("f$", "ves", tribe))
    return rf"\b(?:{tribe}(?:e?s)?|{plural})\b"
