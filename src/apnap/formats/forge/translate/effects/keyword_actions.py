"""Keyword actions that few cards use."""

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.drawing import RevealedUntil
from apnap.engine.mechanics.filters import Has, IsType, Not
from apnap.engine.mechanics.flow import Repeat
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Naming, Perform
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.keyword_actions import Clash, Connive, Explore
from apnap.engine.mechanics.selectors import Noted, Those
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect("Explore")
def _explore(line: Line) -> Effect:
    explore = Explore(line.objects())
    return Repeat(line.amount("Num"), explore) if line.has("Num") else explore


@effect("Connive")
def _connive(line: Line) -> Effect:
    return Connive(line.objects(), line.amount("ConniveNum"))


@effect("Clash")
def _clash(line: Line) -> Effect:
    opponent = line.players(default="Opponent")
    won = untargeted_chain(line, line.take("WinSubAbility"))
    return Clash(won, untargeted_chain(line, line.take("OtherwiseSubAbility")), opponent)


@effect("Discover")
def _discover(line: Line) -> Effect:
    """CR 701.57a."""
    line.choice("Defined", ("You",))
    limit, exiled, found = NotedNumber("discover"), Noted("seen"), Noted("picked")
    wanted = all_of(Not(IsType(("land",))), Has(MANA_VALUE, "<=", limit))
    steps = in_sequence(
        Move(exiled, "exile", ("library",)),
        CastNow(found, free=True),
        Move(found, "hand", ("exile",)),
        Move(exiled, "library", ("exile",), bottom=True, order="random"),
    )
    digging = Naming(
        RevealedUntil(wanted), exiled.name, Naming(Those(exiled, wanted), found.name, steps)
    )
    return Perform("discover", in_sequence(NoteNumber(line.amount("Num"), limit.name), digging))
