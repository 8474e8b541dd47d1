"""References that only a card or two make, to characteristics, costs and targets."""

from functools import reduce

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import AnyTrue, Compare, Depending, Exists
from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasKeyword,
    HasStatus,
    InZone,
    IsColor,
    IsSubtype,
    IsType,
    Not,
    Provided,
    WasIn,
)
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.measures import (
    LIFE,
    MANA_VALUE,
    POWER,
    TOUGHNESS,
    AsSeenBy,
    ColorCount,
    Measure,
    TimesPaid,
)
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.plays import NotedInCasting
from apnap.engine.mechanics.rare.card_order import BottomOfLibrary
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.creature_types import (
    CreatureTypesAmong,
    HasTypeNotedInCasting,
    TypesOfAllSorts,
)
from apnap.engine.mechanics.rare.following import LastOrItsSpell
from apnap.engine.mechanics.rare.having_abilities import (
    AbilitiesToActivate,
    BushidoPoints,
    TotalToxic,
)
from apnap.engine.mechanics.rare.history import PlayersOfLatest
from apnap.engine.mechanics.rare.mana_changes import CouldProduceAs
from apnap.engine.mechanics.rare.mana_spent import (
    ColorsSpentOnThis,
    SharesColorWithMana,
    SpentOnThis,
)
from apnap.engine.mechanics.rare.mana_symbols import HasPhyrexianMana
from apnap.engine.mechanics.rare.pairing import PairedWith
from apnap.engine.mechanics.rare.play_facts import NotedInPlay
from apnap.engine.mechanics.rare.pregame import StartingLife
from apnap.engine.mechanics.rare.reckoning import MEASURED, DifferentAmong, IsPrime, Reckoned
from apnap.engine.mechanics.rare.targets import CouldBeTargetOf, PossibleTargets
from apnap.engine.mechanics.relations import Shares, WasCast
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    HOST,
    SOURCE,
    YOU,
    AsTheyAre,
    ControllerOf,
    Every,
    FromEvent,
    HostOf,
    Noted,
    Targeted,
    Those,
)
from apnap.engine.state.abilities import Ability
from apnap.engine.state.context import LIFE_FOR_MANA
from apnap.engine.state.subtypes import OTHER_LAND_TYPES
from apnap.engine.state.terms import COLOR_NAMES, PERMANENT_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Amount, Condition, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.plays import of_the_spell
from apnap.formats.forge.translate.references.casting import was_paid
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_objects,
    defined_players,
    keyword,
    object_measure,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope

_COLORS = {name: IsColor((name,)) for name in COLOR_NAMES}
_ENEMIES = [
    (COLOR_NAMES[n], COLOR_NAMES[(n + 2) % len(COLOR_NAMES)]) for n in range(len(COLOR_NAMES))
]
_PERMANENT_KINDS = [IsType((name,)) for name in names_in(PERMANENT_TYPES, TYPE_NAMES)]
_PARTY = ("Cleric", "Rogue", "Warrior", "Wizard")  # CR 700.8


def _has_more(measure: Measure) -> Condition:
    return Compare(Measured(measure, FromEvent("other")), ">", Measured(measure, SOURCE))


