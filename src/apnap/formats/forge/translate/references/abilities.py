"""The keywords and other abilities that an object has."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Depending, Exists
from apnap.engine.mechanics.filters import IS_CREATURE, Has, HasKeyword, Not
from apnap.engine.mechanics.keyword_abilities import YOURS
from apnap.engine.mechanics.rare.having_abilities import (
    AbilitiesToActivate,
    BushidoPoints,
    EnchantsOnly,
    HasActivatedAbility,
    HasLandwalk,
    HasManaAbility,
    HasNoAbilities,
    TotalToxic,
)
from apnap.engine.mechanics.selectors import SOURCE, Every
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.words import ONE, ZERO, Amount, Filter
from apnap.formats.forge.translate.compose import all_of, any_of, sum_of
from apnap.formats.forge.translate.registry import count, object_measure, object_property
from apnap.formats.forge.translate.scope import Scope

_OTHER_KEYWORDS = (
    "flashback",
    "toxic",
    "kicker",
    "unearth",
    "warp",
    "suspend",
    "convoke",
    "foretell",
    "madness",
    "cascade",
    "embalm",
    "eternalize",
    "awaken",
    "blitz",
    "emerge",
    "freerunning",
    "cycling",
)
_KEYWORDS = (
    "Decayed|Devoid|Disguise|Disturb|Doctor's companion|Fading|Flanking|Level up|Megamorph|Modular"
    "|Morph|Persist|Rampage"
)

object_property.constants(
    {
        "hasManaAbility": HasManaAbility(),
        "hasNonManaActivatedAbility": HasActivatedAbility(no_mana=True),
        "hasAbility Activated.hasTapCost": HasActivatedAbility(tap=True),
        "hasAbility Activated.Exhaust": HasActivatedAbility(name="exhaust"),
        "hasKeywordConvoke": HasKeyword("convoke"),
        "hasKeywordEnchant:Creature": EnchantsOnly("creature"),
        "withMultikicker": HasKeyword("kicker"),  # CR 702.33c
        "withStart your engines": HasKeyword("start your engines"),
        "withAffinity": HasKeyword("affinity"),
        "withoutCumulative upkeep": Not(HasKeyword("cumulative upkeep")),
        "withProtection": HasKeyword("protection"),
        "hasAbility Activated.otherAbility": Has(AbilitiesToActivate(), ">", ONE),
        "NoAbilities": HasNoAbilities(),
        "hasKeywordFlash": HasKeyword("flash"),
        "withPartner": any_of(HasKeyword("partner"), HasKeyword("partner with")),
    }
)
object_measure.constants({"TotalValue Toxic": TotalToxic()})
count.constants({"Count$TotalValue Bushido": Measured(BushidoPoints(), SOURCE)})


@object_property(r"with(out)?([A-Z][\w ]*)")
def _with_keyword(scope: Scope, negation: str | None, name: str) -> Filter | None:
    if name.lower() not in (*KEYWORD_NAMES, *_OTHER_KEYWORDS):
        return None
    return Not(HasKeyword(name.lower())) if negation else HasKeyword(name.lower())


@object_property(r"withTypeCycling")
def _with_typecycling(scope: Scope) -> Filter | None:
    """Typecycling is cycling (CR 702.29f), so it means something only beside that."""
    is_beside = "withCycling" in scope.unit.script
    return HasKeyword("cycling") if is_beside else None


@object_property(rf"with(out)?({_KEYWORDS})")
def _with_rarer_keyword(scope: Scope, negation: str | None, name: str) -> Filter:
    return Not(HasKeyword(name.lower())) if negation else HasKeyword(name.lower())


@object_property(r"hasKeywordLandwalk:(Plains|Island|Swamp|Mountain|Forest)")
def _with_landwalk(scope: Scope, subtype: str) -> Filter:
    return HasLandwalk(subtype)


@count(r"Count\$AbilityYouCtrl ([\w ,]+)")
def _keywords_among_yours(scope: Scope, listed: str) -> Amount:
    variants = {"Hexproof": [HasKeyword("hexproof from")]}  # CR 702.11e
    having = [
        all_of(
            IS_CREATURE, YOURS, any_of(scope.filter(f"Card.with{name}"), *variants.get(name, []))
        )
        for name in listed.split(",")
    ]
    found = [Depending(Exists(Every(each)), ONE, ZERO) for each in having]
    return sum_of(found)


@object_property(r"hasAbility Activated")
def _has_activated_ability(scope: Scope) -> Filter:
    return HasActivatedAbility()
