"""Effects that exchange life totals and powers (CR 701.12)."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured, NotedNumber
from apnap.engine.mechanics.changes import SetSize
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.measures import LIFE, POWER
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.exchanging import ExchangeLife, ExchangeLifeWithSize
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Targeted, Those
from apnap.engine.state.abilities import is_one
from apnap.engine.state.words import Effect, Number, Selector
from apnap.formats.forge.translate.compose import in_sequence, together
from apnap.formats.forge.translate.durations import read_duration
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing, effect

_LIFE_LOST = NotedNumber("life lost")


@effect("ExchangeLife")
def _exchange_life(line: Line) -> Effect:
    if line.slot is None:
        line.refuse("ValidTgts")
    players: Selector = Targeted(line.slot)
    if is_one(line.scope.targets[line.slot].most):
        players = together(YOU, players)
    if line.flag("RememberDifference"):
        line.scope.amounts_named["Count$RememberedNumber"] = Arithmetic(
            Measured(LIFE, players, "greatest"), "-", Measured(LIFE, players, "least")
        )
    if not line.flag("RememberOwnLoss"):
        return ExchangeLife(players)
    line.scope.amounts_named["Count$RememberedNumber"] = _LIFE_LOST
    return ExchangeLife(players, _LIFE_LOST.name)


@effect("ExchangeLifeVariant")
def _exchange_life_with_size(line: Line) -> Effect:
    size = line.choice("Mode", ("Power", "Toughness")) or line.refuse("Mode")
    return ExchangeLifeWithSize(line.players(), size == "Power")


@effect("ExchangePower")
def _exchange_power(line: Line) -> Effect:
    """CR 701.12g."""
    if line.slot is None or not is_one(line.scope.targets[line.slot].most):
        raise Missing("effect ExchangePower")
    pair = line.objects("Defined"), Targeted(line.slot)
    lasts, both = read_duration(line), Those(AsTheyAre(together(*pair)), IS_CREATURE)
    notes = [NoteNumber(Measured(POWER, each), f"power {at}") for at, each in enumerate(pair)]
    changes = [
        Apply(each, (SetSize(NotedNumber(f"power {1 - at}"), None),), lasts)
        for at, each in enumerate(pair)
    ]
    return If(Compare(Count(both), "=", Number(len(pair))), in_sequence(*notes, *changes))
