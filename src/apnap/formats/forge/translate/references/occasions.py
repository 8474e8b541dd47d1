"""What has happened lately, for the scripts that would otherwise keep count of it themselves."""

from apnap.engine.mechanics.conditions import AllTrue, Depending, Exists
from apnap.engine.mechanics.filters import Among, ControlledBy, OwnedBy
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.dungeons import ROOM
from apnap.engine.mechanics.rare.history import ThisCombat
from apnap.engine.mechanics.rare.last_turn import WasBusyLastTurn
from apnap.engine.mechanics.rare.occasions import CameFrom
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, YOU, Those
from apnap.engine.state.words import ONE, ZERO, Amount
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.registry import count, object_property, player_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggers.stack import IS_SPELL

_ARRIVES_IN_COMBAT = ThisCombat(Moves(destinations=("graveyard",)))

object_property.constants(
    {"arrivedThisCombat": Among(InvolvedThisTurn(_ARRIVES_IN_COMBAT, "other"))}
)
player_property.constants(
    {
        "wasBusyInTheirLastTurn": WasBusyLastTurn(),
        "VenturedThisTurn": Among(InvolvedThisTurn(On(("action",), label=ROOM), "player")),
    }
)


@count(r"Count\$LandsPlayedFromExile")
def _lands_from_exile(scope: Scope) -> Amount:
    return TimesThisTurn(On(("play_land",), player=Among(YOU), label="exile"))


@count(r"Count\$Opponents(Countered|Destroyed) (.+)")
def _undone_by_opponents(scope: Scope, verb: str, valid: str) -> Amount:
    kind = "counter" if verb == "Countered" else "destroy"
    victim = all_of(IS_SPELL, scope.filter(valid))
    return TimesThisTurn(On((kind,), victim, ControlledBy(OPPONENTS)))


@count(r"Count\$EnteredFromYourLibrary")
def _entered_from_library(scope: Scope) -> Amount:
    is_yours = Exists(Those(SOURCE, OwnedBy(YOU)))
    return Depending(AllTrue((CameFrom(("library",)), is_yours)), ONE, ZERO)
