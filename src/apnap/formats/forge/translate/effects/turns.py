"""Effects on turns and their parts: adding, skipping, ending and controlling them."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.conditions import AllTrue, Compare, During
from apnap.engine.mechanics.establishing import Enact, EndThisEffect, Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import Either, On, StepBegins, While
from apnap.engine.mechanics.rare.phases import (
    AddCombatPhase,
    AddSteps,
    AddUpkeeps,
    EndCombat,
    EndTurn,
    StillToCome,
)
from apnap.engine.mechanics.rare.restarting import DrawGame, RestartGame
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import YOU, Every, Noted
from apnap.engine.mechanics.turn_effects import TakeExtraTurns, TurnNumber
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Duration, Triggered, is_one
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE, ZERO, Condition, Effect, Pattern, Selector
from apnap.formats.forge.translate.chain import rest_of_chain
from apnap.formats.forge.translate.compose import in_sequence, negated
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.moments import times_begun
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import NOTED_IT
from apnap.formats.forge.translate.triggering import triggered

_QUEUE = NotedNumber("still to come")
_WHOSE = Noted("whose turn")
_THAT_TURN = NotedNumber("that turn")
_SKIPPED = {
    "Untap": ("untap",),
    "Upkeep": ("upkeep",),
    "Draw": ("draw",),
    "Main": ("main1", "main2"),
    "BeginCombat": ("begin_combat",),
}
_ADDED = {"Beginning": "beginning", "Upkeep": "upkeep", "End of Turn": "end"}


def next_time(when: Pattern, then: Effect, about: Selector | None = None) -> Effect:
    """The next time that something happens, at once."""
    return Establish(Triggered(when, immediate=True, effect=then), FOREVER, ONE, about)


def in_next_turn_of(players: Selector, then: Effect, about: Selector | None = None) -> Effect:
    """It happens as each player's next turn begins, with that player as `_WHOSE`."""
    waiting = next_time(On(("action",), player=Among(_WHOSE), label="turn"), then, about)
    return ForEach(players, _WHOSE.name, waiting)


def _has_come(what: str) -> Condition:
    return Compare(StillToCome(what), "<", _QUEUE)


def _delayed(line: Line, trigger_key: str, effect_key: str) -> Triggered:
    """A delayed trigger that Forge gives in two variables."""
    with line.unit.svar(line.need(trigger_key)) as text:
        whole = re.sub(r" \| Execute\$ \w+", "", text) + f" | Execute$ {line.need(effect_key)}"
        delayed = Line(Scope(line.unit), whole)
        delayed.flag("ThisTurn")  # the extra turn, to which the callers keep it
        return triggered(delayed, is_lasting=True)


@effect("AddTurn")
def _add_turn(line: Line) -> Effect:
    count, players = line.amount("NumTurns"), line.players()
    during: list[Effect] = []
    if line.flag("SkipUntap"):
        during.append(Establish(Replacement(StepBegins(("untap",)), Instead())))
    if line.has("ExtraTurnDelayedTrigger"):
        ability = _delayed(line, "ExtraTurnDelayedTrigger", "ExtraTurnDelayedTriggerExecute")
        during.append(ability.effect if ability.immediate else Establish(ability, THIS_TURN, ONE))
    if not during:
        return TakeExtraTurns(count, players)
    if not is_one(count):
        line.refuse("NumTurns", "several, with something for each")
    begins, is_skipped = (On(("action",), label=each) for each in ("turn", "skip_turn"))
    if_taken = If(During(("untap",)), in_sequence(*during))  # a turn is skipped from a cleanup step
    return in_sequence(
        TakeExtraTurns(count, players),
        NoteNumber(StillToCome("turns"), _QUEUE.name),
        next_time(While(Either(begins, is_skipped), _has_come("turns")), if_taken),
    )


