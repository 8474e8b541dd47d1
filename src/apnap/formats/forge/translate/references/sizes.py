"""Power and toughness."""

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.filters import IS_CREATURE, IS_PLAYER, ControlledBy, Has, OwnedBy
from apnap.engine.mechanics.measures import MANA_VALUE, POWER, TOUGHNESS, AsSeenBy, Measure
from apnap.engine.mechanics.rare.base_sizes import BaseSize
from apnap.engine.mechanics.rare.reckoning import MEASURED, ComparedWithItself, Reckoned
from apnap.engine.mechanics.selectors import YOU, Every, Those
from apnap.engine.state.words import ZERO, Filter, Number
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import object_measure, object_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import tops

_MEASURES = {"power": POWER, "toughness": TOUGHNESS, "cmc": MANA_VALUE}
_GROWTH = Reckoned(Arithmetic(Measured(POWER, MEASURED), "-", Measured(BaseSize(), MEASURED)))
_TOTAL_SIZE = Reckoned(Arithmetic(Measured(POWER, MEASURED), "+", Measured(TOUGHNESS, MEASURED)))
_POWER_PARITY = Reckoned(Arithmetic(Measured(POWER, MEASURED), "%", Number(2)))

object_measure.constants(
    {
        "CardPower": POWER,
        "CardToughness": TOUGHNESS,
        "CardBasePower": BaseSize(),
    }
)
object_property.constants(
    {
        "powerGTbasePower": Has(_GROWTH, ">", ZERO),
        "powerNOTbasePower": Has(_GROWTH, "!=", ZERO),
        "powerLTtoughness": ComparedWithItself(POWER, "<", TOUGHNESS),
        "equalPT": ComparedWithItself(POWER, "=", TOUGHNESS),
        "powerOdd": Has(_POWER_PARITY, "!=", ZERO),
        "powerEven": Has(_POWER_PARITY, "=", ZERO),
    }
)


@object_property(rf"(power|toughness|cmc){RELATION}(-?\d+|[A-Z]\w*)")
def _compared(scope: Scope, measure: str, relation: str, amount: str) -> Filter:
    return Has(_MEASURES[measure], RELATIONS[relation], scope.amount(amount))


@object_property(r"(greatest|least)(Power|Toughness)")
def _extreme(scope: Scope, end: str, name: str) -> Filter:
    return tops(_MEASURES[name.lower()], Every(IS_CREATURE), end)


@object_property(rf"base(Power|Toughness){RELATION}(\w+)")
def _base_size(scope: Scope, size: str, relation: str, amount: str) -> Filter:
    return Has(BaseSize(size == "Toughness"), RELATIONS[relation], scope.amount(amount))


@object_property(rf"totalPT_{RELATION}(\w+)")
def _total_size(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(_TOTAL_SIZE, RELATIONS[relation], scope.amount(amount))


@object_measure(r"CardSumPT")
def _sum_of_size(scope: Scope) -> Measure:
    return _TOTAL_SIZE


@object_property(r"greatestPowerControlledBy(Remembered|CardController)")
def _mightiest(scope: Scope, name: str) -> Filter:
    """It has the greatest power among the creatures that its controller has."""
    theirs = Every(all_of(IS_CREATURE, ControlledBy(YOU)))
    is_greatest = ComparedWithItself(POWER, ">=", AsSeenBy(Measured(POWER, theirs, "greatest")))
    if name == "CardController":
        return is_greatest
    return all_of(ControlledBy(Those(scope.remembered.read(), IS_PLAYER)), is_greatest)


@object_property(rf"power{RELATION}((?:Count|TriggeredCard)\$CardPower)")
def _power_against_own(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(POWER, RELATIONS[relation], scope.amount(amount))


@object_property(
    r"(greatest|least)(Power|Toughness)ControlledBy(You|Opponent|Targeted|Triggered\w+)"
)
def _extreme_of_a_player(scope: Scope, end: str, measure: str, who: str) -> Filter:
    theirs = all_of(IS_CREATURE, ControlledBy(scope.players(who)))
    return all_of(theirs, tops(_MEASURES[measure.lower()], Every(theirs), end))


@object_property(r"yardGreatestPower")
def _mightiest_buried(scope: Scope) -> Filter:
    return tops(POWER, Every(all_of(IS_CREATURE, OwnedBy(YOU)), ("graveyard",)))
