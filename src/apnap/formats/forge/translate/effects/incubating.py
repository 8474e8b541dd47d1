"""Incubate (CR 701.53)."""

from apnap.engine.mechanics.flow import Repeat
from apnap.engine.mechanics.tokens import CreateTokens
from apnap.engine.mechanics.zone_changes import Arrival, WithCounters
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect("Incubate")
def _incubate(line: Line) -> Effect:
    incubator = line.unit.load_token("incubator_c_0_0_a_phyrexian")
    arrival = Arrival(counters=(WithCounters("+1/+1", line.amount("Amount")),))
    once = CreateTokens((incubator,), player=line.players(), arrival=arrival)
    return Repeat(line.amount("Times"), once) if line.has("Times") else once
