"""How Forge asks who has attacked, blocked or hurt whom."""

from apnap.engine.mechanics.amounts import EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import (
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    HasStatus,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import LIFE, AsSeenBy
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On, While
from apnap.engine.mechanics.rare.seats import StartingPlayer
from apnap.engine.mechanics.relations import Engages, FoeOf
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    OPPONENTS,
    YOU,
    ControllerOf,
    DefendingPlayer,
    Every,
    FromEvent,
    Those,
)
from apnap.engine.state.words import ZERO, Filter, Pattern, Selector
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.expressions import find_objects
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.references.defined import CHOSEN_PLAYER
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_objects,
    defined_players,
    object_property,
    player_property,
    trigger,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch
from apnap.formats.forge.translate.valid import IS_PERMANENT

_YOU = Among(YOU)
_ATTACKED = FromEvent("other")
_YOUR_CRIMES = TimesThisTurn(On(("target",), player=_YOU), total=True)


def _party(pattern: Pattern, role: str = "card") -> Filter:
    return Among(InvolvedThisTurn(pattern, role))


_WAS_BLOCKED = _party(On(("block",)), "other")

object_property.constants(
    {
        "dealtDamageToYouThisTurn": _party(DamageEvent(to=_YOU)),
        "dealtDamageToOppThisTurn": _party(DamageEvent(to=Among(OPPONENTS))),
        "gotBlockedThisTurn": _WAS_BLOCKED,
        "blockedByThisTurn": _WAS_BLOCKED,
        "attackingSame": all_of(HasStatus(("attacking",)), Engages(Among(FoeOf()))),
    }
)
player_property.constants(
    {
        "TriggeredDefendingPlayer": Among(DefendingPlayer()),
        "committedCrimeThisTurn": Has(AsSeenBy(_YOUR_CRIMES), ">", ZERO),
    }
)
defined_players.constants({".Chosen,You": together(YOU, CHOSEN_PLAYER)})
condition.constants(
    {
        "StartingPlayer": Exists(Those(StartingPlayer(), _YOU)),
        "CommittedCrimeThisTurn": Compare(_YOUR_CRIMES, ">", ZERO),
        "AttackedPlayerWithMostLife": Exists(
            Those(
                _ATTACKED,
                all_of(IS_PLAYER, Has(LIFE, "=", Measured(LIFE, EACH_PLAYER, "greatest"))),
            )
        ),
    }
)
count.constants(
    {
        "Count$YouSurveilThisTurn": TimesThisTurn(On(("action",), player=_YOU, label="surveil")),
        "Count$YouDescendedThisTurn": TimesThisTurn(  # CR 700.11
            Moves(
                all_of(IS_PERMANENT, OwnedBy(YOU), Not(HasStatus(("token",)))), (), ("graveyard",)
            )
        ),
    }
)


def _those(scope: Scope, text: str) -> Filter:
    found = find_objects(scope, text)
    return scope.filter(text) if found is None else Among(found)


@object_property(r"blockedValidThisTurn (.+)")
def _blocked_such(scope: Scope, text: str) -> Filter:
    return _party(On(("block",), other=_those(scope, text)))


@object_property(r"blockedByValidThisTurn (.+)")
def _blocked_by_such(scope: Scope, text: str) -> Filter:
    return _party(On(("block",), _those(scope, text)), "other")


@object_property(r"dealtCombatDamageThisTurn (.+)")
def _hit_such(scope: Scope, valid: str) -> Filter:
    return _party(DamageEvent(to=scope.entity_filter(valid), combat=True))


@object_property(r"ControllerControls([A-Z][a-zA-Z]+)")
def _controller_has(scope: Scope, valid: str) -> Filter:
    return ControlledBy(ControllerOf(Every(scope.filter(valid))))


@defined_objects(r"TriggeredDefender\.Opponent")
def _attacked_player(scope: Scope) -> Selector | None:
    """One of the two parts in which Forge spells "the player or planeswalker it's attacking"."""
    foe = scope.players_named.get("TriggeredDefender")
    return Those(foe, IS_PLAYER) if foe else None


@defined_players(r"TriggeredAttackingPlayer\.Opponent\+controlsCreature\.attacking (\S+)")
def _opponent_who_attacks(scope: Scope, name: str) -> Selector:
    attacking = all_of(HasStatus(("attacking",)), Engages(Among(scope.players(name))))
    return Those(ControllerOf(Every(attacking)), Among(OPPONENTS))


@trigger("CommitCrime")
def _crime(line: Line) -> Watch:
    """CR 700.13."""
    targeting = On(("target",), player=line.player_filter("ValidPlayer"))
    return Watch(While(targeting, Compare(EventAmount(), ">", ZERO)), "other")
