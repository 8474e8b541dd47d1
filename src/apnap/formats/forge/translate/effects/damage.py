"""Effects that deal damage."""

from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect("DealDamage")
def _deal_damage(line: Line) -> Effect:
    source = line.scope.objects(line.take("DamageSource") or "Self")
    return line.remembering(
        DealDamage(line.amount("NumDmg"), line.entities(), source), "RememberDamaged"
    )
