"""Triggers at the beginning of a step."""

from dataclasses import replace

from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.selectors import FromEvent
from apnap.formats.forge.translate.conditions import steps
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch


@trigger("Phase")
def _phase(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    pattern = StepBegins(steps(line.need("Phase")), line.player_filter("ValidPlayer"))
    if not line.has("PhaseCount"):
        return Watch(pattern)
    if pattern.steps != ("main1", "main2") or line.take("PhaseCount") != "2":
        line.refuse("PhaseCount")
    return Watch(FirstTime(replace(pattern, steps=("main2",))))  # CR 505.1b
