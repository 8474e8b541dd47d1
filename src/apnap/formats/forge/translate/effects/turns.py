"""Effects on turns and their parts: adding, skipping, ending and controlling them, and phasing."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.conditions import AllTrue, Compare, During, Exists, YourTurn
from apnap.engine.mechanics.establishing import IT, Enact, EndThisEffect, Establish
from apnap.engine.mechanics.filters import IS_CREATURE, Among, HasKeyword, InZone, Not
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import Either, Moves, On, StepBegins, While
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.phases import (
    AddCombatPhase,
    AddSteps,
    AddUpkeeps,
    EndCombat,
    EndTurn,
    StillToCome,
)
from apnap.engine.mechanics.rare.phasing import PhasedOut, PhaseIn, PhaseOut
from apnap.engine.mechanics.rare.restarting import DrawGame
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import (
    SOURCE,
    YOU,
    AsTheyAre,
    Every,
    FromEvent,
    Noted,
    Pick,
    Those,
)
from apnap.engine.mechanics.turn_effects import TakeExtraTurns, TurnNumber
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Duration, Triggered, is_one
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import (
    ANYTHING,
    ONE,
    ZERO,
    Condition,
    Effect,
    Filter,
    Pattern,
    Selector,
)
from apnap.formats.forge.translate.abilities import abilities_of
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import ANY_NUMBER
from apnap.formats.forge.translate.effects.lasting import emblem_for_the_turn
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.moments import times_begun
from apnap.formats.forge.translate.printed import bare_svars, says
from apnap.formats.forge.translate.registry import effect, keyword, object_property, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch, triggered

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


def _once(when: Pattern, then: Effect, about: Selector | None = None) -> Effect:
    """The next time that something happens, at once."""
    return Establish(Triggered(when, immediate=True, effect=then), FOREVER, ONE, about)


def in_next_turn_of(players: Selector, then: Effect, about: Selector | None = None) -> Effect:
    """It happens as each player's next turn begins, with that player as `_WHOSE`."""
    waiting = _once(On(("action",), player=Among(_WHOSE), label="turn"), then, about)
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
        _once(While(Either(begins, is_skipped), _has_come("turns")), if_taken),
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
        waiting = _once(StepBegins(("begin_combat",), Among(_WHOSE)), taking)
        return ForEach(line.players(), _WHOSE.name, waiting)
    whole_turn = Duration(as_long_as=Compare(TurnNumber(), "=", _THAT_TURN))
    master = line.scope.players(line.need("Controller")) if line.has("Controller") else None
    taking = Enact(control, whole_turn, player=YOU if master is None else Noted(IT))
    taking_over = in_sequence(NoteNumber(TurnNumber(), _THAT_TURN.name), taking)
    return in_next_turn_of(line.players(), taking_over, master)


@effect.shape("DelayedTrigger")
def _in_a_next_turn(line: Line) -> Effect | None:
    if not line.has("DelayedTriggerDefinedPlayer"):
        return None
    players = line.scope.players(line.need("DelayedTriggerDefinedPlayer"))
    delayed = effect.translate(line)
    if not isinstance(delayed, Establish):
        line.refuse("DelayedTriggerDefinedPlayer", "with a number")
    return in_next_turn_of(players, replace(delayed, about=None), delayed.about)


@effect("Phases")
def _phases(line: Line) -> Effect:
    if line.flag("PhaseInOrOut"):
        return _phase_in(line)
    what = Every(line.filter("AllValid")) if line.has("AllValid") else line.objects()
    if line.flag("AnyNumber"):
        what = Pick(what, count=ANY_NUMBER, up_to=True, purpose="phase_out")
    if not line.choice("Duration", ("UntilHostLeavesPlay",)):
        return line.remembering(PhaseOut(what), "RememberAffected", "RememberValids")
    away = Noted("phased out")  # CR 610.4
    back = _once(Moves(ITSELF, ("battlefield",)), PhaseIn(away, line.flag("Tapped")))
    # It may phase out itself, and then never leaves.
    holding = Afterwards(PhaseOut(what, held=True), away.name, back)
    is_here = Exists(Those(AsTheyAre(SOURCE), InZone(("battlefield",))))
    return If(is_here, line.remembering(holding, "RememberAffected"))


def _phase_in(line: Line) -> Effect:
    if not line.has("AllValid"):
        return PhaseIn(line.objects())
    here, _, away = line.need("AllValid").partition(",Card.phasedOut")
    if here != "Creature.hasKeywordPhasing" or not away:
        line.refuse("AllValid")
    leaving = all_of(IS_CREATURE, HasKeyword("phasing"))
    return PhaseIn(PhasedOut(line.scope.filter(away)), out=Every(leaving))


keyword.constants({"Phasing": [Shorthand("phasing", (Rule("phasing", ITSELF),))]})


@object_property(r"phasedOut(\w*)")
def _phased_out(scope: Scope, rest: str) -> Filter | None:
    """Only what is about phasing is ever put to such a permanent."""
    if rest == "IsRemembered":
        return scope.filter(f"Card.{rest}")
    if "PhaseInOrOut$" in str(scope.unit.face.lines) + str(scope.unit.face.svars):
        return None
    return {"Self": ITSELF, "Other": Not(ITSELF), "Permanent": ANYTHING}.get(rest)


