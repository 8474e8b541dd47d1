"""The keyword actions, and other deeds, that there have been this turn."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.filters import Among, ControlledBy, Not
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import AsSeenBy, Measure, ThisTurn
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.dungeons import ROOM
from apnap.engine.mechanics.rare.history import PlayersOfLatest, ThisCombat
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, YOU
from apnap.engine.mechanics.variety import Variety
from apnap.engine.state.words import ANYTHING, Amount, Filter, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.registry import (
    count,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_YOU, took_part
from apnap.formats.forge.translate.triggers.stack import IS_SPELL


def _done(label: str, player: Filter = ANYTHING) -> Pattern:
    return On(("action",), player=player, label=label)


object_property.constants(
    {
        "FoughtThisTurn": took_part(_done("fight")),
        "turnedFaceUpThisTurn": took_part(_done("turn face up")),
        "enlistedThisCombat": took_part(ThisCombat(On(("action",), label="enlist"))),
        "notExertedThisTurn": Not(took_part(On(("action",), label="exert"))),
    }
)
player_measure.constants(
    {
        "ExploredThisTurn": AsSeenBy(TimesThisTurn(_done("explore", IS_YOU))),
        "SacrificedPermanentTypesThisTurn": AsSeenBy(
            Variety("card_types", InvolvedThisTurn(On(("sacrifice",), player=IS_YOU)))
        ),
        "CardsDrawn": ThisTurn("cards_drawn"),
        "CardsDiscardedThisTurn": AsSeenBy(TimesThisTurn(On(("discard",), player=Among(YOU)))),
    }
)
count.constants(
    {
        "Count$YouRollThisTurn": TimesThisTurn(_done("roll", IS_YOU)),
        "Count$YouTurnedFaceUpThisTurn": TimesThisTurn(_done("turn face up", IS_YOU)),
        "Count$YouDrewThisTurn": Measured(ThisTurn("cards_drawn"), YOU),
        "Count$YouSurveilThisTurn": TimesThisTurn(On(("action",), player=IS_YOU, label="surveil")),
        "Count$RegeneratedThisTurn": TimesThisTurn(
            On(("action",), Among(SOURCE), label="regenerate")
        ),
        "Count$SearchedLibrary.Opponent": Measured(
            AsSeenBy(TimesThisTurn(On(("action",), other=IS_YOU, player=IS_YOU, label="search"))),
            OPPONENTS,
        ),
    }
)
player_property.constants(
    {"VenturedThisTurn": Among(InvolvedThisTurn(On(("action",), label=ROOM), "player"))}
)


@player_measure(r"SacrificedThisTurn (.+)")
def _sacrificed(scope: Scope, valid: str) -> Measure:
    return AsSeenBy(TimesThisTurn(On(("sacrifice",), scope.filter(valid), player=Among(YOU))))


@count(r"Count\$Opponents(Countered|Destroyed) (.+)")
def _undone_by_opponents(scope: Scope, verb: str, valid: str) -> Amount:
    kind = "counter" if verb == "Countered" else "destroy"
    victim = all_of(IS_SPELL, scope.filter(valid))
    return TimesThisTurn(On((kind,), victim, ControlledBy(OPPONENTS)))


@player_property(r"IsRememberedOrController")
def _drew_this_way(scope: Scope) -> Filter | None:
    """What is remembered of drawn cards is their number."""
    if "RememberDrawn" not in scope.unit.script:
        return None
    return Among(PlayersOfLatest(On(("draw",)), scope.amount("Remembered$Amount")))
