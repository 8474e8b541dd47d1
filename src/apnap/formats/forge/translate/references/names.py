"""The names of objects."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    ControlledBy,
    Has,
    HasKeyword,
    HasStatus,
    IsSubtype,
    Named,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.reckoning import (
    MEASURED,
    DifferentAmong,
    MostWithOneName,
    Reckoned,
)
from apnap.engine.mechanics.relations import AttachedTo, HasChosen, Shares
from apnap.engine.mechanics.selectors import HOST, YOU, Every
from apnap.engine.state.abilities import Ability
from apnap.engine.state.words import ZERO, Amount, Filter, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.registry import count, keyword, object_property
from apnap.formats.forge.translate.scope import Scope

_CURSES = Every(all_of(IsSubtype("Curse"), AttachedTo(Among(HOST))))
_NAMESAKES: dict[str, Selector] = {
    "Battlefield": Every(),
    "Graveyard": Every(zones=("graveyard",)),
    "NonToken": Every(Not(HasStatus(("token",)))),
    "ThisTurnCast": InvolvedThisTurn(On(("cast",))),
}

object_property.constants(
    {
        "NamedCard": HasChosen("name"),
        "sameName": Shares("name"),
        "noName": Has(Reckoned(MostWithOneName(MEASURED)), "=", ZERO),
        "NameNotEnchantingEnchantedPlayer": Not(Shares("name", _CURSES)),
    }
)
count.constants(
    {
        "Count$DistinctUnlockedDoors": DifferentAmong(
            "names", Every(all_of(IsSubtype("Room"), ControlledBy(YOU)))
        )
    }
)


@object_property(r"named(.+)")
def _named(scope: Scope, name: str) -> Filter:
    return Named(name.replace(";", ",").replace("_", " "))


@object_property(r"hasNoNamesakeCreatureOfYours")
def _first_of_its_name(scope: Scope) -> Filter:
    """On the battlefield or in your graveyard, where a card that has died is its own namesake."""
    others = all_of(IS_CREATURE, ControlledBy(YOU), Not(Among(MEASURED)), Shares("name", MEASURED))
    return Has(Reckoned(Count(Every(others, ("battlefield", "graveyard")))), "=", ZERO)


@object_property(r"hasKeywordCARDNAME count as (.+)\.")
def _counts_as(scope: Scope, name: str) -> Filter:
    return HasKeyword(f"counts as {name.lower()}")


@keyword(r"CARDNAME count as (.+)\.")
def _counting_as(scope: Scope, name: str) -> list[Ability]:
    return [Shorthand(f"counts as {name.lower()}")]


@object_property(r"sharesNameWith YourGraveyard")
def _name_in_graveyard(scope: Scope) -> Filter:
    return Shares("name", Every(OwnedBy(YOU), ("graveyard",)))


@count(r"Count\$MostCardName (.+)")
def _commonest_name(scope: Scope, valid: str) -> Amount:
    return MostWithOneName(Every(scope.filter(valid)))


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
