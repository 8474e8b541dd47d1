"""The damage that has been dealt, and by what to whom."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import IS_PLAYER, Among, ControlledBy, Has, HasStatus, Provided
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import AsSeenBy
from apnap.engine.mechanics.patterns import DamageEvent, On
from apnap.engine.mechanics.rare.damage import DamageMarked
from apnap.engine.mechanics.rare.game_history import HasDealtDamage, ListedSoFar, SoFar
from apnap.engine.mechanics.rare.history import LargestThisTurn
from apnap.engine.mechanics.rare.last_turn import CombatDamageSinceLastTurn
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    OPPONENTS,
    SOURCE,
    YOU,
    ControllerOf,
    FromEvent,
    Noted,
    Those,
)
from apnap.engine.rules.triggering import RECIPIENTS
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Amount, Filter, Selector
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS
from apnap.formats.forge.translate.registry import (
    count,
    defined_players,
    object_measure,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_YOU, took_part
from apnap.formats.forge.translate.triggers.damage import as_it_last_was

_DEALT_DAMAGE = Among(InvolvedThisTurn(On(("damage",))))
_DAMAGE_TO_OPPONENTS = DamageEvent(to=Among(OPPONENTS))
_DAMAGED_EVER = Among(ListedSoFar("damaged", SOURCE))

object_property.constants(
    {
        "wasDealtDamageThisTurn": HasStatus(("damaged_this_turn",)),
        "DamagedBy": Among(InvolvedThisTurn(On(("damage",), card=ITSELF), "other")),
        "dealtDamageThisTurn": _DEALT_DAMAGE,
        "controllerWasDealtCombatDamageByThisTurn": ControlledBy(
            InvolvedThisTurn(DamageEvent(ITSELF, IS_PLAYER, combat=True), "other")
        ),
        "dealtDamageToYouThisTurn": took_part(DamageEvent(to=IS_YOU)),
        "dealtDamageToOppThisTurn": took_part(DamageEvent(to=Among(OPPONENTS))),
        "wasDealtDamageByThisGame": _DAMAGED_EVER,
        "isDamaged": Has(DamageMarked(), ">", ZERO),
        "Damaged": took_part(DamageEvent(to=ITSELF)),
        "wasDealtNonCombatDamageThisTurn": took_part(DamageEvent(noncombat=True), "other"),
        "dealtDamagetoAny": HasDealtDamage(),
    }
)
count.constants(
    {
        "Count$TotalDamageDoneByThisTurn": TimesThisTurn(
            On(("damage",), Among(SOURCE)), total=True
        ),
        "Count$SingleMaxDamageThisTurn": LargestThisTurn(DamageEvent()),
        "Count$BloodthirstAmount": TimesThisTurn(DamageEvent(to=Among(OPPONENTS)), total=True),
    }
)
player_property.constants(
    {
        "wasDealtDamageThisTurn": HasStatus(("damaged_this_turn",)),
        "wasDealtCombatDamageThisTurn": took_part(DamageEvent(combat=True), "other"),
        "wasDealtCombatDamageThisTurnBySource": took_part(
            DamageEvent(ITSELF, combat=True), "other"
        ),
        "wasDealtDamageThisTurnBySource": took_part(DamageEvent(ITSELF), "other"),
        "wasDealtDamageThisGameBy Self": _DAMAGED_EVER,
        "wasDealtCombatDamageThisTurnBySourceTimes EQ1": Provided(
            Compare(TimesThisTurn(DamageEvent(ITSELF, IS_PLAYER, combat=True)), "=", ONE)
        ),
    }
)
player_measure.constants(
    {
        "DamageThisTurn": AsSeenBy(TimesThisTurn(On(("damage",), other=Among(YOU)), total=True)),
        "BeenDealtCombatDamageSinceLastTurn": CombatDamageSinceLastTurn(),
        "DamageToOppsThisTurn": AsSeenBy(TimesThisTurn(_DAMAGE_TO_OPPONENTS, total=True)),
        "NonCombatDamageDealtThisTurn": AsSeenBy(
            TimesThisTurn(DamageEvent(to=IS_YOU, noncombat=True), total=True)
        ),
    }
)
object_measure.constants(
    {
        "TotalDamageReceivedThisTurn": Reckoned(
            TimesThisTurn(DamageEvent(to=Among(MEASURED)), total=True)
        )
    }
)


@object_property(r"DamagedBy((?:[A-Z]\w*)\.?[\w.;]*)")
def _damaged_by(scope: Scope, valid: str) -> Filter:
    if valid in ("Card.YouCtrl", "Card.YouCtrl;Emblem.YouCtrl"):
        return took_part(On(("damage",), player=Among(YOU)), "other")
    return took_part(DamageEvent(scope.filter(valid.replace(";", ","))), "other")


@object_property(r"DamagedBy (\w+)")
def _damaged_by_those(scope: Scope, name: str) -> Filter:
    return took_part(DamageEvent(Among(scope.objects(name))), "other")


@player_property(rf"wasDealt(Combat)?DamageThisTurnBySource(?: {RELATION}(\d+))?")
def _hit_by_source(scope: Scope, combat: str | None, relation: str | None, amount: str) -> Filter:
    blows = DamageEvent(ITSELF, Among(YOU), combat is not None)
    dealt = AsSeenBy(TimesThisTurn(blows, total=True))
    return Has(dealt, RELATIONS[relation or "GE"], scope.amount(amount or "1"))


@count(r"Count\$Max(Opp|Combat)DamageThisTurn")
def _most_damage(scope: Scope, kind: str) -> Amount:
    dealt = AsSeenBy(TimesThisTurn(DamageEvent(to=Among(YOU), combat=kind == "Combat"), total=True))
    return Measured(dealt, OPPONENTS if kind == "Opp" else EACH_PLAYER, "greatest")


@player_property(r"wasDealtCombatDamageThisTurnBy (\S+)(?: GE1)?")
def _hit_by(scope: Scope, valid: str) -> Filter:
    return took_part(DamageEvent(scope.filter(valid), combat=True), "other")


@object_property(r"dealtCombatDamageThisTurn (.+)")
def _hit_such(scope: Scope, valid: str) -> Filter:
    return took_part(DamageEvent(to=scope.entity_filter(valid), combat=True))


@player_property(r"wasDealtCombatDamageThisTurnBy (\S+) GE([2-9])")
def _hit_by_several(scope: Scope, valid: str, least: str) -> Filter:
    sources = InvolvedThisTurn(DamageEvent(scope.filter(valid), Among(MEASURED), combat=True))
    return Has(Reckoned(Count(sources)), ">=", scope.amount(least))


@player_property(r"wasDealtCombatDamageThisGameByNamesake")
def _hit_by_namesake(scope: Scope) -> Filter:
    return Has(SoFar(f"hit by {scope.unit.name}"), ">", ZERO)


@player_property(r"damageDoneSingleSource GE(\d+)")
def _one_source_dealt(scope: Scope, least: str) -> Filter:
    """A source counts all that it has dealt while it was theirs."""
    dealt = Reckoned(TimesThisTurn(On(("damage",), Among(MEASURED), player=IS_YOU), total=True))
    most = Measured(dealt, InvolvedThisTurn(On(("damage",), player=IS_YOU)), "greatest")
    return Has(AsSeenBy(most), ">=", scope.amount(least))


@count(r"(Triggered\w+)\$TotalDamageThisTurn Card\.RememberedPlayerCtrl")
def _damage_by_a_player(scope: Scope, name: str) -> Amount:
    player = Among(scope.remembered.read())
    return TimesThisTurn(
        On(("damage",), other=Among(scope.objects(name)), player=player), total=True
    )


@count(r"Count\$(Total|NonCombat)?DamageThisTurn (\S+)(?: (You|Any))?")
def _damage_this_turn(scope: Scope, sort: str | None, source: str, to: str | None) -> Amount:
    recipient = {None: Among(SOURCE), "You": IS_YOU, "Any": ANYTHING}[to]
    dealer = as_it_last_was(scope.filter(source))
    dealt = DamageEvent(dealer, recipient, noncombat=sort == "NonCombat")
    return TimesThisTurn(dealt, total=True)


@defined_players(r"TriggeredAttackingPlayer")
def _attacker_of_damage(scope: Scope) -> Selector | None:
    return ACTIVE_PLAYER if "TriggerCount$DamageAmount" in scope.amounts_named else None


@defined_players(r"TriggeredDefendingPlayer")
def _defender_of_damage(scope: Scope) -> Selector | None:
    is_damage = "TriggerCount$DamageAmount" in scope.amounts_named
    return ControllerOf(FromEvent("other")) if is_damage else None


@defined_players(r"TriggeredTargets")
def _dealt_damage_together(scope: Scope) -> Selector | None:
    is_batch = "TriggeredSources" in scope.objects_named
    if "TriggeredTarget" in (*scope.players_named, *scope.objects_named):
        return None
    return Those(EACH_PLAYER, Among(Noted(RECIPIENTS))) if is_batch else None


@count(r"TriggeredPlayersTargets\$Amount")
def _how_many_dealt_damage(scope: Scope) -> Amount | None:
    players = _dealt_damage_together(scope)
    return None if players is None else Count(players)


@count(r"Count\$NumDamageThisTurn (\S+) (\S+)")
def _sources_of_damage(scope: Scope, source: str, recipient: str) -> Amount:
    return Count(
        InvolvedThisTurn(DamageEvent(scope.filter(source), scope.entity_filter(recipient)))
    )
