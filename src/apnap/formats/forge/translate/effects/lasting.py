"""Effects that leave abilities behind: `Effect`, emblems, delayed and reflexive triggers."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.establishing import (
    IT,
    Enact,
    EndThisEffect,
    Establish,
    GetEmblem,
    TurnNumber,
    WhenYouDo,
)
from apnap.engine.mechanics.flow import Repeat
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import While
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Noted
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Ability, Duration
from apnap.engine.state.card import Card
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import NOTHING, ONE, Effect, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.abilities import abilities_of
from apnap.formats.forge.translate.compose import all_true, in_sequence
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing, effect
from apnap.formats.forge.translate.scope import Memory, Scope
from apnap.formats.forge.translate.triggering import executed, triggered

_NUMBER = "its number"
_MADE = "turn it was made in"
_ENDS_ITSELF = re.compile(r"DB\$ ChangeZone (?=.*Origin\$ Command)(?=.*Destination\$ Exile)")
_NAMES_ITSELF = re.compile(r"\.(Strictly)?Self\b|\+Self\b|\$ Self\b|\.Other|\+Other|Imprint")
# A card that is remembered before it is cast or enters is not the object that it becomes.
_AFTER_A_MOVE = re.compile(
    r"Origin\$ Stack|Mode\$ SpellCast|Destination\$ Battlefield|Mode\$ LandPlayed|Zone\$ Stack"
)
_WRITES_MEMORY = re.compile(r"\bRemember(?!Objects|Number|SVar)\w*\$")


def _texts_behind(line: Line, *keys: str) -> list[str]:
    names = line.unit.svars_behind(" ".join(line.peek(key) or "" for key in keys))
    return [line.unit.face.svars[name] for name in sorted(names)]


def _about(line: Line) -> Selector | None:
    text = line.take("RememberObjects")
    return None if text is None else line.scope.entities(text)


def _end_effect(line: Line) -> Effect | None:
    """Forge ends an effect by exiling the card that stands for it."""
    if (line.peek("Origin"), line.peek("Destination")) != ("Command", "Exile"):
        return None
    line.take("Origin")
    line.take("Destination")
    line.choice("Defined", ("Self",))
    return EndThisEffect()


def _inner_scope(line: Line, has_number: bool) -> Scope:
    scope = Scope(line.unit)
    scope.has_x = line.scope.has_x
    scope.remembered = Memory(IT, on_source=False)
    scope.effects_named["ChangeZone"] = _end_effect
    if has_number:
        scope.amounts_named["Count$ChosenNumber"] = NotedNumber(_NUMBER)
    return scope


@effect("Effect")
def _effect(line: Line) -> Effect:
    texts = _texts_behind(line, "StaticAbilities", "ReplacementEffects", "Triggers")
    is_emblem = (line.take("Name") or "").startswith("Emblem")
    line.choice("Stackable", ("False",))  # only tidies Forge's display of identical effects
    player = line.scope.players(line.take("EffectOwner") or "You")
    lasts = changing.duration(line)
    if is_emblem and lasts is FOREVER:
        return _emblem(line, player)
    if player is not YOU and lasts not in (FOREVER, THIS_TURN):
        line.refuse("EffectOwner", "with a duration of yours")
    for text in texts:
        if _NAMES_ITSELF.search(text) and not _ENDS_ITSELF.match(text):
            raise Missing("effect that refers to the card that stands for it")
        if "IsRemembered" in text and _AFTER_A_MOVE.search(text):
            raise Missing("effect that follows a card to another zone")

    about = _about(line)
    if about is None and any(re.match(r"(Mode|Event)\$.*Remembered", text) for text in texts):
        raise Missing("effect that remembers objects as it goes")
    number = NOTHING
    if line.has("SetChosenNumber"):
        number = NoteNumber(line.amount("SetChosenNumber"), _NUMBER)
    abilities, is_once = _abilities(line, number is not NOTHING)
    lasts = _while_it_stays(line, lasts, about, texts)
    for ability in abilities:
        if isinstance(ability, Continuous) and (ability.condition or lasts is FOREVER):
            raise Missing("lasting continuous effect that is not locked in")
    if is_once:
        if len(abilities) > 1 or player is not YOU:
            line.refuse("Triggers", "OneOff among others")
        return in_sequence(number, Establish(abilities[0], lasts, ONE, about))
    return in_sequence(number, Enact(tuple(abilities), lasts, about, player))


def _abilities(line: Line, has_number: bool) -> tuple[list[Ability], bool]:
    """Also says whether the effect ends as its trigger first triggers."""
    abilities: list[Ability] = []
    is_once = False
    for kind, key in (("S", "StaticAbilities"), ("R", "ReplacementEffects"), ("T", "Triggers")):
        for name in changing.names(line, key):
            scope = _inner_scope(line, has_number)
            with line.unit.svar(name) as text:
                if kind != "T":
                    abilities += abilities_of(scope, kind, text)
                    continue
                trigger = Line(scope, text)
                is_once = trigger.flag("OneOff") or is_once
                abilities.append(triggered(trigger, is_lasting=True))
    if not abilities and not line.unit.missing:
        line.refuse("StaticAbilities")
    return abilities, is_once


def _while_it_stays(
    line: Line, lasts: Duration, about: Selector | None, texts: list[str]
) -> Duration:
    """An effect about objects has nothing left to do once they have all changed zones."""
    # They name the zone that the objects are in, which a reference already implies (CR 400.7).
    if not [line.zones(key) for key in ("ExileOnMoved", "ForgetOnMoved") if line.has(key)]:
        return lasts
    if about is None:
        line.refuse("ExileOnMoved", "with nothing remembered")
    is_idle_anyway = all("IsRemembered" in text for text in texts)
    if is_idle_anyway and lasts is not FOREVER:
        return lasts
    return Duration(lasts.until, all_true([lasts.as_long_as, Exists(AsTheyAre(Noted(IT)))]))


def _emblem(line: Line, player: Selector) -> Effect:
    abilities: list[Ability] = []
    for kind, key in (("S", "StaticAbilities"), ("R", "ReplacementEffects"), ("T", "Triggers")):
        for name in changing.names(line, key):
            with line.unit.svar(name) as text:
                if "EffectSource" in text:
                    raise Missing("emblem that refers to its maker")
                abilities += abilities_of(line.scope.granted(), kind, text)
    in_command = tuple(replace(each, zones=("command",)) for each in abilities)
    return GetEmblem(Card(f"{line.unit.name} Emblem", abilities=in_command), player)


def _later_scope(line: Line) -> tuple[Scope, Effect]:
    """The scope of a trigger that this line creates, and what must be noted for it first."""
    outer = line.scope
    scope = Scope(line.unit)
    scope.has_x, scope.is_granted = outer.has_x, outer.is_granted
    if line.has("RememberObjects"):
        for name in ("DelayTriggerRemembered", "DelayTriggerRememberedLKI"):
            scope.objects_named[name] = scope.players_named[name] = Noted(IT)
        scope.objects_named["TriggerRemembered"] = Noted(IT)
    scope.remembered, scope.imprinted = outer.remembered, outer.imprinted
    writes = any(_WRITES_MEMORY.search(text) for text in _texts_behind(line, "Execute"))
    if writes and not outer.remembered.on_source:
        scope.remembered = Memory(f"{outer.remembered.name} later", on_source=False)

    number = line.take("RememberSVarAmount")
    if number is None and line.flag("RememberNumber"):
        number = "Count$RememberedNumber"
    if number is None:
        return scope, NOTHING
    scope.amounts_named["Count$TriggerRememberAmount"] = NotedNumber(_NUMBER)
    return scope, NoteNumber(outer.amount(number), _NUMBER)


@effect("DelayedTrigger")
def _delayed_trigger(line: Line) -> Effect:
    inner, notes = _later_scope(line)
    about = _about(line)
    lasts = THIS_TURN if line.flag("ThisTurn") else FOREVER
    is_next_turn = line.flag("NextTurn")
    outer, name = line.scope, line.name
    line.scope, line.name = inner, line.need("Mode")  # the rest of the line is the trigger's
    try:
        ability = triggered(line, is_lasting=True)
    finally:
        line.scope, line.name = outer, name
    if is_next_turn:
        is_later = Compare(TurnNumber(), ">", NotedNumber(_MADE))
        ability = replace(ability, when=While(ability.when, is_later))
        notes = in_sequence(notes, NoteNumber(TurnNumber(), _MADE))
    return in_sequence(notes, Establish(ability, lasts, ONE, about))


@effect("ImmediateTrigger")
def _reflexive_trigger(line: Line) -> Effect:
    inner, notes = _later_scope(line)
    does = executed(inner, line.need("Execute"), line.take("OptionalDecider"))
    trigger: Effect = WhenYouDo(does.effect, does.targets, does.modal, _about(line))
    if line.has("TriggerAmount"):
        trigger = Repeat(line.amount("TriggerAmount"), trigger)
    return in_sequence(notes, trigger)
