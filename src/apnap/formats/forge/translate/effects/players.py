"""Effects on players: life, poison, turns, winning and losing."""

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.counter_effects import PutCounters, RemoveCounters
from apnap.engine.mechanics.life_totals import GainLife, LoseLife, SetLife
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.exchanging import RedistributeLife
from apnap.engine.mechanics.turn_effects import LoseGame, SkipTurns, WinGame
from apnap.engine.rules.counters import POISON
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.compose import in_sequence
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
    name = line.peek("LifeAmount") or ""
    amount, players = line.amount("LifeAmount"), line.players()
    stored = line.unit.face.svars.get(name, "")
    if stored == "Number$0" and says(line, "the life you lost when"):  # which may be less
        keeping = NoteNumber(NotedNumber(_LIFE_LOST), name, on_source=True)
        return in_sequence(LoseLife(amount, players, _LIFE_LOST), keeping)
    if "AFLifeLost" not in str(line.unit.face.svars):
        return LoseLife(amount, players)
    define_variable(line, "AFLifeLost", NotedNumber(_LIFE_LOST))
    return LoseLife(amount, players, _LIFE_LOST)


@effect("SetLife")
def _set_life(line: Line) -> Effect:
    if line.flag("Redistribute"):
        line.expect(PlayerChoices="Player", ChoiceAmount="Any")
        return RedistributeLife()
    return SetLife(line.scope.amount(line.need("LifeAmount")), line.players())


@effect("Poison")
def _poison(line: Line) -> Effect:
    if (line.peek("Num") or "").startswith("-"):
        return RemoveCounters(POISON, line.scope.amount(line.need("Num")[1:]), line.players())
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
