"""How Forge compares players, counts them, and asks about combat."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasStatus,
    IsType,
    Not,
    Provided,
)
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import LIFE, AsSeenBy, CardsIn, Counters, Measure
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On
from apnap.engine.mechanics.rare.history import ThisCombat
from apnap.engine.mechanics.rare.last_turn import (
    AttackedLastTurn,
    CombatDamageSinceLastTurn,
    LifeLostLastTurn,
    OtherCreaturesEnteredLastTurn,
)
from apnap.engine.mechanics.rare.phases import TurnsTaken
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.rare.seats import Neighbor
from apnap.engine.mechanics.relations import Engages, FoeOf
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    OPPONENTS,
    SOURCE,
    YOU,
    ControllerOf,
    DefendingPlayer,
    Every,
    EverySeat,
    FromEvent,
    OwnerOf,
    Those,
)
from apnap.engine.mechanics.turn_effects import TurnNumber
from apnap.engine.mechanics.variety import Variety
from apnap.engine.state.words import ONE, ZERO, Amount, Filter, Number, Pattern, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS, comparison, find_players
from apnap.formats.forge.translate.moments import times_begun
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_players,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import IS_PERMANENT

_YOU = Among(YOU)
_SELF = Among(SOURCE)
_ATTACKING = HasStatus(("attacking",))
_BLOCKING = HasStatus(("blocking",))
_SEATS = EverySeat()
_GROUPS: dict[str, Selector] = {
    "": EACH_PLAYER,
    "Players": EACH_PLAYER,
    "Opponents": OPPONENTS,
    "Other": OPPONENTS,
    "PropertyYou": YOU,
    "NonActive": Those(EACH_PLAYER, Not(Among(ACTIVE_PLAYER))),
    "HasLost": Those(_SEATS, Not(Among(EACH_PLAYER))),
    "RegisteredOpponents": Those(_SEATS, Not(_YOU)),
    "DefinedRegistered": _SEATS,
    "DefinedRegistered.Other": Those(_SEATS, Not(_YOU)),
}
_SUMMARIES = {"Highest": "greatest", "Lowest": "least", "": "sum"}
_YOUR_ATTACKERS = Every(all_of(_ATTACKING, ControlledBy(YOU)))
_YOUR_ATTACK = On(("attack",), other=IS_PLAYER, player=_YOU)
OPPONENTS_ATTACKED_THIS_COMBAT = InvolvedThisTurn(ThisCombat(_YOUR_ATTACK), "other")


def _theirs(filter_: Filter, zone: str = "battlefield") -> Measure:
    return AsSeenBy(Count(Every(all_of(filter_, ControlledBy(YOU)), (zone,))))


def _party(pattern: Pattern, role: str) -> Filter:
    return Among(InvolvedThisTurn(pattern, role))


def _extreme(measure: Measure, end: str) -> Filter:
    return Has(measure, "=", Measured(measure, EACH_PLAYER, end))


def _alone(status: Filter) -> Filter:
    """CR 506.5. It may be asked of a creature that has just left."""
    others = Every(all_of(status, Not(Among(MEASURED))))
    return all_of(status, Has(Reckoned(Count(others)), "=", ZERO))


_COMPARED: dict[str, Measure] = {
    "Life": LIFE,
    "CardsInHand": CardsIn("hand"),
    "PermanentInPlay": CardsIn("battlefield"),
    "CreaturesInYard": _theirs(IS_CREATURE, "graveyard"),
    **{
        f"{name}s{where}": _theirs(IsType((name.lower(),)))
        for name in ("Creature", "Land", "Artifact", "Enchantment")
        for where in ("", "InPlay")
    },
}
_DAMAGE_TO_OPPONENTS = DamageEvent(to=Among(OPPONENTS))

player_property.constants(
    {
        "OpponentToActive": Not(Among(ACTIVE_PLAYER)),
        "Owner": Among(OwnerOf(SOURCE)),
        "attackedYouTheirLastTurn": AttackedLastTurn(),
        "YourTeam": _YOU,  # there are no teams
        "IsPoisoned": Has(Counters("poison"), ">", ZERO),
        "IsCorrupted": Has(Counters("poison"), ">=", Number(3)),
        "withLowestLife": _extreme(LIFE, "least"),
        "descended": Among(  # CR 700.11
            OwnerOf(
                InvolvedThisTurn(
                    Moves(all_of(IS_PERMANENT, Not(HasStatus(("token",)))), (), ("graveyard",)),
                    "other",
                )
            )
        ),
        "BeenAttackedThisCombat": _party(ThisCombat(On(("attack",))), "other"),
        "attackedBySourceThisTurn": _party(On(("attack",), _SELF), "other"),
        "attackedBySourceThisCombat": _party(ThisCombat(On(("attack",), _SELF)), "other"),
        "wasDealtCombatDamageThisTurn": _party(DamageEvent(combat=True), "other"),
        "wasDealtCombatDamageThisTurnBySource": _party(DamageEvent(_SELF, combat=True), "other"),
        "wasDealtDamageThisTurnBySource": _party(DamageEvent(_SELF), "other"),
        "TappedLandForManaThisTurn": _party(On(("tap_for_mana",), IsType(("land",))), "player"),
    }
)
player_measure.constants(
    {
        "LifeLostLastTurn": LifeLostLastTurn(),
        "BeenDealtCombatDamageSinceLastTurn": CombatDamageSinceLastTurn(),
        "CreaturesInPlay": _COMPARED["Creatures"],
        "DomainPlayer": AsSeenBy(
            Variety("basic_land_types", Every(all_of(IsType(("land",)), ControlledBy(YOU))))
        ),
        # The cards that count these all speak of who is being attacked now (CR 508.6).
        "OpponentsAttackedThisCombat": AsSeenBy(Count(Those(FoeOf(_YOUR_ATTACKERS), IS_PLAYER))),
        "OpponentsAttackedThisTurn": AsSeenBy(Count(InvolvedThisTurn(_YOUR_ATTACK, "other"))),
        "DamageToOppsThisTurn": AsSeenBy(TimesThisTurn(_DAMAGE_TO_OPPONENTS, total=True)),
        "NonCombatDamageDealtThisTurn": AsSeenBy(
            TimesThisTurn(DamageEvent(to=_YOU, noncombat=True), total=True)
        ),
    }
)
defined_players.constants(
    {
        "AttackingPlayer": ACTIVE_PLAYER,
        "SourceController": ControllerOf(SOURCE),
        "NextPlayerToYourLeft": Neighbor(),
        "NextOpponentToYourLeft": Neighbor(),
        "NextPlayerToYourRight": Neighbor(right=True),
    }
)
object_property.constants(
    {
        "attackedLastTurn": AttackedLastTurn(),
        "attackingAlone": _alone(_ATTACKING),
        "blockingAlone": _alone(_BLOCKING),
        "attackedThisCombat": _party(ThisCombat(On(("attack",))), "card"),
        "blockedThisCombat": _party(ThisCombat(On(("block",))), "card"),
        "blockedBySourceLKI": all_of(_ATTACKING, Among(FoeOf())),
        "attackedYouThisTurn": _party(On(("attack",), other=_YOU), "card"),
        "enlistedThisCombat": _party(ThisCombat(On(("action",), label="enlist")), "card"),
        "notExertedThisTurn": Not(_party(On(("action",), label="exert"), "card")),
        "firstTurnControlled": HasStatus(("summoning_sick",)),
        "DefendingPlayerCtrl": ControlledBy(DefendingPlayer()),
        "attackingBattle": all_of(_ATTACKING, Engages(IsType(("battle",)))),
    }
)
condition.constants(
    {
        "NoOpponentHasMoreLifeThanAttacked": Compare(
            Measured(LIFE, FromEvent("other")), ">=", Measured(LIFE, OPPONENTS, "greatest")
        )
    }
)
count.constants(
    {
        "Count$YourTurns": Measured(TurnsTaken(), YOU),
        "Count$LastTurnEntered_Battlefield_Creature.YouCtrl+Other": OtherCreaturesEnteredLastTurn(),
        "Count$TotalTurns": TurnNumber(),
        "Count$CardNumAttacksThisTurn": TimesThisTurn(On(("attack",), _SELF)),
        "Count$FinishedEndOfTurnsThisTurn": Arithmetic(
            Arithmetic(times_begun("end"), "-", ONE), "max", ZERO
        ),
    }
)


@count(r"Count\$CreaturesAttackedThisTurn (.+)")
def _attackers_this_turn(scope: Scope, valid: str) -> Amount:
    return Count(InvolvedThisTurn(On(("attack",), scope.filter(valid), player=_YOU)))


@object_property(r"attacking (?!Valid)(.+)")
def _attacking(scope: Scope, name: str) -> Filter:
    return all_of(_ATTACKING, Engages(Among(scope.entities(name))))


@object_property(rf"attackedThisCombat {RELATION}(\d+)")
def _attacked_with_others(scope: Scope, relation: str, number: str) -> Filter:
    attackers = InvolvedThisTurn(ThisCombat(On(("attack",))))
    are_enough = Compare(Count(attackers), RELATIONS[relation], Number(int(number)))
    return all_of(Among(attackers), Provided(are_enough))


@object_property(r"blocking(Equipped|Enchanted|Self)")
def _blocking(scope: Scope, name: str) -> Filter:
    return all_of(_BLOCKING, Engages(Among(scope.objects(name))))


@object_property(r"blockingValid (.+)")
def _blocking_such(scope: Scope, valid: str) -> Filter:
    return all_of(_BLOCKING, Engages(scope.filter(valid)))


@object_property(r"blockedByRemembered")
def _blocked_by_remembered(scope: Scope) -> Filter:
    return _party(On(("block",), Among(scope.remembered.read())), "other")


@player_property(r"(?:with|has)(More|Fewer|AtLeast(\d)More)(\w+)Than(You|Active)")
def _more_than(scope: Scope, more: str, by: str | None, what: str, whom: str) -> Filter | None:
    if what not in _COMPARED:
        return None
    theirs = Measured(_COMPARED[what], YOU if whom == "You" else ACTIVE_PLAYER)
    if by:
        return Has(_COMPARED[what], ">=", Arithmetic(theirs, "+", Number(int(by))))
    return Has(_COMPARED[what], ">" if more == "More" else "<", theirs)


@player_property(r"withMost(Type)?([A-Za-z]+?)(Only)?")
def _with_most(scope: Scope, is_type: str | None, what: str, only: str | None) -> Filter | None:
    measure = _theirs(scope.filter(what)) if is_type else _COMPARED.get(what)
    if measure is None:
        return None
    leads = _extreme(measure, "greatest")
    return (
        all_of(leads, Provided(Compare(Count(Those(EACH_PLAYER, leads)), "=", ONE)))
        if only
        else leads
    )


def _holds(scope: Scope, valid: str, zone: str, test: str | None) -> Filter:
    """The player has so many such cards. In `valid`, "you" are still the ability's controller."""
    theirs = Every(all_of(scope.filter(valid), ControlledBy(MEASURED)), (zone,))
    return Has(Reckoned(Count(theirs)), *comparison(scope, test or "GE1"))


