"""Turns and steps, and how things stood as this turn began."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import AllTrue, Depending, During, Exists, YourTurn
from apnap.engine.mechanics.filters import Among, Has
from apnap.engine.mechanics.measures import AsSeenBy, Measure
from apnap.engine.mechanics.rare.daylight import ItIs
from apnap.engine.mechanics.rare.game_history import (
    HandAsTurnBegan,
    IsExtraTurn,
    UntappedAsTurnBegan,
)
from apnap.engine.mechanics.rare.last_turn import WasBusyLastTurn
from apnap.engine.mechanics.rare.phases import TurnsTaken
from apnap.engine.mechanics.rare.seats import StartingPlayer
from apnap.engine.mechanics.selectors import EACH_PLAYER, YOU, Those
from apnap.engine.mechanics.turn_effects import TurnNumber
from apnap.engine.state.words import ONE, ZERO, Filter
from apnap.formats.forge.translate.moments import times_begun
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND, IS_YOU

_NO_EARLIER_TURN = "A position does not say how its turn began, which is taken to be as it stands."

count.constants(
    {
        "Count$YourTurns": Measured(TurnsTaken(), YOU),
        "Count$TotalTurns": TurnNumber(),
        "Count$FinishedEndOfTurnsThisTurn": Arithmetic(
            Arithmetic(times_begun("end"), "-", ONE), "max", ZERO
        ),
        "Count$FinishedUpkeepsThisTurn": Arithmetic(
            times_begun("upkeep"), "-", Depending(During(("upkeep",)), ONE, ZERO)
        ),
    }
)
condition.constants(
    {
        "ExtraTurn": IsExtraTurn(),
        "Night": ItIs("night"),
        "StartingPlayer": Exists(Those(StartingPlayer(), IS_YOU)),
        "InOwnMainPhase": AllTrue((YourTurn(), During(("main1", "main2")))),
    }
)
player_property.constants({"wasBusyInTheirLastTurn": WasBusyLastTurn()})


@object_property(r"startedTheTurnUntapped")
def _began_untapped(scope: Scope) -> Filter:
    scope.unit.limits.append(_NO_EARLIER_TURN)
    return Among(UntappedAsTurnBegan(EACH_PLAYER))


@player_property(r"CardsInHandAtBeginningOfTurn")
def _began_with_cards(scope: Scope) -> Filter:
    scope.unit.limits.append(_NO_EARLIER_TURN)
    return Has(HandAsTurnBegan(), ">", ZERO)


@player_measure(r"NumPowerSurgeLands")
def _lands_that_began_untapped(scope: Scope) -> Measure:
    scope.unit.limits.append(_NO_EARLIER_TURN)
    return AsSeenBy(Count(Those(UntappedAsTurnBegan(YOU), IS_LAND)))
