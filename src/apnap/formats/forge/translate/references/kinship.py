"""What an object has in common with others."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import Among, Has, IsSubtype, IsType, Not, Provided
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.selectors import SOURCE, Every, Those
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import CARD_TYPES, PERMANENT_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import ZERO, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.registry import object_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import like

_SHARED = {
    "SharesColorWith": "color",
    "sharesCardTypeWith": "card_type",
    "sharesNameWith": "name",
    "sharesCreatureTypeWith": "creature_type",
}
_PERMANENT_KINDS = [IsType((name,)) for name in names_in(PERMANENT_TYPES, TYPE_NAMES)]


@object_property(r"sharesAllCardTypesWithOther (\w+)")
def _same_types_as_another(scope: Scope, name: str) -> Filter:
    kinds = [IsType((each,)) for each in names_in(CARD_TYPES, TYPE_NAMES)]
    has = [Provided(Exists(Those(MEASURED, kind))) for kind in kinds]
    agree = [
        any_of(all_of(kind, it), all_of(Not(kind), Not(it)))
        for kind, it in zip(kinds, has, strict=True)
    ]
    return Has(
        Reckoned(Count(Those(scope.objects(name), all_of(Not(Among(MEASURED)), *agree)))), ">", ZERO
    )


@object_property(rf"({'|'.join(_SHARED)})(?: (.+))?")
def _shares(scope: Scope, quality: str, name: str | None) -> Filter | None:
    others: Selector | None = SOURCE if name is None else find_objects(scope, name)
    return Shares(_SHARED[quality], others) if others else None


@object_property(r"sharesPermanentTypeWith (\w+)")
def _same_permanent_type(scope: Scope, name: str) -> Filter:
    other = scope.objects(name)
    return any_of(*[like(other, kind) for kind in _PERMANENT_KINDS])


@object_property(r"(SharesColor|sharesCardType)WithOther (\w+)")
def _shares_with_another(scope: Scope, what: str, name: str) -> Filter:
    quality = "color" if what == "SharesColor" else "card_type"
    others = Those(scope.objects(name), all_of(Not(Among(MEASURED)), Shares(quality, MEASURED)))
    return Has(Reckoned(Count(others)), ">", ZERO)


@object_property(r"sharesCreatureTypeWithAll (\w+)")
def _kin_of_all(scope: Scope, name: str) -> Filter:
    strangers = Those(scope.objects(name), Not(Shares("creature_type", MEASURED)))
    return Has(Reckoned(Count(strangers)), "=", ZERO)


@object_property(r"sharesLandTypeWith Valid (.+)")
def _same_basic_land_type(scope: Scope, valid: str) -> Filter | None:
    if "Land.Basic+" not in str(scope.unit.face.svars):  # which has no other land type
        return None
    kinds, lands = [IsSubtype(name) for name in BASIC_LAND_TYPES], scope.filter(valid)
    return any_of(*[all_of(kind, Provided(Exists(Every(all_of(lands, kind))))) for kind in kinds])
