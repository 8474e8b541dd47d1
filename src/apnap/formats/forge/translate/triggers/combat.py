"""Triggers on attacks, blocks and damage."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import IS_PLAYER, Among, HasStatus, InZone, Not, WasIn
from apnap.engine.mechanics.measures import TOUGHNESS
from apnap.engine.mechanics.patterns import DamageEvent, On, While
from apnap.engine.mechanics.rare.combat_effects import becomes_blocked, becomes_blocked_by
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.relations import Engages, FoeOf
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    DefendingPlayer,
    Every,
    FromEvent,
    Noted,
)
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import ANYTHING, ONE, Filter, Pattern, Word
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, is_about_itself, name_entity
from apnap.formats.forge.translate.triggers.zones import first_of_turn

_ATTACKING = HasStatus(("attacking",))
_ENDS = ("Source", "Target")
ALONE = Compare(Count(Every(_ATTACKING)), "=", ONE)  # CR 506.5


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
        return Watch(While(pattern, Exists(Every(all_of(_ATTACKING, another)))))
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
        group = Every(all_of(_ATTACKING, attackers, foe if foe is ANYTHING else Engages(foe)))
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


def damage_source(line: Line, key: str) -> Filter:
    """Forge lists emblems apart from cards, where a filter of ours takes in both."""
    parts = (line.take(key) or "Card").split(",")
    twins = {part.replace("Card", "Emblem", 1) for part in parts if part.startswith("Card")}
    twins |= {twin.replace("Strict", "") for twin in twins}
    return line.scope.filter(",".join(part for part in parts if part not in twins))


def as_it_last_was(source: Filter) -> Filter:
    """A permanent that has left deals its damage as the permanent that it was (CR 608.2h)."""

    def looking_back(word: Word) -> Word:
        is_in_play = isinstance(word, InZone) and word.zones == ("battlefield",)
        return WasIn(("battlefield",)) if is_in_play else word

    return rewritten(source, looking_back)


def damage_event(line: Line, combat_key: str) -> DamageEvent:
    combat = line.choice(combat_key, ("True", "False"))
    return DamageEvent(
        as_it_last_was(damage_source(line, "ValidSource")),
        line.entity_filter("ValidTarget"),
        combat == "True",
        combat == "False",
    )


@trigger("DamageDone", "DamageDoneOnce", "DamageDealtOnce")
def _damage(line: Line) -> Watch:
    scope = line.scope
    once_per = {"DamageDoneOnce": "other", "DamageDealtOnce": "card"}.get(line.name, "event")
    scope.amounts_named["TriggerCount$DamageAmount"] = EventAmount()
    if once_per != "card":
        name_entity(scope, "TriggeredTarget", FromEvent("other"), line.peek("ValidTarget"))
    if once_per == "other":
        scope.objects_named["TriggeredSources"] = Noted(BATCH)
    else:
        scope.objects_named["TriggeredSource"] = FromEvent("card")
    is_own_blow, is_own_harm = (is_about_itself(line.peek(f"Valid{end}")) for end in _ENDS)
    pattern: Pattern = damage_event(line, "CombatDamage")
    if is_own_blow:
        line.choice("TriggerController", ("TriggeredSourceController",))
    if line.peek("DamageAmount") == "EQTargetToughness":
        scope.amounts_named["TargetToughness"] = Measured(TOUGHNESS, FromEvent("other"))
    if once_per == "card" and line.has("AtLeastOneInstance"):
        amount = comparison(scope, line.need("AtLeastOneInstance"))
        pattern = While(pattern, Compare(EventAmount(), *amount))
    if once_per == "other" and is_own_harm and line.flag("FirstTime"):
        return Watch(pattern, once_per, condition=first_of_turn(pattern), per_turn=1)
    if once_per == "event" and line.has("DamageAmount"):
        enough = Compare(EventAmount(), *comparison(scope, line.need("DamageAmount")))
        pattern = While(pattern, enough)
    elif line.has("DamageAmount"):
        once_per = "card" if says(line, r"deals \d+ or more damage,") else once_per
        enough = Compare(EventAmount(), *comparison(scope, line.need("DamageAmount")))
        return Watch(pattern, once_per, condition=enough)
    return Watch(pattern, once_per)
