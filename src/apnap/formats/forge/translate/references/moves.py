"""The changes of zone that there have been lately."""

from apnap.engine.mechanics.conditions import AllTrue, Depending, Exists
from apnap.engine.mechanics.filters import (
    AllOf,
    Among,
    AnyOf,
    ControlledBy,
    HasStatus,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.looking_back import ArrivedThisTurn, InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import AsSeenBy, Measure
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.game_history import ListedSoFar
from apnap.engine.mechanics.rare.history import ThisCombat
from apnap.engine.mechanics.rare.last_turn import OtherCreaturesEnteredLastTurn
from apnap.engine.mechanics.rare.occasions import CameFrom
from apnap.engine.mechanics.selectors import SOURCE, YOU, OwnerOf, Those
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Amount, Filter
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.references.counts import summed_up
from apnap.formats.forge.translate.references.defined import ZONE
from apnap.formats.forge.translate.registry import (
    count,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import took_part
from apnap.formats.forge.translate.valid import IS_PERMANENT

_ARRIVES_IN_COMBAT = ThisCombat(Moves(destinations=("graveyard",)))

object_property.constants(
    {
        "ThisTurnEntered": ArrivedThisTurn(),
        "DrawnThisTurn": took_part(On(("draw",))),
        "DiscardedThisTurn": took_part(On(("discard",))),
        "milledThisTurn": took_part(On(("mill",))),
        "EnteredSinceYourLastTurn": Among(ListedSoFar("arrivals since", YOU)),
        "ThisTurnEnteredYourHand": took_part(Moves(OwnedBy(YOU), (), ("hand",)), "other"),
        "arrivedThisCombat": Among(InvolvedThisTurn(_ARRIVES_IN_COMBAT, "other")),
    }
)
count.constants(
    {
        "Count$YouDescendedThisTurn": TimesThisTurn(  # CR 700.11
            Moves(
                all_of(IS_PERMANENT, OwnedBy(YOU), Not(HasStatus(("token",)))), (), ("graveyard",)
            )
        ),
        "Count$LastTurnEntered_Battlefield_Creature.YouCtrl+Other": OtherCreaturesEnteredLastTurn(),
    }
)
player_property.constants(
    {
        "descended": Among(  # CR 700.11
            OwnerOf(
                InvolvedThisTurn(
                    Moves(all_of(IS_PERMANENT, Not(HasStatus(("token",)))), (), ("graveyard",)),
                    "other",
                )
            )
        )
    }
)


@object_property(rf"ThisTurnEnteredFrom_({ZONE})")
def _arrived_from(scope: Scope, zone: str) -> Filter:
    return Among(InvolvedThisTurn(Moves(origins=(zone.lower(),)), "other"))


@count(rf"Count\$ThisTurnEntered_({ZONE})(?:_from_({ZONE}))?_([^$]+)")
def _moves_this_turn(scope: Scope, destination: str, origin: str | None, text: str) -> Amount:
    origins = (origin.lower(),) if origin else ()
    card, under = scope.filter(text), ANYTHING
    if destination == "Battlefield":
        card, under = _controller_apart(card)
    return TimesThisTurn(Moves(card, origins, (destination.lower(),), under=under))


def _controller_apart(card: Filter) -> tuple[Filter, Filter]:
    """What a filter asks of an object besides who controls it, and who must."""
    if isinstance(card, AnyOf):
        cards, players = zip(*map(_controller_apart, card.filters), strict=True)
        is_one_player = len(set(map(repr, players))) == 1
        return (any_of(*cards), players[0]) if is_one_player else (card, ANYTHING)
    parts = card.filters if isinstance(card, AllOf) else (card,)
    return (
        all_of(*(each for each in parts if not isinstance(each, ControlledBy))),
        all_of(*(Among(each.players) for each in parts if isinstance(each, ControlledBy))),
    )


@count(rf"Count\$ThisTurnEntered_({ZONE})_from_(Battlefield)_([^$]+)\$(CardPower)")
def _of_departed(
    scope: Scope, destination: str, origin: str, text: str, summary: str
) -> Amount | None:
    leaving = Moves(scope.filter(text), (origin.lower(),), (destination.lower(),))
    return summed_up(scope, InvolvedThisTurn(leaving), summary)


@count(r"Count\$LeftGraveyardThisTurn (.+)")
def _left_graveyard(scope: Scope, valid: str) -> Amount:
    return TimesThisTurn(Moves(scope.filter(valid), ("graveyard",)))


@count(r"Count\$LeftBattlefieldThisTurn (.+)")
def _left_battlefield(scope: Scope, valid: str) -> Amount:
    return TimesThisTurn(Moves(scope.filter(valid), ("battlefield",)))


@count(r"Count\$EnteredFromYourLibrary")
def _entered_from_library(scope: Scope) -> Amount:
    is_yours = Exists(Those(SOURCE, OwnedBy(YOU)))
    return Depending(AllTrue((CameFrom(("library",)), is_yours)), ONE, ZERO)


@player_measure(r"(ThisTurnEntered_.+)")
def _entered(scope: Scope, text: str) -> Measure | None:
    amount = count.find(scope, f"Count${text}")
    return AsSeenBy(amount) if amount else None


@object_property(r"EnteredUnder You")
def _entered_under_you(scope: Scope) -> Filter | None:
    """Scripts also use it to ask whether one entered, and miss one that has left again."""
    entered = took_part(Moves(destinations=("battlefield",), under=Among(YOU)), "other")
    return entered if "each creature that entered" in scope.unit.oracle else None
