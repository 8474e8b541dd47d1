"""Radiance: an effect on a creature and each other creature that shares a colour with it."""

from __future__ import annotations

from apnap.engine.mechanics.filters import IS_CREATURE
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.selectors import Every
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect.shape("DealDamage", "PreventDamage", "Pump", "Untap", "Destroy")
def _radiate(line: Line) -> None:
    """CR 105.2."""
    if not line.flag("Radiance"):
        return
    centre = line.objects()
    kind = line.scope.targets[line.slot or 0].filter if line.scope.targets else IS_CREATURE
    others = Every(all_of(kind, Shares("color", centre)))
    line.scope.objects_named["Radiant"] = together(centre, others)
    line.put("Defined", "Radiant")
