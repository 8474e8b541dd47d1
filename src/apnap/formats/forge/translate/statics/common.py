"""What every static ability and replacement effect has: a zone, a condition and a text."""

from collections.abc import Sequence
from dataclasses import replace

from apnap.engine.mechanics.establishing import IT
from apnap.engine.state.abilities import Ability
from apnap.formats.forge.translate.compose import all_true
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing


def placed(line: Line, abilities: Sequence[Ability], default: str = "Battlefield") -> list[Ability]:
    """The abilities, working where and when the line says."""
    zones = line.zones("ActiveZones" if line.head == "Event" else "EffectZone", default)
    is_printed = not (line.scope.is_granted or line.scope.remembered.name == IT)
    if zones == ("battlefield",) and is_printed and line.unit.is_instant_or_sorcery:
        raise Missing("static ability of a spell that names no zone")
    if line.has("ActivePhases") and not line.has("Phases"):
        line.put("Phases", line.need("ActivePhases"))
    condition = ability_condition(line)
    text = line.text("Description")
    return [
        replace(each, zones=zones, condition=all_true([condition, each.condition]), text=text)
        for each in abilities
    ]
