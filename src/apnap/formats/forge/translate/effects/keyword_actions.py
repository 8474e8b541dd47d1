"""Keyword actions that have no family of their own (CR 701)."""

from apnap.engine.mechanics.amounts import Measured, NotedNumber
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.counter_actions import Blight, Earthbend
from apnap.engine.mechanics.drawing import Discard, Draw, RevealedUntil
from apnap.engine.mechanics.filters import ControlledBy, Has
from apnap.engine.mechanics.flow import If, Repeat
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Afterwards, Announce, Naming, Perform
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.keyword_actions import Clash, Connive, Endure, Explore
from apnap.engine.mechanics.selectors import YOU, Every, Noted, Pick, Targeted, Those
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.tokens import CreateTokens
from apnap.engine.mechanics.zone_changes import Arrival, Move, WithCounters
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import CastOption, Cost, Target
from apnap.engine.state.words import ANYTHING, NOTHING, Effect
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import AFFECTED, untargeted_chain
from apnap.formats.forge.translate.exiled_cards import owners_may_cast
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import IS_LAND, IS_NONLAND
from apnap.formats.forge.translate.unit import SIZED_BY_EFFECT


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
    choosing: Effect = NOTHING
    if line.flag("RememberClasher"):
        choosing = line.scope.remembered.add(Pick(opponent, purpose="player"))
        opponent = line.scope.remembered.read()
    won = untargeted_chain(line, line.take("WinSubAbility"))
    otherwise = untargeted_chain(line, line.take("OtherwiseSubAbility"))
    return in_sequence(choosing, Clash(won, otherwise, opponent))


@effect("Discover")
def _discover(line: Line) -> Effect:
    """CR 701.57a."""
    player = line.players()
    limit, exiled, found = NotedNumber("discover"), Noted("seen"), Noted("picked")
    wanted = all_of(IS_NONLAND, Has(MANA_VALUE, "<=", limit))
    steps = in_sequence(
        Move(exiled, "exile", ("library",)),
        CastNow(found, player=player, free=True, spell=Has(MANA_VALUE, "<=", limit)),
        Move(found, "hand", ("exile",)),
        Move(exiled, "library", ("exile",), bottom=True, order="random"),
    )
    if line.flag("RememberDiscovered"):
        value = NotedNumber("discovered value")  # of the card, whatever is cast of it
        line.scope.amounts_named["Remembered$CardManaCost"] = value
        noting = NoteNumber(Measured(MANA_VALUE, found), value.name)
        steps = in_sequence(line.scope.remembered.add(found), noting, steps)
    digging = Naming(
        RevealedUntil(wanted, of=player),
        exiled.name,
        Naming(Those(exiled, wanted), found.name, steps),
    )
    return Perform(
        "discover", in_sequence(NoteNumber(line.amount("Num"), limit.name), digging), player, limit
    )


@effect("Earthbend")
def _earthbend(line: Line) -> Effect:
    if line.slot is not None:
        line.refuse("ValidTgts")
    targets = line.scope.targets
    targets.append(Target(all_of(IS_LAND, ControlledBy(YOU))))
    return Earthbend(Targeted(len(targets) - 1), line.amount("Num"))


@effect("Endure")
def _endure(line: Line) -> Effect:
    spirit = line.unit.load_token("w_x_x_spirit" + SIZED_BY_EFFECT)
    return Endure(spirit, line.amount("Num"), line.objects())


@effect("Recruit")
def _recruit(line: Line) -> Effect:
    """It is newer than the pinned rules, and follows its reminder text."""
    discard = Discard(Pick(Every(zones=("hand",)), their_own=True, openly=False, purpose="discard"))
    is_nonland = Exists(Those(AFFECTED, IS_NONLAND))
    soldier = If(is_nonland, CreateTokens((line.unit.load_token("w_1_1_human_soldier"),)))
    return Perform("recruit", in_sequence(Draw(), Afterwards(discard, AFFECTED.name, soldier)))


@effect("Incubate")
def _incubate(line: Line) -> Effect:
    incubator = line.unit.load_token("incubator_c_0_0_a_phyrexian")
    arrival = Arrival(counters=(WithCounters(PLUS_ONE, line.amount("Amount")),))
    once = CreateTokens((incubator,), player=line.players(), arrival=arrival)
    return Repeat(line.amount("Times"), once) if line.has("Times") else once


@effect("Blight")
def _blight(line: Line) -> Effect:
    return Blight(line.amount("Num"), line.players())


@effect("Airbend")
def _airbend(line: Line) -> Effect:
    """CR 701.65."""
    bent = Noted("airbent")
    permission = owners_may_cast(bent, CastOption("airbend", Cost("{2}")), ANYTHING, ANYTHING)
    exiling = Move(line.objects(), "exile", ("battlefield", "stack"))
    return Afterwards(exiling, bent.name, in_sequence(permission, Announce("airbend")))
