"""Effects on players: life, poison, turns, winning and losing."""

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.life_totals import GainLife, LoseLife, SetLife
from apnap.engine.mechanics.turn_effects import LoseGame, SkipTurns, WinGame
from apnap.engine.rules.counters import POISON
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.effects.variables import define_variable
from apnap.formats.forge.translate.line import Line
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


@effect("SkipTurn")
def _skip_turn(line: Line) -> Effect:
    return SkipTurns(line.amount("NumTurns"), line.players())


@effect("WinsGame")
def _wins_game(line: Line) -> Effect:
    return WinGame(line.players())


@effect("LosesGame")
def _loses_game(line: Line) -> Effect:
    return LoseGame(line.players())