object_property.constants(
    {
        "CostsPhyrexianMana": HasPhyrexianMana(),
        "ColorlessSource": Has(ColorCount(), "=", ZERO),
        "copiedSpell": HasStatus(("copy",)),
        "nonCopiedSpell": Not(HasStatus(("copy",))),
        "Party": any_of(*map(IsSubtype, _PARTY)),
        "EnemyColor": any_of(*[all_of(_COLORS[one], _COLORS[other]) for one, other in _ENEMIES]),
        "hasANonBasicLandType": any_of(*map(IsSubtype, sorted(OTHER_LAND_TYPES))),
        "hasACreatureType": Has(Reckoned(CreatureTypesAmong(MEASURED)), ">", ZERO),
        "TypeChosenInCasting": HasTypeNotedInCasting(),
        "EquippedByEnchanted": Among(HostOf(HOST)),
        "withStart your engines": HasKeyword("start your engines"),
        "withAffinity": HasKeyword("affinity"),
        "withoutCumulative upkeep": Not(HasKeyword("cumulative upkeep")),
        "withProtection": HasKeyword("protection"),
        "hasAbility Activated.otherAbility": Has(AbilitiesToActivate(), ">", ONE),
        "SharesColorWith ActivationColor": SharesColorWithMana(),
        "SharesColorWith TriggeredProduced": SharesColorWithMana(produced=True),
        "BottomLibrary": Among(BottomOfLibrary(EACH_PLAYER)),
        "wasCastFromCommand": WasCast(("command",)),
    }
)
player_property.constants(
    {
        "Allies": Not(ANYTHING),  # there are no teams
        "hasMoreLife": Has(LIFE, ">", Measured(LIFE, YOU)),
    }
)
object_measure.constants(
    {
        "AllTypes": TypesOfAllSorts(),
        "TotalValue Toxic": TotalToxic(),
        "TotalValue Bushido": BushidoPoints(),
    }
)
player_measure.constants({"StartingLife": AsSeenBy(StartingLife())})
defined_objects.constants(
    {
        "FirstTarget": Targeted(),  # for what is read before the targets are
        "Emerged": NotedInCasting(PAID + "emerge"),
        "MovedToGrave": AsTheyAre(Noted(PAID + "graveyard")),
    }
)
condition.constants(
    {
        "Evolve": AnyTrue((_has_more(POWER), _has_more(TOUGHNESS))),  # CR 702.100a
        "Kicked 1": was_paid("first kicker"),
        "Kicked 2": was_paid("second kicker"),
        "Emerged": was_paid("emerge"),
    }
)
count.constants(
    {
        "Count$ManaColorsPaid": ColorsSpentOnThis(),
        "Count$TotalValue Bushido": Measured(BushidoPoints(), SOURCE),
        "Count$DistinctUnlockedDoors": DifferentAmong(
            "names", Every(all_of(IsSubtype("Room"), ControlledBy(YOU)))
        ),
        "PlayerCountDefinedPlayer.PlayerUID_RelativePlayerUID$StartingLife": StartingLife(),
    }
)


@count(r"Count\$TotalManaSpent (\w+)")
def _spent_on_this(scope: Scope, valid: str) -> Amount:
    return SpentOnThis(scope.filter(valid))


@count(r"Count\$TimesPaid\.(\w+)")
def _times_paid(scope: Scope, name: str) -> Amount:
    return Measured(TimesPaid(name.lower()), SOURCE)


@count(r"Count\$PossibleTargets (Player|Opponent)")
def _possible_targets(scope: Scope, valid: str) -> Amount:
    return Count(PossibleTargets(scope.player_filter(valid), ("players",)))


@count(r"Count\$ImprintedSize")
def _imprinted_size(scope: Scope) -> Amount:
    return Count(scope.imprinted.read())


@count(r"Count\$IsPrime (\w+)\.(\w+)\.(\w+)")
def _if_prime(scope: Scope, number: str, then: str, otherwise: str) -> Amount:
    return Depending(IsPrime(scope.amount(number)), scope.amount(then), scope.amount(otherwise))


@count(r"Count\$ExactManaCostGraveyard (.+)")
def _mana_costs(scope: Scope, valid: str) -> Amount:
    return DifferentAmong("mana_costs", Every(scope.filter(valid), ("graveyard",)))


@count(r"Count\$MostOfAnotherColor (.+)")
def _rival_color(scope: Scope, valid: str) -> Amount:
    """Of a colour other than the chosen one."""
    wanted = scope.filter(valid)
    counts: list[Amount] = [
        Depending(WasChosen(name, "color"), ZERO, Count(Every(all_of(wanted, color))))
        for name, color in _COLORS.items()
    ]
    return reduce(lambda most, each: Arithmetic(most, "max", each), counts)


@count(r"Count\$MostOfOneColor (.+)")
def _commonest_color(scope: Scope, valid: str) -> Amount:
    wanted = scope.filter(valid)
    counts: list[Amount] = [Count(Every(all_of(wanted, color))) for color in _COLORS.values()]
    return reduce(lambda most, each: Arithmetic(most, "max", each), counts)


@count(r"TriggerObjectsSpellAbilityTargets\$Valid (.+)")
def _targets_of_spell(scope: Scope, valid: str) -> Amount:
    targets = scope.objects("TriggeredSpellAbilityTargets")
    return Count(Those(targets, all_of(scope.filter(valid), WasIn(("battlefield",)))))


