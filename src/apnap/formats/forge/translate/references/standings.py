"""Properties that rank an object among others, or compare it with them."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import AllTrue, Compare, Exists
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasStatus,
    IsColor,
    IsSubtype,
    Not,
    OwnedBy,
    Provided,
)
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.measures import MANA_VALUE, POWER, TOUGHNESS, Measure
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.creature_types import HasCommonestType
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.selectors import YOU, Every, OwnerOf, Those
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ZERO, Condition, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.registry import object_property
from apnap.formats.forge.translate.scope import Scope

_MEASURES = {"Power": POWER, "Toughness": TOUGHNESS}
_KINDS = {"NonLandPermanent": "Permanent.nonLand"}
_NAMESAKES: dict[str, Selector] = {
    "Battlefield": Every(),
    "Graveyard": Every(zones=("graveyard",)),
    "NonToken": Every(Not(HasStatus(("token",)))),
    "ThisTurnCast": InvolvedThisTurn(On(("cast",))),
}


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
    if "most common color" not in (scope.unit.face.value("Oracle") or ""):
        return None
    return any_of(*[all_of(IsColor((c,)), Provided(_is_commonest(c))) for c in COLOR_NAMES])


def _tops(measure: Measure, among: Selector, end: str = "greatest") -> Filter:
    return Has(measure, "=", Measured(measure, among, end))


@object_property(r"greatestCMC_([A-Za-z]+?)(ControlledByRemembered)?")
def _dearest(scope: Scope, kind: str, of_remembered: str | None) -> Filter:
    rivals = scope.filter(_KINDS.get(kind, kind))
    if of_remembered:
        rivals = all_of(rivals, ControlledBy(Those(scope.remembered.read(), IS_PLAYER)))
    return all_of(rivals, _tops(MANA_VALUE, Every(rivals)))


@object_property(r"greatestRememberedCMC")
def _dearest_remembered(scope: Scope) -> Filter:
    cards = Those(scope.remembered.read(), Not(IS_PLAYER))
    return all_of(Among(cards), _tops(MANA_VALUE, cards))


@object_property(
    r"(greatest|least)(Power|Toughness)ControlledBy(You|Opponent|Targeted|Triggered\w+)"
)
def _extreme_of_a_player(scope: Scope, end: str, measure: str, who: str) -> Filter:
    theirs = all_of(IS_CREATURE, ControlledBy(scope.players(who)))
    return all_of(theirs, _tops(_MEASURES[measure], Every(theirs), end))


@object_property(r"MostProminentCreatureTypeInLibrary")
def _of_commonest_type(scope: Scope) -> Filter:
    return HasCommonestType(Every(OwnedBy(YOU), ("library",)))


@object_property(r"yardGreatestPower")
def _mightiest_buried(scope: Scope) -> Filter:
    return _tops(POWER, Every(all_of(IS_CREATURE, OwnedBy(YOU)), ("graveyard",)))


@object_property(rf"sharesNameWith ({'|'.join(_NAMESAKES)})")
def _has_namesake(scope: Scope, where: str) -> Filter:
    return Shares("name", _NAMESAKES[where])


@object_property(r"doesNotShareNameWith (.+)")
def _has_no_namesake(scope: Scope, text: str) -> Filter | None:
    if text == "OtherYourBattlefield":
        others = Every(all_of(ControlledBy(YOU), Not(Among(MEASURED)), Shares("name", MEASURED)))
        return Has(Reckoned(Count(others)), "=", ZERO)
    if text == "YourGraveyard":
        return None
    if text == "Remembered":
        return Not(Shares("name", scope.objects(text)))
    text = text.replace("~", "+")
    is_whole = text.endswith("YouCtrl")  # after a plus sign, Forge reads on and we do not
    return Not(Shares("name", Every(scope.filter(text)))) if is_whole else None


@object_property(r"SharesCMCWith ([\w.]+)")
def _same_mana_value(scope: Scope, name: str) -> Filter:
    peers = Those(scope.objects(name), Has(MANA_VALUE, "=", Measured(MANA_VALUE, MEASURED)))
    return Has(Reckoned(Count(peers)), ">", ZERO)


@object_property(r"sharesCreatureTypeWithAll (\w+)")
def _kin_of_all(scope: Scope, name: str) -> Filter:
    strangers = Those(scope.objects(name), Not(Shares("creature_type", MEASURED)))
    return Has(Reckoned(Count(strangers)), "=", ZERO)


@object_property(r"sharesOwnerWith (\w+)")
def _same_owner(scope: Scope, name: str) -> Filter:
    return OwnedBy(OwnerOf(scope.objects(name)))


@object_property(r"sharesLandTypeWith Valid (.+)")
def _same_basic_land_type(scope: Scope, valid: str) -> Filter | None:
    if "Land.Basic+" not in str(scope.unit.face.svars):  # which has no other land type
        return None
    kinds, lands = [IsSubtype(name) for name in BASIC_LAND_TYPES], scope.filter(valid)
    return any_of(*[all_of(kind, Provided(Exists(Every(all_of(lands, kind))))) for kind in kinds])
