"""The rarest references to what an object has to do with another."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import (
    Among,
    Has,
    HasKeyword,
    HasStatus,
    IsSubtype,
    IsType,
    Not,
    Provided,
)
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.relations import (
    AttachedTo,
    Engages,
    FoeOf,
    HasAttachment,
    Shares,
)
from apnap.engine.mechanics.selectors import HOST, ControllerOf, Every, Those
from apnap.engine.mechanics.variety import ManaSymbols
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.words import ZERO, Amount, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.registry import (
    count,
    defined_objects,
    defined_players,
    object_measure,
    object_property,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope

_CURSES = Every(all_of(IsSubtype("Curse"), AttachedTo(Among(HOST))))

object_property.constants(
    {
        "NameNotEnchantingEnchantedPlayer": Not(Shares("name", _CURSES)),
        "sharesBlockingAssignmentWith": all_of(HasStatus(("blocking",)), Engages(Among(FoeOf()))),
        "withPartner": any_of(HasKeyword("partner"), HasKeyword("partner with")),
    }
)
object_measure.constants({"ChromaSource": ManaSymbols(COLOR_NAMES)})


@object_property(r"EquippedByValid (Equipment\..+)")
def _equipped_with(scope: Scope, valid: str) -> Filter:
    return HasAttachment(scope.filter(valid))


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


@player_property(r"targetedBy")
def _targeted(scope: Scope) -> Filter:
    return Among(scope.players("Targeted"))


@player_property(r"controls([A-Z]\w*\.counters\\_.+)")
def _controls_with_counters(scope: Scope, valid: str) -> Filter:
    return Among(ControllerOf(Every(scope.filter(valid.replace("\\", "")))))


@defined_players(r"TriggeredSpellAbilityTargetsOrController")
def _targets_or_controllers(scope: Scope) -> Selector:
    return ControllerOf(scope.objects("TriggeredSpellAbilityTargets"))


@defined_objects(r"ThePlayer (\w+)")
def _player_as_host(scope: Scope, name: str) -> Selector:
    """What `respelling` writes where an Aura is attached to a player."""
    return scope.players(name)


@defined_objects(r"ThisTurnCast_(.+)")
def _spells_cast(scope: Scope, valid: str) -> Selector:
    return InvolvedThisTurn(On(("cast",), scope.filter(valid)))


@count(r"Count\$TriggeredManaCostDevotion\.(White|Blue|Black|Red|Green)")
def _symbols_of_spell(scope: Scope, color: str) -> Amount:
    return Measured(ManaSymbols((color.lower(),)), scope.objects("TriggeredCard"))