@player_property(rf"controls([A-Z][^_]*)(?:_({RELATION[1:-1]})(\w+))?")
def _controls(scope: Scope, valid: str, relation: str | None, amount: str | None) -> Filter:
    return _holds(scope, valid, "battlefield", relation and f"{relation}{amount}")


@player_property(r"HasCardsIn(Hand|Graveyard)_([^_]+)_(\w+)")
def _has_cards(scope: Scope, zone: str, valid: str, test: str) -> Filter:
    return _holds(scope, valid, zone.lower(), test)


@player_property(r"wasDealtCombatDamageThisTurnBy (\S+)(?: GE1)?")
def _hit_by(scope: Scope, valid: str) -> Filter:
    return _party(DamageEvent(scope.filter(valid), combat=True), "other")


@player_property(r"OpponentOf (\w+)")
def _opponent_of(scope: Scope, name: str) -> Filter | None:
    players = find_players(scope, name)
    return Not(Among(players)) if players else None


@player_property(r"IsTriggerRemembered")
def _remembered_by_trigger(scope: Scope) -> Filter | None:
    players = find_players(scope, "DelayTriggerRemembered")
    return Among(players) if players else None


@player_measure(r"(ThisTurnEntered_.+)")
def _entered(scope: Scope, text: str) -> Measure | None:
    amount = count.find(scope, f"Count${text}")
    return AsSeenBy(amount) if amount else None


