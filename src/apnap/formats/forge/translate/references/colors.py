"""The colours of objects."""

from itertools import combinations

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import AllTrue, Compare, Depending, Exists
from apnap.engine.mechanics.filters import Has, IsColor, Provided
from apnap.engine.mechanics.measures import ColorCount
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.sorting import KindsFilled
from apnap.engine.mechanics.relations import HasChosen
from apnap.engine.mechanics.selectors import Every, Those
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ONE, ZERO, Amount, Condition, Filter, Number
from apnap.formats.forge.translate.compose import all_of, any_of, greatest_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import count, object_measure, object_property
from apnap.formats.forge.translate.scope import Scope

_COLORS = {name: IsColor((name,)) for name in COLOR_NAMES}
_ENEMIES = [
    (COLOR_NAMES[n], COLOR_NAMES[(n + 2) % len(COLOR_NAMES)]) for n in range(len(COLOR_NAMES))
]

object_property.constants(
    {
        **{name.title(): color for name, color in _COLORS.items()},
        **{f"{name.title()}Source": color for name, color in _COLORS.items()},
        "Colorless": Has(ColorCount(), "=", ZERO),
        "MonoColor": Has(ColorCount(), "=", ONE),
        "MultiColor": Has(ColorCount(), ">", ONE),
        "ChosenColor": HasChosen("color"),
        "ChosenColorSource": HasChosen("color"),
        "ColorlessSource": Has(ColorCount(), "=", ZERO),
        "EnemyColor": any_of(*[all_of(_COLORS[one], _COLORS[other]) for one, other in _ENEMIES]),
        "AllColors": Has(ColorCount(), "=", Number(len(COLOR_NAMES))),
    }
)
object_measure.constants({"CardNumColors": ColorCount()})


@count(r"Count\$MostOfAnotherColor (.+)")
def _rival_color(scope: Scope, valid: str) -> Amount:
    """Of a colour other than the chosen one."""
    wanted = scope.filter(valid)
    counts = [
        Depending(WasChosen(name, "color"), ZERO, Count(Every(all_of(wanted, color))))
        for name, color in _COLORS.items()
    ]
    return greatest_of(counts)


@count(r"Count\$MostOfOneColor (.+)")
def _commonest_color(scope: Scope, valid: str) -> Amount:
    wanted = scope.filter(valid)
    counts = [Count(Every(all_of(wanted, color))) for color in _COLORS.values()]
    return greatest_of(counts)


@object_property(rf"numColors{RELATION}(\d|[A-Z]\w*)")
def _color_count(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(ColorCount(), RELATIONS[relation], scope.amount(amount))


def _is_commonest(color: str) -> Condition:
    """No colour is more common among permanents."""
    counts = {name: Count(Every(IsColor((name,)))) for name in COLOR_NAMES}
    own = counts.pop(color)
    return AllTrue(tuple(Compare(own, ">=", other) for other in counts.values()))


@object_property(rf"MostProminentColor ({'|'.join(COLOR_NAMES)})")
def _while_commonest(scope: Scope, color: str) -> Filter:
    return Provided(_is_commonest(color))


@object_property(r"SharesColorWith MostProminentColor")
def _of_commonest_color(scope: Scope) -> Filter | None:
    if "most common color" not in scope.unit.oracle:
        return None
    return any_of(*[all_of(IsColor((c,)), Provided(_is_commonest(c))) for c in COLOR_NAMES])


@count(r"Count\$(Valid [^$]+)\$DifferentColorPair")
def _color_pairs(scope: Scope, text: str) -> Amount:
    two_colored = Those(scope.objects(text), Has(ColorCount(), "=", Number(2)))
    pairs = [all_of(IsColor((a,)), IsColor((b,))) for a, b in combinations(COLOR_NAMES, 2)]
    return KindsFilled(two_colored, tuple(pairs))


@count(r"(\w+)\$CardMulticolor\.(\d+)\.(\d+)")
def _if_multicolored(scope: Scope, name: str, then: str, otherwise: str) -> Amount:
    is_so = Exists(Those(scope.objects(name), Has(ColorCount(), ">", ONE)))
    return Depending(is_so, scope.amount(then), scope.amount(otherwise))
