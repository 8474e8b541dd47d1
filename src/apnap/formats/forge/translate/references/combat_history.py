"""Who has attacked or blocked whom."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import (
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasStatus,
    IsType,
    Provided,
)
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import AsSeenBy, ThisTurn
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.game_history import FoughtSinceUpkeep, SoFar
from apnap.engine.mechanics.rare.history import ThisCombat
from apnap.engine.mechanics.rare.last_turn import AttackedLastTurn
from apnap.engine.mechanics.selectors import EACH_PLAYER, SOURCE, YOU, Those
from apnap.engine.state.words import ZERO, Amount, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.expressions import RELATION, RELATIONS, find_objects
from apnap.formats.forge.translate.registry import (
    count,
    defined_players,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_ATTACKING, IS_YOU, took_part

_YOUR_ATTACK = On(("attack",), other=IS_PLAYER, player=IS_YOU)
OPPONENTS_ATTACKED_THIS_COMBAT = InvolvedThisTurn(ThisCombat(_YOUR_ATTACK), "other")
_WAS_BLOCKED = took_part(On(("block",)), "other")
_YOUR_SIDE = any_of(IS_YOU, all_of(IsType(("planeswalker",)), YOURS))

object_property.constants(
    {
        "attackedThisTurn": HasStatus(("attacked_this_turn",)),
        "blockedThisTurn": HasStatus(("blocked_this_turn",)),
        "attackedLastTurn": AttackedLastTurn(),
        "attackedThisCombat": took_part(ThisCombat(On(("attack",)))),
        "blockedThisCombat": took_part(ThisCombat(On(("block",)))),
        "attackedYouThisTurn": took_part(On(("attack",), other=IS_YOU)),
        "gotBlockedThisTurn": _WAS_BLOCKED,
        "blockedByThisTurn": _WAS_BLOCKED,
        "attackedOrBlockedSinceYourLastUpkeep": FoughtSinceUpkeep(("attacked", "blocked")),
        "blockedOrBeenBlockedSinceYourLastUpkeep": FoughtSinceUpkeep(("blocked", "was_blocked")),
        "blockedBySourceThisTurn": took_part(On(("block",), ITSELF), "other"),
        "attackedBattleThisTurn": took_part(On(("attack",), other=IsType(("battle",)))),
    }
)
count.constants(
    {
        "Count$AttackersDeclared": Measured(ThisTurn("attackers_declared"), YOU),
        "Count$CardNumAttacksThisTurn": TimesThisTurn(On(("attack",), ITSELF)),
        "Count$CardNumAttacksThisGame": Measured(SoFar("attacks"), SOURCE),
        "TriggeredPlayersDefenders$Amount": Count(OPPONENTS_ATTACKED_THIS_COMBAT),
        "Count$ValidAll Creature.attackingYouOrYourPWLKI": Count(
            Those(
                InvolvedThisTurn(ThisCombat(On(("attack",), other=_YOUR_SIDE))),
                IS_ATTACKING,
            )
        ),
    }
)
player_property.constants(
    {
        "attackedWithCreaturesThisTurn": Has(ThisTurn("attackers_declared"), ">", ZERO),
        "attackedYouTheirLastTurn": AttackedLastTurn(),
        "BeenAttackedThisCombat": took_part(ThisCombat(On(("attack",))), "other"),
        "attackedBySourceThisTurn": took_part(On(("attack",), ITSELF), "other"),
        "attackedBySourceThisCombat": took_part(ThisCombat(On(("attack",), ITSELF)), "other"),
        "attackedYouTheirCurrentTurn": took_part(On(("attack",), other=IS_YOU), "player"),
        "attackedYouCtrlTheirCurrentTurn_Planeswalker": took_part(
            On(("attack",), other=all_of(IsType(("planeswalker",)), ControlledBy(YOU))), "player"
        ),
    }
)
player_measure.constants(
    {
        "AttackersDeclared": ThisTurn("attackers_declared"),
        "OpponentsAttackedThisTurn": AsSeenBy(Count(InvolvedThisTurn(_YOUR_ATTACK, "other"))),
    }
)


@count(r"Count\$CreaturesAttackedThisTurn (.+)")
def _attackers_this_turn(scope: Scope, valid: str) -> Amount:
    return Count(InvolvedThisTurn(On(("attack",), scope.filter(valid), player=IS_YOU)))


@object_property(rf"attackedThisCombat {RELATION}(\d+)")
def _attacked_with_others(scope: Scope, relation: str, number: str) -> Filter:
    attackers = InvolvedThisTurn(ThisCombat(On(("attack",))))
    are_enough = Compare(Count(attackers), RELATIONS[relation], Number(int(number)))
    return all_of(Among(attackers), Provided(are_enough))


@object_property(r"blockedByRemembered")
def _blocked_by_remembered(scope: Scope) -> Filter:
    return took_part(On(("block",), Among(scope.remembered.read())), "other")


def _those(scope: Scope, text: str) -> Filter:
    found = find_objects(scope, text)
    return scope.filter(text) if found is None else Among(found)


@object_property(r"blockedValidThisTurn (.+)")
def _blocked_such(scope: Scope, text: str) -> Filter:
    return took_part(On(("block",), other=_those(scope, text)))


@object_property(r"blockedByValidThisTurn (.+)")
def _blocked_by_such(scope: Scope, text: str) -> Filter:
    return took_part(On(("block",), _those(scope, text)), "other")


@player_property(r"wasAttackedThisTurnBy ([\w.]+?)\.YouCtrl")
def _attacked_by_yours(scope: Scope, valid: str) -> Filter:
    return took_part(On(("attack",), scope.filter(valid), player=IS_YOU), "other")


@defined_players(r"TriggeredAttackedTarget")
def _attacked_by_the_batch(scope: Scope) -> Selector | None:
    """They were attacked, even if the attackers have since been removed from combat."""
    attackers = scope.objects_named.get("TriggeredAttackers")
    if attackers is None:
        return None
    return Those(EACH_PLAYER, took_part(ThisCombat(On(("attack",), Among(attackers))), "other"))


@object_property(r"blockedRemembered")
def _blocked_remembered(scope: Scope) -> Filter:
    return took_part(On(("block",), other=Among(scope.remembered.read())))
