"""The properties that go by the order of a graveyard or a library."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.cost_parts import PayByDoing
from apnap.engine.mechanics.filters import IS_CREATURE, OwnedBy
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.card_order import IsOutermostInLibrary, LiesInGraveyard
from apnap.engine.mechanics.selectors import YOU, Every
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import CostPart, Filter
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.registry import cost_part, object_property
from apnap.formats.forge.translate.scope import Scope

_PLACES = {
    "TopGraveyard": "top",
    "BottomGraveyard": "bottom",
    "Above": "above",
    "DirectlyAbove": "directly_above",
}


def _lying(scope: Scope, place: Filter) -> Filter:
    scope.unit.used_svars.add("NeedsOrderedGraveyard")  # which the word sees to
    return place


@object_property(rf"({'|'.join(_PLACES)})")
def _at_a_place(scope: Scope, name: str) -> Filter:
    return _lying(scope, LiesInGraveyard(_PLACES[name]))


@object_property(r"TopGraveyard([2-9])")
def _near_the_top(scope: Scope, deep: str) -> Filter:
    return _lying(scope, LiesInGraveyard("top", deep=int(deep)))


@object_property(r"TopGraveyardCreature")
def _top_creature(scope: Scope) -> Filter:
    if "top creature card" in (scope.unit.face.value("Oracle") or ""):
        return _lying(scope, LiesInGraveyard("top", IS_CREATURE))
    return _lying(scope, all_of(IS_CREATURE, LiesInGraveyard("top")))


@cost_part(r"ExileFromTopOfGrave<([1-9])/([\w.]+)>")
def _exile_the_top(scope: Scope, count: str, valid: str) -> CostPart:
    """What `respelling` writes for the top few cards of some kind."""
    top = _lying(scope, LiesInGraveyard("top", scope.filter(valid), int(count)))
    cards = Every(all_of(top, OwnedBy(YOU)), ("graveyard",))
    return PayByDoing(OnlyIf(Compare(Count(cards), "=", scope.amount(count)), Move(cards, "exile")))


@object_property(r"(Top|Bottom)Library_(\w+)")
def _outermost(scope: Scope, end: str, valid: str) -> Filter:
    return IsOutermostInLibrary(scope.filter(valid), end == "Bottom")
