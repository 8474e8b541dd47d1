"""Effects on attacking and blocking."""

from apnap.engine.mechanics.establishing import IT, Enact
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.flow import May
from apnap.engine.mechanics.naming import Afterwards, Naming
from apnap.engine.mechanics.rare.combat_effects import (
    BecomeAttacking,
    BecomeBlocked,
    BecomeBlocking,
    BlockTheUnblocked,
    RemoveFromCombat,
    Unblock,
)
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import AsTheyAre, Every, Noted, Pick
from apnap.engine.state.abilities import Duration
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.durations import read_duration
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.statics.combat import extra_blocks
from apnap.formats.forge.translate.stock import NOTED_IT

_BLOCKED = Noted("to be blocked")


@effect("Goad")
def _goad(line: Line) -> Effect:
    """CR 701.15a."""
    lasts = read_duration(line) if line.has("Duration") else Duration("your_next_turn")
    creatures = AsTheyAre(line.objects())
    goading: Effect = Enact((Rule("goaded", Among(NOTED_IT), text="Goaded"),), lasts, creatures)
    if line.flag("RememberGoaded"):
        goading = in_sequence(goading, line.scope.remembered.add(creatures))
    return goading


@effect("Detain")
def _detain(line: Line) -> Effect:
    """CR 701.35a."""
    names = ("cant_attack", "cant_block", "cant_activate", "cant_activate_mana")
    rules = tuple(Rule(name, Among(NOTED_IT), text="Detained") for name in names)
    return Enact(rules, Duration("your_next_turn"), line.objects())


def must_block(blockers: Selector, attackers: Selector, lasts: Duration) -> Effect:
    if isinstance(attackers, Every):  # also those that are declared later (CR 611.2c)
        rule = Rule("must_block_each", Among(NOTED_IT), attackers.filter, text="Must block")
        return Enact((rule,), lasts, blockers)
    rule = Rule("must_block_each", Among(NOTED_IT), Among(_BLOCKED), text="Must block")
    return Naming(attackers, _BLOCKED.name, Enact((rule,), lasts, blockers))


@effect("MustBlock")
def _provoke_effect(line: Line) -> Effect:
    attackers = line.scope.objects(line.take("DefinedAttacker") or "Self")
    if isinstance(attackers, Every) and not line.has("BlockAllDefined"):
        line.refuse("DefinedAttacker", "one of several")
    line.flag("BlockAllDefined")
    blockers = line.objects()
    if line.has("Choices"):
        chooser = line.players("Chooser")
        blockers = Pick(Every(line.filter("Choices")), chooser=chooser, their_own=True)
    return must_block(blockers, attackers, read_duration(line))


@effect.shape("Pump")
def _pump_with_extra_blocks(line: Line) -> Effect | None:
    if not line.has("CanBlockAmount", "CanBlockAny"):
        return None
    rules = tuple(extra_blocks(line, Among(NOTED_IT)))
    has_more = line.has("KW", "NumAtt", "NumDef")
    own = line.fork() if has_more else line
    permission = Enact(rules, read_duration(own), own.objects())
    return in_sequence(effect.translate(line) if has_more else NOTHING, permission)


@effect("RemoveFromCombat")
def _remove_from_combat(line: Line) -> Effect:
    key = "UnblockCreaturesBlockedOnlyBy"
    freeing = Unblock(line.objects(key)) if line.has(key) else NOTHING
    removing = line.remembering(RemoveFromCombat(line.objects()), "RememberRemovedFromCombat")
    return in_sequence(freeing, removing)


@effect.shape("Token")
def _blocking_token(line: Line) -> Effect | None:
    if not line.has("TokenBlocking"):
        return None
    attacker = line.scope.objects(line.need("TokenBlocking"))
    line.unit.limits.append("No ability triggers on the attacker's becoming blocked by the token.")
    return Afterwards(effect.translate(line), IT, BecomeBlocking(NOTED_IT, attacker))


@effect("ChangeCombatants")
def _change_combatants(line: Line) -> Effect:
    text = line.need("Attacking")
    foes = ANYTHING if text == "True" else Among(line.scope.players(text))
    change = BecomeAttacking(line.objects(), foes)
    is_asked = "OptionalDecider$" in str(line.unit.face.lines)
    may = line.flag("Optional") or (not is_asked and says(line, "may reselect"))
    return May(change) if may else change


@effect("BecomesBlocked")
def _becomes_blocked(line: Line) -> Effect:
    return BecomeBlocked(line.objects())


@effect("Block")
def _block(line: Line) -> Effect:
    if not (line.peek("DefinedAttacker") or "").endswith("+unblocked"):
        line.refuse("DefinedAttacker", "one that may be blocked already")
    return BlockTheUnblocked(line.objects("DefinedAttacker"), line.objects("DefinedBlocker"))
