"""Mana that was spent, that is in a pool, or that could be produced."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare, Depending
from apnap.engine.mechanics.filters import Has
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.rare.mana_changes import CouldProduce, CouldProduceAs
from apnap.engine.mechanics.rare.mana_pools import UnspentMana
from apnap.engine.mechanics.rare.mana_spent import (
    ColorlessSpent,
    ColorsSpentOnThis,
    ManaFrom,
    SharesColorWithMana,
    SpentOnThis,
)
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.mechanics.variety import ColorsSpent, ManaSpent
from apnap.engine.state.terms import COLOR_NAMES, MANA_LETTERS
from apnap.engine.state.words import Amount, Filter, Number
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import count, object_measure, object_property
from apnap.formats.forge.translate.scope import Scope

object_measure.constants({"CastTotalManaSpent": ManaSpent(), "Converge": ColorsSpent()})
object_property.constants(
    {
        "SharesColorWith ActivationColor": SharesColorWithMana(),
        "SharesColorWith TriggeredProduced": SharesColorWithMana(produced=True),
    }
)
count.constants({"Count$ManaColorsPaid": ColorsSpentOnThis()})


def spent(color: str) -> Amount:
    """The mana of one colour, or `colorless`, that was spent to cast the source."""
    measure: Measure = ColorlessSpent() if color == "colorless" else ManaSpent((color,))
    return Measured(measure, SOURCE)


@count(r"(?:CastSA>)?Count\$Adamant(?:_(\d))?\.(\w+)\.(\w+)\.(\w+)")
def _adamant(scope: Scope, least: str | None, color: str, then: str, other: str) -> Amount | None:
    if color.lower() not in (*COLOR_NAMES, "colorless"):
        return None
    holds = Compare(spent(color.lower()), ">=", Number(int(least or 3)))
    return Depending(holds, scope.amount(then), scope.amount(other))


@count(r"Count\$ManaPool:(\w+)")
def _unspent(scope: Scope, color: str) -> Amount | None:
    if color == "All":
        return Measured(UnspentMana(), YOU)
    if color.lower() not in COLOR_NAMES:
        return None
    return Measured(UnspentMana(MANA_LETTERS[COLOR_NAMES.index(color.lower())]), YOU)


@object_property(r"canProduceManaColor (\w+)")
def _could_produce(scope: Scope, color: str) -> Filter | None:
    names = (*COLOR_NAMES, "colorless")
    return (
        CouldProduce(MANA_LETTERS[names.index(color.lower())]) if color.lower() in names else None
    )


@object_measure(r"CastTotalManaSpent (\w+)")
def _mana_from(scope: Scope, valid: str) -> Measure:
    return ManaFrom(scope.filter(valid))


@count(r"Count\$(CastTotalManaSpent \w+)")
def _own_mana_from(scope: Scope, name: str) -> Amount:
    return Measured(object_measure.translate(scope, name), SOURCE)


@count(r"Count\$EachSpentToCast\.([WUBRG])")
def _spent_of_a_color(scope: Scope, letter: str) -> Amount:
    return spent(COLOR_NAMES[MANA_LETTERS.index(letter)])


@count(r"Count\$TotalManaSpent (\w+)")
def _spent_on_this(scope: Scope, valid: str) -> Amount:
    return SpentOnThis(scope.filter(valid))


@object_property(r"canProduceSameManaTypeWith (\w+)")
def _same_mana(scope: Scope, name: str) -> Filter:
    return CouldProduceAs(scope.objects(name))


@object_property(rf"ManaSpent {RELATION}(\d+)")
def _mana_spent(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(ManaSpent(), RELATIONS[relation], scope.amount(amount))
