"""Costs that unattach the Equipment which grants the ability."""

from apnap.engine.mechanics.cost_parts import PayByDoing
from apnap.engine.mechanics.rare.following import Granter
from apnap.engine.mechanics.tapping import Unattach
from apnap.engine.state.words import CostPart
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope


@cost_part(r"Unattach<OriginalHost/[^>]*>")
def _unattach_granter(scope: Scope) -> CostPart | None:
    return PayByDoing(Unattach(Granter())) if scope.is_granted else None
