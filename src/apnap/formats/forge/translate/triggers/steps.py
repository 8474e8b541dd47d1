"""Triggers at the beginning of a step."""

from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.patterns import StepBegins, While
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.selectors import FromEvent
from apnap.engine.state.words import ONE
from apnap.formats.forge.translate.conditions import steps
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.moments import times_begun
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, acting_player


@trigger("Phase")
def _phase(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    return Watch(StepBegins(steps(line.need("Phase")), line.player_filter("ValidPlayer")))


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


@trigger("TurnBegin")
def _turn_begins(line: Line) -> Watch:
    """Scripts use it only to reset what they count, which the first step of the turn can do."""
    if not line.flag("Static"):
        line.refuse("Static")
    return Watch(
        FirstTime(StepBegins(("untap", "upkeep", "draw", "main1"), acting_player(line))),
        is_immediate=True,
    )
