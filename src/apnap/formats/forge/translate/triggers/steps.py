"""Triggers at the beginning of a step."""

from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.selectors import FromEvent
from apnap.formats.forge.translate.conditions import steps
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch


@trigger("Phase")
def _phase(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    return Watch(StepBegins(steps(line.need("Phase")), line.player_filter("ValidPlayer")))