@effect("AddPhase")
def _add_phase(line: Line) -> Effect:
    kind = line.choice("ExtraPhase", ("Combat", *_ADDED)) or line.refuse("ExtraPhase")
    if kind == "Upkeep" and line.has("NumPhases") and says(line, "upkeep steps after this phase"):
        line.choice("AfterPhase", ("EndCombat",))
        return AddUpkeeps(line.amount("NumPhases"))
    if kind != "Combat":
        line.choice("AfterPhase", (kind,))
        if kind != "Beginning" and not says(line, "step after this (step|one)"):
            line.refuse("ExtraPhase", f"{kind} after another step")
        return AddSteps(_ADDED[kind])
    if line.peek("AfterPhase") == "Main2" and line.flag("BeforeFirstPostCombatMainEnd"):
        line.take("AfterPhase")
        return _in_second_main_phase(_combat_added(line, "main"))
    after = "combat" if line.choice("AfterPhase", ("EndCombat",)) else "main"
    if not says(line, f"after this {after} phase"):
        after = "any" if says(line, "after this (phase|one)") else line.refuse("AfterPhase")
    if says(line, "if it's your main phase") and not line.has("ConditionPhases"):
        after = "main"
    return _combat_added(line, after)


def _in_second_main_phase(then: Effect) -> Effect:
    """At once if this is it, as it begins if it is yet to come, and otherwise never."""
    begun = times_begun("main2")
    waiting = Establish(
        Triggered(StepBegins(("main2",)), immediate=True, effect=then), THIS_TURN, ONE
    )
    is_now = AllTrue((During(("main2",)), Compare(begun, "<=", ONE)))
    return If(is_now, then, If(Compare(begun, "=", ZERO), waiting))


def _combat_added(line: Line, after: str) -> Effect:
    with_main = line.choice("FollowedBy", ("Main2",)) is not None
    adding = AddCombatPhase(after, with_main, line.amount("NumPhases"))
    if not line.has("ExtraPhaseDelayedTrigger"):
        return adding
    ability = _delayed(line, "ExtraPhaseDelayedTrigger", "ExtraPhaseDelayedTriggerExcute")
    in_that_phase = replace(ability, when=While(ability.when, _has_come("phases")))
    noting = NoteNumber(StillToCome("phases"), _QUEUE.name)
    return in_sequence(adding, noting, Establish(in_that_phase, THIS_TURN, ONE))


@effect("SkipPhase")
def _skip_phase(line: Line) -> Effect:
    """CR 614.10."""
    part = line.choice("Step", _SKIPPED) or line.choice("Phase", _SKIPPED) or line.refuse("Step")
    begins = StepBegins(_SKIPPED[part], Among(_WHOSE))
    every = Establish(Replacement(begins, Instead()))
    span = line.choice("Duration", ("EndOfTurn", "NextThisTurn", "UntilTheEndOfTargetedNextTurn"))
    if span == "UntilTheEndOfTargetedNextTurn" and line.choice("Start", ("FromNext",)):
        return in_next_turn_of(line.players(), every)
    if span == "EndOfTurn":
        return ForEach(line.players(), _WHOSE.name, every)
    once = (Replacement(begins, Instead(EndThisEffect())),)
    return ForEach(line.players(), _WHOSE.name, Enact(once, THIS_TURN if span else FOREVER))


@effect("EndTurn")
def _end_turn(line: Line) -> Effect:
    return May(EndTurn(), line.players()) if line.flag("Optional") else EndTurn()


@effect("EndCombatPhase")
def _end_combat(line: Line) -> Effect:
    return EndCombat()


@effect("GameDrawn")
def _game_drawn(line: Line) -> Effect:
    return DrawGame()


@effect("ControlPlayer")
def _control_player(line: Line) -> Effect:
    """CR 723.1."""
    control = (Rule("controls_player", Among(_WHOSE), text="You control that player"),)
    if line.flag("Combat"):
        taking = Enact(control, Duration("end_of_combat"))
        waiting = next_time(StepBegins(("begin_combat",), Among(_WHOSE)), taking)
        return ForEach(line.players(), _WHOSE.name, waiting)
    whole_turn = Duration(as_long_as=Compare(TurnNumber(), "=", _THAT_TURN))
    master = line.scope.players(line.need("Controller")) if line.has("Controller") else None
    taking = Enact(control, whole_turn, player=YOU if master is None else NOTED_IT)
    taking_over = in_sequence(NoteNumber(TurnNumber(), _THAT_TURN.name), taking)
    return in_next_turn_of(line.players(), taking_over, master)


@effect("RestartGame")
def _restart(line: Line) -> Effect:
    line.expect(RestrictFromZone="Exile")
    returning = line.need("RestrictFromValid").replace(",Spell,", ",Instant,Sorcery,")
    return RestartGame(
        Every(negated(line.scope.filter(returning)), ("exile",)), rest_of_chain(line)
    )