@condition(r"LifePaid")
def _life_was_paid(scope: Scope) -> Condition:
    ability = scope.objects("TriggeredSpellAbility")
    paid = [Measured(NotedInPlay(name), ability) for name in (PAID + "life", LIFE_FOR_MANA)]
    life = scope.amounts_named["TriggerCount$LifeAmount"] = Arithmetic(paid[0], "+", paid[1])
    return Compare(life, ">", ZERO)


@condition(r"Sacrificed")
def _something_was_sacrificed(scope: Scope) -> Condition:
    return Exists(NotedInCasting(PAID + "sacrifice", scope.objects("TriggeredSpellAbility")))


@defined_objects(
    r"ValidAll (Card\.(?:(?:IsImprinted|IsRemembered|TopLibrary)\+.+|greatestRememberedCMC))"
)
def _wherever(scope: Scope, valid: str) -> Selector:
    return Every(scope.filter(valid), ("any",))


@defined_players(r"TriggeredAttackingPlayer")
def _attacker_of_damage(scope: Scope) -> Selector | None:
    return ACTIVE_PLAYER if "TriggerCount$DamageAmount" in scope.amounts_named else None


@defined_players(r"TriggeredDefendingPlayer")
def _defender_of_damage(scope: Scope) -> Selector | None:
    is_damage = "TriggerCount$DamageAmount" in scope.amounts_named
    return ControllerOf(FromEvent("other")) if is_damage else None


@player_property(r"IsRememberedOrController")
def _drew_this_way(scope: Scope) -> Filter | None:
    """What is remembered of drawn cards is their number."""
    if "RememberDrawn" not in f"{scope.unit.face.lines} {scope.unit.face.svars}":
        return None
    return Among(PlayersOfLatest(On(("draw",)), scope.amount("Remembered$Amount")))


@object_property(r"ControllerControls([A-Z][a-z]+_\w+)")
def _controller_has_so_many(scope: Scope, text: str) -> Filter:
    return ControlledBy(scope.players(f"Player.controls{text}"))


@object_property(r"sharesPermanentTypeWith (\w+)")
def _same_permanent_type(scope: Scope, name: str) -> Filter:
    other = scope.objects(name)
    return any_of(
        *[all_of(kind, Provided(Exists(Those(other, kind)))) for kind in _PERMANENT_KINDS]
    )


@object_property(r"canProduceSameManaTypeWith (\w+)")
def _same_mana(scope: Scope, name: str) -> Filter:
    return CouldProduceAs(scope.objects(name))


@object_property(r"PairedWith (\w+)")
def _paired_with(scope: Scope, name: str) -> Filter:
    return Among(PairedWith(scope.objects(name)))


@object_property(r"CanBeTargetedByTriggeredSpellAbility")
def _could_be_its_target(scope: Scope) -> Filter:
    return CouldBeTargetOf(scope.objects("TriggeredSpellAbility"))


@object_property(r"lowestRememberedCMC")
def _cheapest_remembered(scope: Scope) -> Filter:
    cards = Those(scope.remembered.read(), Not(IS_PLAYER))
    return all_of(Among(cards), Has(MANA_VALUE, "=", Measured(MANA_VALUE, cards, "least")))


@object_property(r"AnotherLikeHost(Controller|Type)")
def _another_host(scope: Scope, quality: str) -> Filter:
    """For an Aura that is the target."""
    host = HostOf(scope.objects("Targeted"))
    if quality == "Controller":
        return all_of(Not(Among(host)), ControlledBy(ControllerOf(host)))
    kinds = [IsType((name,)) for name in ("creature", "land")]
    alike = [all_of(kind, Provided(Exists(Those(host, kind)))) for kind in kinds]
    return all_of(Not(Among(host)), any_of(*alike))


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


@object_property(r"(IsTargeting .+)")
def _aimed(scope: Scope, text: str) -> Filter:
    return of_the_spell(scope, text)


@defined_objects(r"LastImprintedCreature")
def _last_creature_exiled(scope: Scope) -> Selector:
    """Of those that are still there."""
    there = all_of(IsType(("creature",)), InZone(("exile",)))
    return LastOrItsSpell(Those(AsTheyAre(scope.imprinted.read()), there))
