"""Static abilities that make other abilities trigger again, or not at all."""

from apnap.engine.mechanics.filters import WasIn
from apnap.engine.mechanics.patterns import Either, On
from apnap.engine.mechanics.rare.dungeons import ROOM
from apnap.engine.mechanics.rare.trigger_rules import (
    DoesNotTrigger,
    KeywordDoesNotTrigger,
    TriggersAgain,
)
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.state.abilities import Ability
from apnap.engine.state.words import Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggers.damage import damage_event
from apnap.formats.forge.translate.triggers.stack import IS_SPELL
from apnap.formats.forge.translate.triggers.zones import moves

_MOVING = {"ChangesZone", "ChangesZoneAll"}
_ATTACKING = {"Attacks", "AttackersDeclared", "AttackersDeclaredOneTarget"}
_DAMAGING = {"DamageDone", "DamageDoneOnce", "DamageDealtOnce", "DamageAll"}


def _cause(line: Line) -> Pattern | None:
    """Forge lists every kind of trigger that one kind of event can set off."""
    modes = set(line.names("ValidMode"))
    if not modes:
        return None
    if modes == _MOVING:
        return moves(line, line.filter("ValidCause"))
    if modes == _ATTACKING:
        return On(("attack",), line.filter("ValidCause"))
    if {"DamageDone", "DamageDoneOnce"} <= modes <= _DAMAGING:
        return damage_event(line, "CombatDamage")
    if modes == {"SpellCast", "SpellCopy", "SpellCastOrCopy"}:
        spell, player = line.filter("ValidCause"), line.player_filter("ValidActivator")
        copying = On(("action",), all_of(IS_SPELL, spell), player=player, label="copy")
        return Either(On(("cast",), spell, player=player), copying)
    if modes == {"TurnFaceUp"}:
        return On(("action",), line.filter("ValidTurned"), label="turn face up")
    if modes == {"BecomesTarget", "BecomesTargetOnce"}:
        source = play_filter(line.scope, line.take("ValidSource") or "SpellAbility")
        return On(("target",), line.entity_filter("ValidTarget"), source)
    if modes == {"RoomEntered"}:
        if line.peek("ValidCard") == "Dungeon.YouOwn":  # nothing else has rooms
            line.put("ValidCard", "Card.YouOwn")
        return On(("action",), label=ROOM)
    if modes == {"Drawn"}:
        return On(("draw",))
    if modes != {"LifeGained"}:
        line.refuse("ValidMode", ",".join(sorted(modes)))
    return On(("gain_life",), player=line.player_filter("ValidPlayer"))


@static("Panharmonicon")
def _triggers_again(line: Line) -> list[Ability]:
    cause = _cause(line)
    source = all_of(WasIn(line.zones("ValidZone")), line.filter("ValidCard"))
    return placed(line, [TriggersAgain(source, cause)])


@static("DisableTriggers")
def _does_not_trigger(line: Line) -> list[Ability]:
    if line.choice("ValidTrigger", ("Triggered.Ward",)):
        return placed(line, [KeywordDoesNotTrigger("ward", line.filter("ValidCard"))])
    cause = _cause(line) or line.refuse("ValidMode")
    return placed(line, [DoesNotTrigger(cause, line.filter("ValidCard"))])


@static("NoCleanupDamage")
def _keeps_damage(line: Line) -> list[Ability]:
    return placed(line, [Rule("keeps_damage", line.filter("ValidCard"))])
