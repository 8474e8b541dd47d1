"""One effect out of a card's script, as a position names it to set itself up."""

import re

from apnap.engine.state.abilities import Resolvable
from apnap.formats.forge.translate.abilities import abilities_of
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.unit import Unit

_WRITTEN_OUT = "CustomScript:"


def excerpt(unit: Unit, part: str) -> Resolvable:
    """`part` is empty for a spell, a number for an ability, a variable, or a line written out."""
    line = _line(unit, part)
    if re.match(r"DB\$", line):
        line = f"AB{line[2:]} | Cost$ 0"
    abilities = abilities_of(Scope(unit), "A", line)
    if len(abilities) != 1 or not isinstance(abilities[0], Resolvable):
        raise Missing("set-up script that is not one effect")
    return abilities[0]


def _line(unit: Unit, part: str) -> str:
    if part.startswith(_WRITTEN_OUT):
        return part.removeprefix(_WRITTEN_OUT).strip()
    if part in unit.face.svars:
        return unit.face.svars[part]
    lines = [text for key, text in unit.face.lines if key == "A"]
    if re.fullmatch("[0-9]{0,3}", part):
        # Forge counts a permanent's own spell as its ability 0.
        index = int(part or 0) - (not unit.is_instant_or_sorcery)
        if 0 <= index < len(lines):
            return lines[index]
    raise Missing(f"set-up script {part[:40] or 'that is a permanent spell'}")