@trigger("PhaseOutAll")
def _phase_out_together(line: Line) -> Watch:
    return Watch(On(("action",), line.filter("ValidCards"), label="phase_out"), "batch")


@trigger("PhaseOut", "PhaseIn")
def _phasing_trigger(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    label = "phase_out" if line.name == "PhaseOut" else "phase_in"
    return Watch(On(("action",), line.filter("ValidCard"), label=label))


@trigger.shape("Phase")
def _first_upkeep(line: Line) -> Watch | None:
    if line.has("Phase") or not line.flag("FirstUpkeep"):
        return None
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    return Watch(FirstTime(StepBegins(("upkeep",), line.player_filter("ValidPlayer"))))


@trigger.shape("Phase")
def _second_main_phase(line: Line) -> Watch | None:
    """Every main phase but a turn's first is a `main2` (CR 505.1a)."""
    if (line.peek("Phase"), line.peek("PhaseCount")) != ("Main", "2"):
        return None
    line.take("Phase")
    line.take("PhaseCount")
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    begins = StepBegins(("main2",), line.player_filter("ValidPlayer"))
    return Watch(While(begins, Compare(times_begun("main2"), "<=", ONE)))


_THEY_STAY_TAPPED = re.compile(
    r"Mode\$ Continuous \| AffectedZone\$ Battlefield \| Affected\$ (\S+)"
    r" \| AddHiddenKeyword\$ This card doesn't untap during your next untap step\."
)
_ENDS_AS_THEY_UNTAP = {
    (
        "Mode$ Phase | Phase$ Untap | ValidPlayer$ Player.IsRemembered | TriggerZones$ Command"
        " | Static$ True | Execute$ ExileEffect"
    ),
    "DB$ ChangeZone | Defined$ Self | Origin$ Command | Destination$ Exile",
}


@effect.shape("Effect")
def _stay_tapped_once(line: Line) -> Effect | None:
    """Some of a player's permanents don't untap during that player's next untap step."""
    statics = bare_svars(line, line.peek("StaticAbilities") or "")
    match = _THEY_STAY_TAPPED.fullmatch(" ".join(statics))
    if not match or bare_svars(line, line.peek("Triggers") or "") != _ENDS_AS_THEY_UNTAP:
        return None
    if not all(part.endswith(".RememberedPlayerCtrl") for part in match[1].split(",")):
        return None
    for key in ("StaticAbilities", "Triggers"):
        line.unit.used_svars |= line.unit.svars_behind(line.need(key))
    line.choice("Duration", ("Permanent",))
    theirs = line.scope.filter(match[1].replace("RememberedPlayerCtrl", "YouCtrl"))
    players = line.scope.players(line.need("RememberObjects"))
    rule = Rule("doesnt_untap", theirs, text="Doesn't untap")
    return Enact((rule,), Duration("end_of_your_next_untap_step"), player=players)


_NONE_UNTAP = re.compile(
    r"Event\$ Untap \| ValidCard\$ (\w+) \| ValidStepTurnToController\$ Player\.IsRemembered"
    r" \| Layer\$ CantHappen"
)
_ENDS_AT_UNTAP = re.compile(
    r"DB\$ ChangeZone \| Defined\$ Self \| Origin\$ Command \| Destination\$ Exile"
    r" Mode\$ Phase \| Phase\$ Untap \| ValidPlayer\$ Player\.IsRemembered"
    r" \| Execute\$ \w+ \| Static\$ True"
)


@effect.shape("Effect")
def _none_untap_once(line: Line) -> Effect | None:
    """Some permanents, whoever controls them, don't untap during a player's next untap step."""
    match = _NONE_UNTAP.fullmatch(" ".join(bare_svars(line, line.peek("ReplacementEffects") or "")))
    if not match or not says(line, "during target player's next untap step"):
        return None
    if not _ENDS_AT_UNTAP.fullmatch(
        " ".join(sorted(bare_svars(line, line.peek("Triggers") or "")))
    ):
        return None
    for key in ("ReplacementEffects", "Triggers"):
        line.unit.used_svars |= line.unit.svars_behind(line.need(key))
    line.choice("Duration", ("Permanent",))
    is_then = AllTrue((YourTurn(), During(("untap",))))
    rule = Rule("cant_untap", line.scope.filter(match[1]), condition=is_then, text="Doesn't untap")
    players = line.scope.players(line.need("RememberObjects"))
    return Enact((rule,), Duration("end_of_your_next_untap_step"), player=players)


@effect.shape("Effect")
def _mana_for_a_turn(line: Line) -> Effect | None:
    """Only objects have actions, so one in the command zone stands for the effect (CR 116.2c)."""
    name = line.peek("Abilities") or ""
    if line.has("Duration", "Name") or not line.unit.face.svars.get(name, "").startswith(
        "AB$ Mana "
    ):
        return None
    with line.unit.svar(line.need("Abilities")) as text:
        abilities = abilities_of(line.scope.granted(), "A", text)
    line.unit.limits.append("Its mana is made before a cost is paid, by an emblem for the turn.")
    return emblem_for_the_turn(line, abilities)
