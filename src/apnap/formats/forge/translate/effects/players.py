"""Effects on players: life, poison, turns, winning and losing."""

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.life_totals import GainLife, LoseLife, SetLife
from apnap.engine.mechanics.rare.phases import AddCombatPhase
from apnap.engine.mechanics.turn_effects import LoseGame, SkipTurns, TakeExtraTurns, WinGame
from apnap.engine.rules.counters import POISON
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.effects.variables import define_variable
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect

_LIFE_LOST = "life lost"


@effect("GainLife")
def _gain_life(line: Line) -> Effect:
    return GainLife(line.amount("LifeAmount"), line.players())


@effect("LoseLife")
def _lose_life(line: Line) -> Effect:
    amount, players = line.amount("LifeAmount"), line.players()
    if "AFLifeLost" not in line.unit.face.svars:
        return LoseLife(amount, players)
    define_variable(line, "AFLifeLost", NotedNumber(_LIFE_LOST))
    return LoseLife(amount, players, _LIFE_LOST)


@effect("SetLife")
def _set_life(line: Line) -> Effect:
    return SetLife(line.scope.amount(line.need("LifeAmount")), line.players())


@effect("Poison")
def _poison(line: Line) -> Effect:
    if (line.peek("Num") or "").startswith("-"):
        line.refuse("Num", "negative")
    return PutCounters(POISON, line.amount("Num"), line.players())


@effect("AddTurn")
def _add_turn(line: Line) -> Effect:
    return TakeExtraTurns(line.amount("NumTurns"), line.players())


@effect("SkipTurn")
def _skip_turn(line: Line) -> Effect:
    return SkipTurns(line.amount("NumTurns"), line.players())


@effect("WinsGame")
def _wins_game(line: Line) -> Effect:
    return WinGame(line.players())


@effect("LosesGame")
def _loses_game(line: Line) -> Effect:
    return LoseGame(line.players())


@effect("AddPhase")
def _add_phase(line: Line) -> Effect:
    line.choice("ExtraPhase", ("Combat",))
    with_main = line.choice("FollowedBy", ("Main2",)) is not None
    if line.choice("AfterPhase", ("EndCombat",)):
        if not says(line, "after this combat phase") and line.unit.is_instant_or_sorcery:
            line.refuse("AfterPhase", "any phase")
        return AddCombatPhase("combat", with_main)
    if not says(line, "after this main phase"):
        line.refuse("AfterPhase", "any phase")
    return AddCombatPhase("main", with_main)
