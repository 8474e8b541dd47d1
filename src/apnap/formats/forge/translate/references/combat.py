"""Who is attacking or blocking whom."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare, During, Exists
from apnap.engine.mechanics.filters import (
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasStatus,
    IsType,
    Not,
    Provided,
)
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.measures import LIFE, AsSeenBy
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.relations import Engages, FoeOf
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    OPPONENTS,
    YOU,
    ControllerOf,
    DefendingPlayer,
    Every,
    FromEvent,
    Those,
)
from apnap.engine.state.words import ZERO, Filter, Selector
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_objects,
    defined_players,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_ATTACKING, IS_BLOCKING, IS_YOU, tops

_AFTER_BLOCKS = During(("declare_blockers", "first_strike_damage", "combat_damage", "end_combat"))
_YOUR_ATTACKERS = Every(all_of(IS_ATTACKING, ControlledBy(YOU)))
_ATTACKED = FromEvent("other")
_ATTACKERS = Every(IS_ATTACKING)
_ATTACKED_PLAYERS = Those(FoeOf(_ATTACKERS), IS_PLAYER)


def _alone(status: Filter) -> Filter:
    """CR 506.5. It may be asked of a creature that has just left."""
    others = Every(all_of(status, Not(Among(MEASURED))))
    return all_of(status, Has(Reckoned(Count(others)), "=", ZERO))


object_property.constants(
    {
        "attacking": IS_ATTACKING,
        "blocking": IS_BLOCKING,
        "blocked": HasStatus(("blocked",)),
        "unblocked": all_of(IS_ATTACKING, Not(HasStatus(("blocked",))), Provided(_AFTER_BLOCKS)),
        "attackingYou": all_of(IS_ATTACKING, Engages(IS_YOU)),
        "attackingYouOrYourPW": all_of(IS_ATTACKING, Engages(ControlledBy(YOU))),
        "attacking Opponent": all_of(IS_ATTACKING, Engages(all_of(IS_PLAYER, Among(OPPONENTS)))),
        "blockingSource": all_of(IS_BLOCKING, Engages(ITSELF)),
        "blockedBySource": all_of(IS_ATTACKING, Among(FoeOf())),
        "attackingAlone": _alone(IS_ATTACKING),
        "blockingAlone": _alone(IS_BLOCKING),
        "blockedBySourceLKI": all_of(IS_ATTACKING, Among(FoeOf())),
        "attackingBattle": all_of(IS_ATTACKING, Engages(IsType(("battle",)))),
        "attackingSame": all_of(IS_ATTACKING, Engages(Among(FoeOf()))),
        "sharesBlockingAssignmentWith": all_of(IS_BLOCKING, Engages(Among(FoeOf()))),
    }
)
defined_players.constants(
    {
        "AttackingPlayer": ACTIVE_PLAYER,
        "TriggeredAttackedTargetAndYou": together(YOU, _ATTACKED_PLAYERS),
    }
)
player_measure.constants(
    {
        # The cards that count these all speak of who is being attacked now (CR 508.6).
        "OpponentsAttackedThisCombat": AsSeenBy(Count(Those(FoeOf(_YOUR_ATTACKERS), IS_PLAYER))),
    }
)
condition.constants(
    {
        "NoOpponentHasMoreLifeThanAttacked": Compare(
            Measured(LIFE, FromEvent("other")), ">=", Measured(LIFE, OPPONENTS, "greatest")
        ),
        "AttackedPlayerWithMostLife": Exists(
            Those(
                _ATTACKED,
                all_of(IS_PLAYER, tops(LIFE, EACH_PLAYER)),
            )
        ),
        "AttackerHasUnattackedOpp": Exists(
            Those(EACH_PLAYER, Not(Among(together(ACTIVE_PLAYER, _ATTACKED_PLAYERS))))
        ),
    }
)
player_property.constants(
    {"TriggeredDefendingPlayer": Among(DefendingPlayer()), "Defending": Among(_ATTACKED_PLAYERS)}
)
count.constants(
    {
        "TriggeredPlayersAttackedTarget$Amount": Count(_ATTACKED_PLAYERS),
        "PlayerCountPlayers$HasPropertyDefending": Count(_ATTACKED_PLAYERS),
    }
)


@object_property(r"attacking Valid (.+)")
def _attacking(scope: Scope, text: str) -> Filter:
    return all_of(IS_ATTACKING, Engages(all_of(Not(IS_PLAYER), scope.filter(text))))


@object_property(r"blocking(Triggered\w+|Targeted|Remembered)")
def _blocking(scope: Scope, name: str) -> Filter | None:
    attackers = find_objects(scope, name)
    return all_of(IS_BLOCKING, Engages(Among(attackers))) if attackers else None


@object_property(r"attacking (?!Valid)(.+)")
def _attacking_those(scope: Scope, name: str) -> Filter:
    return all_of(IS_ATTACKING, Engages(Among(scope.entities(name))))


@object_property(r"blocking(Equipped|Enchanted|Self)")
def _blocking_the_host(scope: Scope, name: str) -> Filter:
    return all_of(IS_BLOCKING, Engages(Among(scope.objects(name))))


@object_property(r"blockingValid (.+)")
def _blocking_such(scope: Scope, valid: str) -> Filter:
    return all_of(IS_BLOCKING, Engages(scope.filter(valid)))


@defined_objects(r"TriggeredDefender\.Opponent")
def _attacked_player(scope: Scope) -> Selector | None:
    """One of the two parts in which Forge spells "the player or planeswalker it's attacking"."""
    foe = scope.players_named.get("TriggeredDefender")
    return Those(foe, IS_PLAYER) if foe else None


@defined_players(r"TriggeredAttackingPlayer\.Opponent\+controlsCreature\.attacking (\S+)")
def _opponent_who_attacks(scope: Scope, name: str) -> Selector:
    attacking = all_of(IS_ATTACKING, Engages(Among(scope.players(name))))
    return Those(ControllerOf(Every(attacking)), Among(OPPONENTS))


@object_property(r"isBlockedByRemembered")
def _is_blocked_by_remembered(scope: Scope) -> Filter:
    return all_of(IS_ATTACKING, Among(FoeOf(scope.remembered.read())))
