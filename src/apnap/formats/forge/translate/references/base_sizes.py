"""Base power and toughness, as properties and as measures."""

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.filters import Has
from apnap.engine.mechanics.measures import POWER
from apnap.engine.mechanics.rare.base_sizes import BaseSize
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.state.words import ZERO, Filter
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import object_measure, object_property
from apnap.formats.forge.translate.scope import Scope

_GROWTH = Reckoned(Arithmetic(Measured(POWER, MEASURED), "-", Measured(BaseSize(), MEASURED)))

object_measure.constants({"CardBasePower": BaseSize(), "CardBaseToughness": BaseSize(True)})
object_property.constants(
    {"powerGTbasePower": Has(_GROWTH, ">", ZERO), "powerNOTbasePower": Has(_GROWTH, "!=", ZERO)}
)


@object_property(rf"base(Power|Toughness){RELATION}(\w+)")
def _base_size(scope: Scope, size: str, relation: str, amount: str) -> Filter:
    return Has(BaseSize(size == "Toughness"), RELATIONS[relation], scope.amount(amount))
