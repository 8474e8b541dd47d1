"""Where a card is, and what it was exiled with."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare, Depending, Exists
from apnap.engine.mechanics.cost_parts import PayByDoing
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy, InZone, IsType, OwnedBy
from apnap.engine.mechanics.measures import MANA_VALUE, CardsIn
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.card_order import (
    BottomOfLibrary,
    IsOutermostInLibrary,
    LiesInGraveyard,
)
from apnap.engine.mechanics.rare.following import LastOrItsSpell
from apnap.engine.mechanics.rare.linking import ExiledByYou
from apnap.engine.mechanics.relations import ExiledWith
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    YOU,
    AsTheyAre,
    Every,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.variety import Variety
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import Amount, CostPart, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.references.defined import ZONE
from apnap.formats.forge.translate.registry import (
    cost_part,
    count,
    defined_objects,
    object_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND

_PLACES = {
    "TopGraveyard": "top",
    "BottomGraveyard": "bottom",
    "Above": "above",
    "DirectlyAbove": "directly_above",
}

object_property.constants(
    {
        "TopLibrary": Among(TopOfLibrary(EACH_PLAYER)),
        "ExiledWithSource": ExiledWith(),
        "ExiledWithSourceLKI": ExiledWith(),
        "BottomLibrary": Among(BottomOfLibrary(EACH_PLAYER)),
        "ExiledByYou": ExiledByYou(),
    }
)


@object_property(rf"in(?:Real)?Zone({ZONE}|Stack)")
def _in_zone(scope: Scope, zone: str) -> Filter:
    return InZone((zone.lower(),))


@object_property(r"ExiledWithEffectSource")
def _exiled_with_maker(scope: Scope) -> Filter:
    return ExiledWith(scope.objects("EffectSource"))


@defined_objects(r"BottomOfLibrary")
def _bottom_card(scope: Scope) -> Selector:
    return BottomOfLibrary()


@count(r"Count\$(DomainActivePlayer|TopOfLibraryCMC|NumInAllHands)")
def _plain_count(scope: Scope, name: str) -> Amount:
    if name == "DomainActivePlayer":
        lands = all_of(IS_LAND, ControlledBy(ACTIVE_PLAYER))
        return Variety("basic_land_types", Every(lands))
    if name == "NumInAllHands":
        return Measured(CardsIn("hand"), EACH_PLAYER)
    top = TopOfLibrary()  # with no card there, no mana value is the same
    return Depending(Exists(top), Measured(MANA_VALUE, top), Number(-1))


@defined_objects(r"LastImprintedCreature")
def _last_creature_exiled(scope: Scope) -> Selector:
    """Of those that are still there."""
    there = all_of(IsType(("creature",)), InZone(("exile",)))
    return LastOrItsSpell(Those(AsTheyAre(scope.imprinted.read()), there))


@defined_objects(r"ExiledWithSource")
def _exiled_with_source(scope: Scope) -> Selector:
    return scope.objects("ExiledWith")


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
    if "top creature card" in scope.unit.oracle:
        return _lying(scope, LiesInGraveyard("top", IS_CREATURE))
    return _lying(scope, all_of(IS_CREATURE, LiesInGraveyard("top")))


@cost_part(r"ExileFromTopOfGrave<([1-9])/([\w.]+)>")
def _exile_the_top(scope: Scope, count: str, valid: str) -> CostPart:
    """What a correction writes for the top few cards of some kind."""
    top = _lying(scope, LiesInGraveyard("top", scope.filter(valid), int(count)))
    cards = Every(all_of(top, OwnedBy(YOU)), ("graveyard",))
    return PayByDoing(OnlyIf(Compare(Count(cards), "=", scope.amount(count)), Move(cards, "exile")))


@object_property(r"(Top|Bottom)Library_(\w+)")
def _outermost(scope: Scope, end: str, valid: str) -> Filter:
    return IsOutermostInLibrary(scope.filter(valid), end == "Bottom")
