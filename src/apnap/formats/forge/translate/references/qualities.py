"""The rarer properties and counts of objects."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import AllTrue, Depending, During, Exists, YourTurn
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasKeyword,
    IsColor,
    IsSubtype,
    IsType,
    Not,
    OwnedBy,
    Provided,
)
from apnap.engine.mechanics.measures import (
    MANA_VALUE,
    POWER,
    TOUGHNESS,
    AsSeenBy,
    CardsIn,
    ColorCount,
    Measure,
)
from apnap.engine.mechanics.rare.attaching import CouldBeAttachedTo
from apnap.engine.mechanics.rare.card_order import BottomOfLibrary
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.counter_kinds import KindsOfCounter
from apnap.engine.mechanics.rare.creature_types import CreatureTypesAmong
from apnap.engine.mechanics.rare.granters import Granter
from apnap.engine.mechanics.rare.having_abilities import HasNoAbilities
from apnap.engine.mechanics.rare.mana_symbols import HasManaCost
from apnap.engine.mechanics.rare.reckoning import (
    MEASURED,
    ComparedWithItself,
    MostWithOneName,
    Reckoned,
)
from apnap.engine.mechanics.relations import (
    AttachedTo,
    ExiledWith,
    HasAttachment,
    HasChosen,
    Shares,
)
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    HOST,
    SOURCE,
    YOU,
    ControllerOf,
    Every,
    Noted,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.variety import ManaSymbols, Variety
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ONE, ZERO, Amount, Condition, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS, find_objects
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_objects,
    defined_players,
    object_measure,
    object_property,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope

_COLOR = "|".join(name.title() for name in COLOR_NAMES)
_PARITY = Reckoned(Arithmetic(Measured(MANA_VALUE, MEASURED), "%", Number(2)))
_TOTAL_SIZE = Reckoned(Arithmetic(Measured(POWER, MEASURED), "+", Measured(TOUGHNESS, MEASURED)))
_URZAS_LANDS = ("Mine", "Power-Plant", "Tower")
_ODD, _EVEN = Has(_PARITY, "=", ONE), Has(_PARITY, "=", ZERO)


def _you_control(*filters: Filter) -> Condition:
    return Exists(Every(all_of(*filters, ControlledBy(YOU))))


object_property.constants(
    {
        "powerLTtoughness": ComparedWithItself(POWER, "<", TOUGHNESS),
        "powerGTtoughness": ComparedWithItself(POWER, ">", TOUGHNESS),
        "powerEQtoughness": ComparedWithItself(POWER, "=", TOUGHNESS),
        "NoAbilities": HasNoAbilities(),
        "hasKeywordFlash": HasKeyword("flash"),
        "cmcOdd": _ODD,
        "cmcEven": _EVEN,
        "cmcChosenEvenOdd": any_of(
            all_of(Provided(WasChosen("odd")), _ODD), all_of(Provided(WasChosen("even")), _EVEN)
        ),
        "Worthy": all_of(
            IsType(("legendary",)), Not(IsSubtype("Villain")), IsColor(("white", "red"))
        ),
        "ExiledWithSourceLKI": ExiledWith(),
        "CanEnchantEquippedBy": CouldBeAttachedTo(HOST),
        "CanEnchantSource": CouldBeAttachedTo(SOURCE),
        "equipping": AttachedTo(),
        "lowestCMC": Has(
            MANA_VALUE, "=", Measured(MANA_VALUE, Every(Not(IsType(("land",)))), "least")
        ),
    }
)
condition.constants(
    {
        "UrzaLands": AllTrue(
            tuple(_you_control(IsSubtype("Urza's"), IsSubtype(name)) for name in _URZAS_LANDS)
        ),
        "Ferocious": _you_control(IS_CREATURE, Has(POWER, ">=", Number(4))),
        "InOwnMainPhase": AllTrue((YourTurn(), During(("main1", "main2")))),
    }
)


@object_property(r"ExiledWithEffectSource")
def _exiled_with_maker(scope: Scope) -> Filter:
    return ExiledWith(scope.objects("EffectSource"))


@object_property(r"ChosenMode(\w+)")
def _anchor_word(scope: Scope, word: str) -> Filter:
    return Provided(WasChosen(word))


@object_property(rf"totalPT_{RELATION}(\w+)")
def _total_size(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(_TOTAL_SIZE, RELATIONS[relation], scope.amount(amount))


@object_property(rf"numColors{RELATION}(\d|[A-Z]\w*)")
def _color_count(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(ColorCount(), RELATIONS[relation], scope.amount(amount))


@object_measure(r"CardSumPT")
def _sum_of_size(scope: Scope) -> Measure:
    return _TOTAL_SIZE


@object_property(r"ChosenColorSource")
def _of_chosen_color(scope: Scope) -> Filter:
    return HasChosen("color")


@object_property(r"sharesNameWith YourGraveyard")
def _name_in_graveyard(scope: Scope) -> Filter:
    return Shares("name", Every(OwnedBy(YOU), ("graveyard",)))


@object_property(r"CanBeEnchantedBy")
def _could_carry_source(scope: Scope) -> Filter:
    return Has(Reckoned(Count(Those(SOURCE, CouldBeAttachedTo(MEASURED)))), ">", ZERO)


@count(r"Count\$MostCardName (.+)")
def _commonest_name(scope: Scope, valid: str) -> Amount:
    return MostWithOneName(Every(scope.filter(valid)))


@count(r"Count\$(DomainActivePlayer|TopOfLibraryCMC|NumInAllHands)")
def _plain_count(scope: Scope, name: str) -> Amount:
    if name == "DomainActivePlayer":
        lands = all_of(IsType(("land",)), ControlledBy(ACTIVE_PLAYER))
        return Variety("basic_land_types", Every(lands))
    if name == "NumInAllHands":
        return Measured(CardsIn("hand"), EACH_PLAYER)
    top = TopOfLibrary()  # with no card there, no mana value is the same
    return Depending(Exists(top), Measured(MANA_VALUE, top), Number(-1))


@defined_objects(r"BottomOfLibrary")
def _bottom_card(scope: Scope) -> Selector:
    return BottomOfLibrary()


@defined_objects(r"Triggered")
def _triggered(scope: Scope) -> Selector | None:
    return scope.objects_named.get("TriggeredCard")


@defined_players(r"TriggeredCardOpponent")
def _its_opponents(scope: Scope) -> Selector | None:
    card = scope.objects_named.get("TriggeredCard")
    return Those(EACH_PLAYER, Not(Among(ControllerOf(card)))) if card else None


@object_property(r"ManaCost(\d)")
def _mana_cost(scope: Scope, generic: str) -> Filter:
    return HasManaCost(f"{{{generic}}}")


@object_property(rf"ManaCostPartial({_COLOR})")
def _has_symbol(scope: Scope, color: str) -> Filter:
    return Has(ManaSymbols((color.lower(),)), ">", ZERO)


@object_measure(rf"ChromaSource\.({_COLOR})")
def _symbols(scope: Scope, color: str) -> Measure:
    return ManaSymbols((color.lower(),))


@object_property(r"EnchantedBy (Aura[\w.]*)")
def _enchanted_by(scope: Scope, valid: str) -> Filter:
    return HasAttachment(scope.filter(valid))


@object_property(r"greatestPowerControlledBy(Remembered|CardController)")
def _mightiest(scope: Scope, name: str) -> Filter:
    """It has the greatest power among the creatures that its controller has."""
    theirs = Every(all_of(IS_CREATURE, ControlledBy(YOU)))
    is_greatest = ComparedWithItself(POWER, ">=", AsSeenBy(Measured(POWER, theirs, "greatest")))
    if name == "CardController":
        return is_greatest
    return all_of(ControlledBy(Those(scope.remembered.read(), IS_PLAYER)), is_greatest)


@object_property(r"(SharesColor|sharesCardType)WithOther (\w+)")
def _shares_with_another(scope: Scope, what: str, name: str) -> Filter:
    quality = "color" if what == "SharesColor" else "card_type"
    others = Those(scope.objects(name), all_of(Not(Among(MEASURED)), Shares(quality, MEASURED)))
    return Has(Reckoned(Count(others)), ">", ZERO)


@object_property(r"sharesControllerWith (\w+)")
def _same_controller(scope: Scope, name: str) -> Filter:
    return ControlledBy(ControllerOf(scope.objects(name)))


@count(r"Count\$MostProminentCreatureType (.+)")
def _commonest_type(scope: Scope, valid: str) -> Amount:
    return CreatureTypesAmong(Every(scope.filter(valid)), commonest=True)


@count(r"Count\$DifferentCounterKinds_(.+)")
def _kinds_of_counter(scope: Scope, valid: str) -> Amount:
    return KindsOfCounter(Every(scope.filter(valid)))


@defined_objects(r"ValidSelf (.+)")
def _itself_if(scope: Scope, valid: str) -> Selector:
    return Those(SOURCE, scope.filter(valid))


@defined_objects(r"SpellTargeted|TargetedSource")
def _targeted_spell(scope: Scope) -> Selector | None:
    return find_objects(scope, "Targeted")


@defined_objects(r"OriginalHost")
def _granter(scope: Scope) -> Selector | None:
    return Granter() if scope.is_granted else None


@player_property(r"NotedFor(\w+)")
def _noted_player(scope: Scope, name: str) -> Filter | None:
    is_own = f"ClearNotedCardsFor$ {name}" in " ".join(scope.unit.face.svars.values())
    return Among(Noted(f"chose {name.lower()}", on_source=True)) if is_own else None
