"""Effects that make an attacker blocked."""

from apnap.engine.mechanics.rare.combat_effects import BecomeBlocked, BlockTheUnblocked
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect("BecomesBlocked")
def _becomes_blocked(line: Line) -> Effect:
    return BecomeBlocked(line.objects())


@effect("Block")
def _block(line: Line) -> Effect:
    if not (line.peek("DefinedAttacker") or "").endswith("+unblocked"):
        line.refuse("DefinedAttacker", "one that may be blocked already")
    return BlockTheUnblocked(line.objects("DefinedAttacker"), line.objects("DefinedBlocker"))
