"""Effects that make an attacker blocked."""

from apnap.engine.mechanics.rare.combat_effects import BecomeBlocked
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect("BecomesBlocked")
def _becomes_blocked(line: Line) -> Effect:
    return BecomeBlocked(line.objects())
