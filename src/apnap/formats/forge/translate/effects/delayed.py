"""Delayed and reflexive triggers (CR 603.7, 603.12)."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.establishing import IT, Establish, WhenYouDo
from apnap.engine.mechanics.flow import ForEach, Repeat
from apnap.engine.mechanics.noting import Note, NoteNumber
from apnap.engine.mechanics.patterns import While
from apnap.engine.mechanics.rare.occasions import LosesControl
from apnap.engine.mechanics.selectors import Noted
from apnap.engine.mechanics.turn_effects import TurnNumber
from apnap.engine.state.abilities import FOREVER, THIS_TURN
from apnap.engine.state.words import ONE, Effect
from apnap.formats.forge.translate.compose import in_sequence, only_if
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.effects.lasting import ITS_NUMBER, read_subjects, texts_of
from apnap.formats.forge.translate.effects.turns import in_next_turn_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.scope import Memory, Scope
from apnap.formats.forge.translate.stock import NOTED_IT
from apnap.formats.forge.translate.triggering import executed, triggered

_MADE = "turn it was made in"
_WRITES_MEMORY = re.compile(r"\bRemember(?!ed\$|Objects|Number|SVar)\w*\$")


def _later_scope(line: Line) -> tuple[Scope, Effect]:
    """The scope of a trigger that this line creates, and what must be noted for it first."""
    outer = line.scope
    scope = Scope(line.unit)
    scope.has_x, scope.is_granted = outer.has_x, outer.is_granted
    if line.has("RememberObjects"):
        for name in ("DelayTriggerRemembered", "DelayTriggerRememberedLKI"):
            scope.objects_named[name] = scope.players_named[name] = NOTED_IT
        scope.objects_named["TriggerRemembered"] = NOTED_IT
    scope.remembered, scope.imprinted = outer.remembered, outer.imprinted
    noted = _from_the_maker(line, scope)
    writes = any(_WRITES_MEMORY.search(text) for text in texts_of(line, "Execute"))
    if writes and not outer.remembered.on_source:
        scope.remembered = Memory(f"{outer.remembered.name} later", on_source=False)

    number = line.take("RememberSVarAmount")
    if number is None and line.flag("RememberNumber"):
        number = "Count$RememberedNumber"
    if number is None:
        return scope, noted
    scope.amounts_named["Count$TriggerRememberAmount"] = NotedNumber(ITS_NUMBER)
    return scope, in_sequence(noted, NoteNumber(outer.amount(number), ITS_NUMBER))


def _from_the_maker(line: Line, scope: Scope) -> Effect:
    """Notes what a later trigger asks of the ability that made it, as Forge's `Spawner>`."""
    texts = " | ".join(texts_of(line, "Execute"))
    notes: list[Effect] = []
    for text in dict.fromkeys(re.findall(r"Spawner>(\w+(?:\$[\w.]+)?)", texts)):
        name, key = f"maker's {len(notes)}", f"Spawner>{text}"
        if "$" in text:
            notes.append(NoteNumber(line.scope.amount(text), name))
            scope.amounts_named[key] = NotedNumber(name)
        else:
            notes.append(Note(line.scope.entities(text), name))
            scope.objects_named[key] = scope.players_named[key] = Noted(name)
    return in_sequence(*notes)


@effect("DelayedTrigger")
def _delayed_trigger(line: Line) -> Effect:
    inner, notes = _later_scope(line)
    about = read_subjects(line)
    lasts = THIS_TURN if line.flag("ThisTurn") else FOREVER
    is_next_turn = line.flag("NextTurn") or line.flag("UpcomingTurn")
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
    # Control may be lost just as the turn's effects end, and this one with them (CR 514.2).
    is_unlimited = lasts is THIS_TURN and isinstance(ability.when, LosesControl)
    return in_sequence(notes, Establish(ability, lasts, None if is_unlimited else ONE, about))


@effect("ImmediateTrigger")
def _reflexive_trigger(line: Line) -> Effect:
    inner, notes = _later_scope(line)
    if line.flag("CopyTriggeringObjects"):  # it keeps the event of the ability that made it
        inner.objects_named = line.scope.objects_named | inner.objects_named
        inner.players_named = line.scope.players_named | inner.players_named
    line.choice("Defined", ("Remembered",))  # Forge does not read it
    line.choice("TrigDescReminderDefined", ("Player.IsRemembered",))  # it is only shown
    does = executed(inner, line.need("Execute"), line.take("OptionalDecider"))
    if line.flag("RememberDiscarded"):
        notes = in_sequence(line.scope.remembered.add(line.scope.objects("Discarded")), notes)
    holds, about = ability_condition(line), read_subjects(line)  # CR 603.4
    if holds is not None and does.modal is not None:
        line.refuse("IsPresent", "with modes")
    trigger = only_if(
        holds, WhenYouDo(only_if(holds, does.effect), does.targets, does.modal, about)
    )
    if about is not None and line.flag("RememberEach"):
        line.choice("TriggerAmount", ("Remembered$Amount",))
        trigger = ForEach(about, IT, WhenYouDo(does.effect, does.targets, does.modal))
        trigger = trigger if holds is None else line.refuse("RememberEach")
    elif line.has("TriggerAmount"):
        trigger = Repeat(line.amount("TriggerAmount"), trigger)
    return in_sequence(notes, trigger)


@effect.shape("DelayedTrigger")
def _in_a_next_turn(line: Line) -> Effect | None:
    if not line.has("DelayedTriggerDefinedPlayer"):
        return None
    players = line.scope.players(line.need("DelayedTriggerDefinedPlayer"))
    delayed = effect.translate(line)
    if not isinstance(delayed, Establish):
        line.refuse("DelayedTriggerDefinedPlayer", "with a number")
    return in_next_turn_of(players, replace(delayed, about=None), delayed.about)
