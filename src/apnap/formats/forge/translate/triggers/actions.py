"""Triggers on keyword actions and other things that players and permanents do."""

import functools
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, EventAmount
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Exists, Untrue
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.patterns import Either, Moves, On, StepBegins, While
from apnap.engine.mechanics.rare.attaching import BecomesUnattached, FormerHost
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.occasions import LosesControl, WhileResolving
from apnap.engine.mechanics.rare.trigger_rules import IsAbilityOf, TriggeredBy
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    YOU,
    ControllerOf,
    FromEvent,
    Noted,
    Those,
)
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import ANYTHING, ZERO, Condition, Filter, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import condition, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch, is_about_itself
from apnap.formats.forge.translate.triggers.combat import damage_event
from apnap.formats.forge.translate.triggers.stack import IS_SPELL

_OF_PLAYERS = {"Discover": "discover", "Proliferate": "proliferate", "Investigated": "investigate"}
_OF_PERMANENTS = {"Explores": "explore", "Connives": "connive", "Adapt": "adapt", "Fight": "fight"}
_CONTROLLERS = {"SpellAbility.YouCtrl": YOU, "SpellAbility.OppCtrl": OPPONENTS}
_BENDING = ("airbend", "earthbend", "firebend", "waterbend")


def _player(line: Line) -> Filter:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    return line.player_filter("ValidPlayer")


def _cause(line: Line, key: str) -> Filter:
    text = line.choice(key, _CONTROLLERS)
    return ANYTHING if text is None else ControlledBy(_CONTROLLERS[text])


@trigger(*_OF_PLAYERS)
def _player_acts(line: Line) -> Watch:
    pattern = On(("action",), player=_player(line), label=_OF_PLAYERS[line.name])
    return Watch(FirstTime(pattern, "player") if line.flag("FirstTime") else pattern)


@trigger(*_OF_PERMANENTS)
def _permanent_acts(line: Line) -> Watch:
    for name in ("TriggeredCard", "TriggeredFighter", "TriggeredExplorer"):
        line.scope.objects_named[name] = FromEvent("card")
    shown = line.filter("ValidExplored") if line.name == "Explores" else ANYTHING
    return Watch(On(("action",), line.filter("ValidCard"), shown, label=_OF_PERMANENTS[line.name]))


@trigger("FightOnce")
def _fight_together(line: Line) -> Watch:
    return Watch(On(("action",), line.filter("ValidCard"), label="fight"), "batch")


@trigger("ElementalBend")
def _bends(line: Line) -> Watch:
    player = _player(line)
    patterns: list[Pattern] = [On(("action",), player=player, label=name) for name in _BENDING]
    return Watch(functools.reduce(Either, patterns))


@condition(r"AllFourBend")
def _bent_all(scope: Scope) -> Condition:
    deeds = [On(("action",), player=Among(YOU), label=name) for name in _BENDING]
    return AllTrue(tuple(Compare(TimesThisTurn(deed), ">", ZERO) for deed in deeds))


@trigger("SearchedLibrary")
def _searches(line: Line) -> Watch:
    pattern: Pattern = On(("action",), player=_player(line), label="search")
    if line.flag("SearchOwnLibrary"):
        pattern = While(pattern, Exists(Those(FromEvent("other"), Among(FromEvent("player")))))
    return Watch(pattern)


@trigger("Shuffled")
def _shuffles(line: Line) -> Watch:
    pattern = On(("shuffle",), player=_player(line))
    if not line.flag("ShuffleFromEffect"):
        return Watch(pattern)
    is_own = line.flag("ShuffleBySelfControlled")
    cause = ControlledBy(FromEvent("player")) if is_own else ANYTHING
    return Watch(While(pattern, WhileResolving(filter=cause)))


@trigger("Milled", "MilledOnce", "MilledAll")
def _mills(line: Line) -> Watch:
    pattern = On(("mill",), line.filter("ValidCard"), player=_player(line))
    if line.name == "Milled":
        line.scope.objects_named["TriggeredCard"] = FromEvent("card")
        return Watch(pattern)
    line.scope.amounts_named["TriggerCount$Amount"] = Count(Noted(BATCH))
    line.scope.objects_named["TriggeredCards"] = Noted(BATCH)
    return Watch(pattern, "batch" if line.name == "MilledAll" else "player")


@trigger("Countered")
def _countered(line: Line) -> Watch:
    if line.take("ValidSA") != "Spell":
        line.refuse("ValidSA")
    spell = all_of(IS_SPELL, line.filter("ValidCard"))
    return Watch(On(("counter",), spell, _cause(line, "ValidCause")))


