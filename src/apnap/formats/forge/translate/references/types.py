"""Card types and subtypes, and the groups that the rules make of them."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Depending, Exists
from apnap.engine.mechanics.filters import (
    ControlledBy,
    Has,
    HasStatus,
    IsColor,
    IsSubtype,
    IsType,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.keyword_abilities import YOURS
from apnap.engine.mechanics.measures import AsSeenBy
from apnap.engine.mechanics.rare.creature_types import (
    CreatureTypesAmong,
    HasCommonestType,
    HasTypeNotedInCasting,
    TypesOfAllSorts,
)
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.rare.sorting import KindsFilled
from apnap.engine.mechanics.relations import HasChosen
from apnap.engine.mechanics.selectors import YOU, Every, Those
from apnap.engine.mechanics.variety import Variety
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, OTHER_LAND_TYPES
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, PERMANENT_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import ONE, ZERO, Amount, Filter
from apnap.formats.forge.translate.compose import all_of, any_of, greatest_of, negated, sum_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import (
    count,
    object_measure,
    object_property,
    player_measure,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND, PARTY
from apnap.formats.forge.translate.valid import IS_PERMANENT, type_filter

_OUTLAWS = ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock")  # CR 700.12

object_property.constants(
    {
        "Permanent": IS_PERMANENT,
        "Historic": any_of(IsType(("legendary", "artifact")), IsSubtype("Saga")),  # CR 700.6
        "Outlaw": any_of(*[IsSubtype(name) for name in _OUTLAWS]),
        "hasABasicLandType": any_of(*[IsSubtype(name) for name in BASIC_LAND_TYPES]),
        "ChosenType": HasChosen("type"),
        "IsNotChosenType": Not(HasChosen("type")),
        "token": HasStatus(("token",)),
        "Party": any_of(*PARTY),
        "hasANonBasicLandType": any_of(*map(IsSubtype, sorted(OTHER_LAND_TYPES))),
        "hasACreatureType": Has(Reckoned(CreatureTypesAmong(MEASURED)), ">", ZERO),
        "TypeChosenInCasting": HasTypeNotedInCasting(),
        "Time Lord": IsSubtype("Time Lord"),
        "Worthy": all_of(
            IsType(("legendary",)), Not(IsSubtype("Villain")), IsColor(("white", "red"))
        ),
    }
)
object_measure.constants({"AllTypes": TypesOfAllSorts()})
count.constants(
    {
        "Count$Domain": Variety("basic_land_types", Every(all_of(IS_LAND, YOURS))),
        "Count$Party": KindsFilled(Every(all_of(IsType(("creature",)), YOURS)), PARTY),
    }
)
player_measure.constants(
    {
        "DomainPlayer": AsSeenBy(
            Variety("basic_land_types", Every(all_of(IS_LAND, ControlledBy(YOU))))
        )
    }
)


@object_property(r"(non)?([A-Z][\w'-]*)")
def _type_or_color(scope: Scope, negation: str | None, word: str) -> Filter | None:
    found = type_filter(word)
    if not negation:
        return found
    if found is None and word in (*map(str.title, COLOR_NAMES), "Colorless", "Outlaw", "Historic"):
        found = object_property.find(scope, word)
    return negated(found) if found else None


@object_property(rf"numTypes{RELATION}(\d)")
def _type_count(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(Reckoned(Variety("card_types", MEASURED)), RELATIONS[relation], scope.amount(amount))


@count(r"Count\$RememberedWithSharedCardType")
def _most_of_a_type(scope: Scope) -> Amount:
    counts = [
        Count(Those(scope.remembered.read(), IsType((name,))))
        for name in names_in(CARD_TYPES, TYPE_NAMES)
    ]
    return greatest_of(counts)


@count(r"Count\$MostProminentCreatureType (.+)")
def _commonest_type(scope: Scope, valid: str) -> Amount:
    return CreatureTypesAmong(Every(scope.filter(valid)), commonest=True)


@object_property(r"MostProminentCreatureTypeInLibrary")
def _of_commonest_type(scope: Scope) -> Filter:
    return HasCommonestType(Every(OwnedBy(YOU), ("library",)))


@count(r"Count\$(Valid\w* [^$]+)\$CardTypesPermanent")
def _permanent_types(scope: Scope, text: str) -> Amount:
    cards = scope.objects(text)
    found = [
        Depending(Exists(Those(cards, IsType((name,)))), ONE, ZERO)
        for name in names_in(PERMANENT_TYPES, TYPE_NAMES)
    ]
    return sum_of(found)