def _group(scope: Scope, name: str) -> Selector | None:
    if name in _GROUPS:
        return _GROUPS[name]
    if name.startswith("Property"):
        wanted = player_property.find(scope, name.removeprefix("Property"))
        return Those(EACH_PLAYER, wanted) if wanted else None
    if name == "Remembered":  # which may hold objects too
        return Those(scope.remembered.read(), IS_PLAYER)
    return find_players(scope, name.removeprefix("Defined"))


@count(r"PlayerCount([\w.]*)\$(.+)")
def _of_players(scope: Scope, group: str, summary: str) -> Amount | None:
    players = _group(scope, group)
    if players is None:
        return None
    if summary == "Amount":
        return Count(players)
    wanted = None
    if summary.startswith("HasProperty"):
        wanted = player_property.find(scope, summary.removeprefix("HasProperty"))
    elif test := re.fullmatch(r"Condition(\w+) (.+)", summary):
        measure = player_measure.find(scope, test[2])
        wanted = Has(measure, *comparison(scope, test[1])) if measure else None
    if wanted is not None:
        return Count(Those(players, wanted))
    for prefix, take in _SUMMARIES.items():
        if summary.startswith(prefix):
            if measure := player_measure.find(scope, summary.removeprefix(prefix)):
                return Measured(measure, players, take)
    return None
