"""The rarest properties of an object's own: its abilities, its numbers and its past."""

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import (
    Among,
    ControlledBy,
    Has,
    HasKeyword,
    HasStatus,
    IsSubtype,
    IsType,
    Not,
    Provided,
)
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.measures import POWER, TOUGHNESS, ColorCount
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On
from apnap.engine.mechanics.rare.attaching import AttachmentsOf, CouldBeAttachedTo
from apnap.engine.mechanics.rare.damage import DamageMarked
from apnap.engine.mechanics.rare.having_abilities import (
    EnchantsOnly,
    HasActivatedAbility,
    HasLandwalk,
    HasManaAbility,
)
from apnap.engine.mechanics.rare.play_facts import IsBorrowed
from apnap.engine.mechanics.rare.reckoning import (
    MEASURED,
    ComparedWithItself,
    MostWithOneName,
    Reckoned,
)
from apnap.engine.mechanics.relations import FoeOf, Shares
from apnap.engine.mechanics.selectors import (
    HOST,
    SOURCE,
    YOU,
    ControllerOf,
    DefendingPlayer,
    Every,
    HostOf,
    Those,
)
from apnap.engine.mechanics.variety import ManaSpent, Variety
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ZERO, Filter, Number, Pattern, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS, find_objects
from apnap.formats.forge.translate.keywords.parts import DEVOURED
from apnap.formats.forge.translate.registry import defined_objects, object_property
from apnap.formats.forge.translate.scope import Scope

_SELF = Among(SOURCE)
_POWER_PARITY = Reckoned(Arithmetic(Measured(POWER, MEASURED), "%", Number(2)))
_KEYWORDS = (
    "Decayed|Devoid|Disguise|Disturb|Doctor's companion|Fading|Flanking|Level up|Megamorph|Modular"
    "|Morph|Persist|Rampage"
)


def _party(pattern: Pattern, role: str = "card") -> Filter:
    return Among(InvolvedThisTurn(pattern, role))


object_property.constants(
    {
        "sameName": Shares("name"),
        "equalPT": ComparedWithItself(POWER, "=", TOUGHNESS),
        "powerOdd": Has(_POWER_PARITY, "!=", ZERO),
        "powerEven": Has(_POWER_PARITY, "=", ZERO),
        "AllColors": Has(ColorCount(), "=", Number(len(COLOR_NAMES))),
        "Time Lord": IsSubtype("Time Lord"),
        "noName": Has(Reckoned(MostWithOneName(MEASURED)), "=", ZERO),
        "isDamaged": Has(DamageMarked(), ">", ZERO),
        "OwnerDoesntControl": IsBorrowed(),
        "FortifiedBy": Among(HOST),
        "hasManaAbility": HasManaAbility(),
        "hasNonManaActivatedAbility": HasActivatedAbility(no_mana=True),
        "hasAbility Activated.hasTapCost": HasActivatedAbility(tap=True),
        "hasAbility Activated.Exhaust": HasActivatedAbility(name="exhaust"),
        "hasKeywordConvoke": HasKeyword("convoke"),
        "hasKeywordEnchant:Creature": EnchantsOnly("creature"),
        "withMultikicker": HasKeyword("kicker"),  # CR 702.33c
        "Damaged": _party(DamageEvent(to=_SELF)),
        "wasDealtNonCombatDamageThisTurn": _party(DamageEvent(noncombat=True), "other"),
        "attackedBattleThisTurn": _party(On(("attack",), other=IsType(("battle",)))),
        "activated": _party(On(("activate",))),
        "HasDevoured": Provided(Exists(DEVOURED)),
    }
)


def _text(scope: Scope) -> str:
    return scope.unit.face.value("Oracle") or ""


@object_property(r"EnteredUnder You")
def _entered_under_you(scope: Scope) -> Filter | None:
    """Scripts also use it to ask whether one entered, and miss one that has left again."""
    entered = _party(Moves(destinations=("battlefield",), under=Among(YOU)), "other")
    return entered if "each creature that entered" in _text(scope) else None


@object_property(r"EnchantedControllerCtrl")
def _of_enchanted_controller(scope: Scope) -> Filter | None:
    is_circular = "toughness minus" in _text(scope)  # it would read the size that it changes
    return None if is_circular else ControlledBy(ControllerOf(HOST))


@object_property(rf"with(out)?({_KEYWORDS})")
def _with_keyword(scope: Scope, negation: str | None, name: str) -> Filter:
    return Not(HasKeyword(name.lower())) if negation else HasKeyword(name.lower())


@object_property(r"hasKeywordLandwalk:(Plains|Island|Swamp|Mountain|Forest)")
def _with_landwalk(scope: Scope, subtype: str) -> Filter:
    return HasLandwalk(subtype)


@object_property(rf"numTypes{RELATION}(\d)")
def _type_count(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(Reckoned(Variety("card_types", MEASURED)), RELATIONS[relation], scope.amount(amount))


@object_property(rf"power{RELATION}((?:Count|TriggeredCard)\$CardPower)")
def _power_against_own(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(POWER, RELATIONS[relation], scope.amount(amount))


@object_property(rf"ManaSpent {RELATION}(\d+)")
def _mana_spent(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(ManaSpent(), RELATIONS[relation], scope.amount(amount))


@object_property(r"cmcNotChosenEvenOdd")
def _of_other_parity(scope: Scope) -> Filter:
    return Not(object_property.translate(scope, "cmcChosenEvenOdd"))


@object_property(r"EquippedByTargeted")
def _carries_target(scope: Scope) -> Filter:
    return Among(HostOf(scope.objects("Targeted")))


@object_property(r"CanEnchantRemembered")
def _could_enchant(scope: Scope) -> Filter:
    return CouldBeAttachedTo(scope.remembered.read())


@object_property(r"blockedRemembered")
def _blocked_remembered(scope: Scope) -> Filter:
    return _party(On(("block",), other=Among(scope.remembered.read())))


@object_property(r"isBlockedByRemembered")
def _is_blocked_by_remembered(scope: Scope) -> Filter:
    return all_of(HasStatus(("attacking",)), Among(FoeOf(scope.remembered.read())))


@object_property(r"DefenderCtrlForRemembered")
def _of_its_defender(scope: Scope) -> Filter:
    return ControlledBy(DefendingPlayer(scope.remembered.read()))


@defined_objects(r"AttachedBy (Sacrificed|Returned|Triggered\w+)")
def _host(scope: Scope, name: str) -> Selector | None:
    attachments = find_objects(scope, name)
    return HostOf(attachments) if attachments else None


@defined_objects(r"AttachedTo (\w+)\.([A-Za-z,]+)")
def _attachments(scope: Scope, name: str, valid: str) -> Selector | None:
    hosts = find_objects(scope, name)
    if hosts is None or "any number of" in _text(scope):  # the script would take just one
        return None
    return Those(AttachmentsOf(hosts), scope.filter(valid))


@defined_objects(r"ExiledWithSource")
def _exiled_with_source(scope: Scope) -> Selector:
    return scope.objects("ExiledWith")


@defined_objects(r"ValidAll (Card\.IsCommander\+YouOwn)")
def _your_commanders(scope: Scope, valid: str) -> Selector:
    return Every(scope.filter(valid), ("any",))


@defined_objects(r"CastSA>Collected")
def _evidence(scope: Scope) -> Selector:
    return scope.objects("Collected")
