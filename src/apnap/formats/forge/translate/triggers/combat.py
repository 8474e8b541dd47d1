"""Triggers on attacks and blocks."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import IS_PLAYER, Among, Not
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.combat_effects import becomes_blocked, becomes_blocked_by
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.relations import Engages, FoeOf
from apnap.engine.mechanics.selectors import ACTIVE_PLAYER, DefendingPlayer, Every, FromEvent, Noted
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import ANYTHING, ONE, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.stock import IS_ATTACKING
from apnap.formats.forge.translate.triggering import Watch, name_entity

ALONE = Compare(Count(Every(IS_ATTACKING)), "=", ONE)  # CR 506.5


@trigger("Attacks", "AttackerUnblocked")
def _attacks(line: Line) -> Watch:
    scope = line.scope
    kind, key = ("attack", "Attacked") if line.name == "Attacks" else ("unblocked", "ValidDefender")
    scope.objects_named["TriggeredAttacker"] = FromEvent("card")
    name_entity(scope, "TriggeredDefender", FromEvent("other"), line.peek(key))
    scope.players_named["TriggeredDefendingPlayer"] = DefendingPlayer(FromEvent("card"))
    pattern = On((kind,), line.filter("ValidCard"), line.entity_filter(key))
    if line.flag("AttackDifferentPlayers"):
        another = Engages(all_of(IS_PLAYER, Not(Among(FromEvent("other")))))
        pattern = replace(pattern, other=all_of(pattern.other, IS_PLAYER))
        return Watch(While(pattern, Exists(Every(all_of(IS_ATTACKING, another)))))
    return Watch(While(pattern, ALONE) if line.flag("Alone") else pattern)


@trigger("AttackersDeclared", "AttackersDeclaredOneTarget")
def _attackers_declared(line: Line) -> Watch:
    scope = line.scope
    is_per_foe = line.name == "AttackersDeclaredOneTarget"
    if is_per_foe:
        attacked = line.peek("AttackedTarget")
        name_entity(scope, "TriggeredAttackedTarget", FromEvent("other"), attacked)
    scope.players_named["TriggeredAttackingPlayer"] = FromEvent("player")
    scope.objects_named["TriggeredAttackers"] = Noted(BATCH)
    scope.objects_named["TriggerObjectsAttackers"] = Noted(BATCH)
    attackers, foe = line.filter("ValidAttackers"), line.entity_filter("AttackedTarget")
    pattern: Pattern = On(("attack",), attackers, foe, line.player_filter("AttackingPlayer"))
    if line.has("ValidAttackersAmount"):
        foe = Among(FromEvent("other")) if is_per_foe else foe
        group = Every(all_of(IS_ATTACKING, attackers, foe if foe is ANYTHING else Engages(foe)))
        enough = Compare(Count(group), *comparison(scope, line.need("ValidAttackersAmount")))
        pattern = While(pattern, enough)
    return Watch(pattern, "other" if is_per_foe else "batch")


@trigger("Blocks")
def _blocks(line: Line) -> Watch:
    line.scope.objects_named["TriggeredBlocker"] = FromEvent("card")
    line.scope.objects_named["TriggeredAttackers"] = FoeOf(FromEvent("card"))
    return Watch(On(("block",), line.filter("ValidCard"), line.filter("ValidBlocked")), "card")


@trigger("AttackerBlocked", "AttackerBlockedByCreature")
def _becomes_blocked(line: Line) -> Watch:
    """CR 509.3c-d."""
    scope = line.scope
    scope.objects_named["TriggeredAttacker"] = FromEvent("other")
    scope.players_named["TriggeredDefendingPlayer"] = FromEvent("player")
    scope.players_named["TriggeredAttackingPlayer"] = ACTIVE_PLAYER
    name_entity(scope, "TriggeredDefender", FoeOf(FromEvent("other")), None)
    is_about_blocker = "Self" in (line.peek("ValidBlocker") or "")  # "blocks a creature"
    blocker, attacker = line.filter("ValidBlocker"), line.filter("ValidCard")
    declared = On(("block",), blocker, attacker)  # CR 509.3b
    if line.name == "AttackerBlocked":
        scope.objects_named["TriggeredBlockers"] = Noted(BATCH)
        pattern = declared if is_about_blocker else becomes_blocked(attacker, blocker)
        if line.has("ValidBlockerAmount"):
            blockers = Count(Every(all_of(blocker, Engages(Among(FromEvent("other"))))))
            enough = Compare(blockers, *comparison(scope, line.need("ValidBlockerAmount")))
            pattern = While(pattern, enough)
        return Watch(pattern, "other")
    scope.objects_named["TriggeredBlocker"] = FromEvent("card")
    return Watch(declared if is_about_blocker else becomes_blocked_by(attacker, blocker))


@trigger("BlockersDeclared")
def _blockers_declared(line: Line) -> Watch:
    for name, status in (("Blockers", "blocking"), ("Attackers", "blocked")):
        line.scope.objects_named[f"Triggered{name}"] = line.scope.objects(f"Valid Card.{status}")
    return Watch(On(("block",)), "batch")


@trigger("AttackerUnblockedOnce")
def _unblocked_together(line: Line) -> Watch:
    line.scope.players_named["TriggeredAttackingPlayer"] = FromEvent("player")
    foe, player = line.entity_filter("ValidDefenders"), line.player_filter("ValidAttackingPlayer")
    return Watch(On(("unblocked",), other=foe, player=player), "batch")


@trigger.shape("Attacks")
def _first_attack(line: Line) -> Watch | None:
    if not line.flag("FirstAttack"):
        return None
    watch = trigger.translate(line)
    return replace(watch, pattern=FirstTime(watch.pattern, "card"))


@trigger("AttackerBlockedOnce")
def _some_blocked(line: Line) -> Watch:
    return Watch(becomes_blocked(line.filter("ValidCard")), "batch")