@trigger("Destroyed")
def _destroyed(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    line.scope.players_named["TriggeredCauser"] = ControllerOf(FromEvent("other"))
    causer = line.choice("ValidCauser", ("Player.Opponent",))
    cause = ANYTHING if causer is None else ControlledBy(OPPONENTS)
    return Watch(On(("destroy",), line.filter("ValidCard"), cause))


@trigger("Attached")
def _attached(line: Line) -> Watch:
    line.scope.objects_named["TriggeredSource"] = FromEvent("card")
    line.scope.objects_named["TriggeredTarget"] = FromEvent("other")
    is_own = is_about_itself(line.peek("ValidSource"))
    pattern = On(("attach",), line.filter("ValidSource"), line.entity_filter("ValidTarget"))
    return Watch(pattern, is_placed=is_own and not line.has("TriggerZones"))


@trigger("Unattached")
def _unattached(line: Line) -> Watch:
    if line.take("ValidAttachment") != "Card.Self":
        line.refuse("ValidAttachment")
    line.scope.objects_named["TriggeredObject"] = FormerHost()
    return Watch(BecomesUnattached(line.filter("ValidObject")))


@trigger("PayLife")
def _pays_life(line: Line) -> Watch:
    line.scope.amounts_named["TriggerCount$LifeAmount"] = EventAmount()
    return Watch(On(("action",), player=_player(line), label="pay life"))


@trigger("DamagePreventedOnce")
def _damage_prevented(line: Line) -> Watch:
    """CR 615.13."""
    line.scope.amounts_named["TriggerCount$DamageAmount"] = EventAmount()
    return Watch(On(("action",), other=line.entity_filter("ValidTarget"), label="prevent"))


@trigger.shape("AbilityResolves", "AbilityTriggered")
def _final_chapter(line: Line) -> Watch | None:
    """CR 714.2e."""
    if line.peek("ValidSpellAbility") not in ("Triggered.LastChapter", "Ability.LastChapter"):
        return None
    line.take("ValidSpellAbility")
    line.choice("ValidMode", ("CounterAdded",))
    line.scope.objects_named["TriggeredSpellAbility"] = FromEvent("card")
    kind = "resolve" if line.name == "AbilityResolves" else "trigger"
    return Watch(On((kind,), line.filter("ValidSource"), IsAbilityOf("chapter", last=True)))


@trigger.shape("TurnFaceUp")
def _you_turn_face_up(line: Line) -> Watch | None:
    if line.peek("ValidCause") != "SpellAbility.YouCtrl":
        return None
    line.take("ValidCause")
    watch = trigger.translate(line)
    by_effect = WhileResolving(filter=ControlledBy(YOU))
    by_hand = AllTrue((Untrue(WhileResolving()), Exists(Those(FromEvent("player"), Among(YOU)))))
    return replace(watch, pattern=While(watch.pattern, AnyTrue((by_effect, by_hand))))


@trigger("DamageAll")
def _damage_together(line: Line) -> Watch:
    line.scope.objects_named["TriggeredSources"] = Noted(BATCH)
    line.scope.amounts_named["TriggerCount$DamageAmount"] = EventAmount()
    return Watch(damage_event(line, "CombatDamage"), "batch")


@trigger("AttackerUnblockedOnce")
def _unblocked_together(line: Line) -> Watch:
    line.scope.players_named["TriggeredAttackingPlayer"] = FromEvent("player")
    foe, player = line.entity_filter("ValidDefenders"), line.player_filter("ValidAttackingPlayer")
    return Watch(On(("unblocked",), other=foe, player=player), "batch")


@trigger("TurnBegin")
def _turn_begins(line: Line) -> Watch:
    """Scripts use it only to reset what they count, which the first step of the turn can do."""
    if not line.flag("Static"):
        line.refuse("Static")
    return Watch(
        FirstTime(StepBegins(("untap", "upkeep", "draw", "main1"), _player(line))),
        is_immediate=True,
    )


@trigger("ChangesController")
def _changes_controller(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    card, loser = line.filter("ValidCard"), line.player_filter("ValidOriginalController")
    line.choice("TriggerController", ("TriggeredOriginalController",))
    if says(line, "when(ever)? you gain control"):
        return Watch(On(("change_control",), card, loser))
    return Watch(LosesControl(card, loser))


@trigger("LosesGame")
def _loses_game(line: Line) -> Watch:
    return Watch(On(("lose_game",), player=_player(line)))


@trigger("LifeLostAll")
def _life_lost_together(line: Line) -> Watch:
    """Players lose life one after another here, so this is only for what is done once a turn."""
    if line.peek("ResolvedLimit") != "1" and line.peek("ActivationLimit") != "1":
        line.refuse("ValidPlayer", "several at once")
    return Watch(On(("lose_life",), player=line.player_filter("ValidPlayer")))


@trigger("AbilityTriggered")
def _ability_triggers(line: Line) -> Watch:
    if line.peek("ValidMode") == "ChangesZone,ChangesZoneAll":
        line.take("ValidMode")
        line.scope.objects_named["TriggeredSpellAbility"] = FromEvent("other")
        moving = Moves(destinations=line.zones("ValidDestination", "Any"))
        ability = TriggeredBy(moving, own=line.flag("TriggeredOwnAbility"))
        return Watch(On(("trigger",), line.filter("ValidSource"), ability))
    if line.take("ValidMode") != "Attacks,AttackersDeclared,AttackersDeclaredOneTarget":
        line.refuse("ValidMode")
    if not line.flag("TriggeredOwnAbility"):
        line.refuse("TriggeredOwnAbility")
    line.scope.objects_named["TriggeredSpellAbility"] = FromEvent("other")
    ability = TriggeredBy(On(("attack",)))
    return Watch(On(("trigger",), line.filter("ValidSource"), ability))


@trigger("FacesDilemma")
def _faces_dilemma(line: Line) -> Watch:
    line.unit.limits.append(
        f"{line.unit.name} waits for a dilemma, which neither the pinned rules nor any card make."
    )
    return Watch(On(("action",), player=_player(line), label="dilemma"))
