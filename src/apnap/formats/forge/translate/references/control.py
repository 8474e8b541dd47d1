"""Who controls an object, and who owns it."""

from apnap.engine.mechanics.filters import AnyOf, ControlledBy, HasStatus, Not, OwnedBy
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.play_facts import IsBorrowed
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    HOST,
    OPPONENTS,
    YOU,
    ControllerOf,
    DefendingPlayer,
    Every,
    OwnerOf,
)
from apnap.engine.mechanics.zone_changes import CanBeSacrificed
from apnap.engine.state.words import Filter
from apnap.formats.forge.translate.expressions import find_players
from apnap.formats.forge.translate.references.defined import CHOSEN_PLAYER
from apnap.formats.forge.translate.registry import object_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_YOU, took_part

object_property.constants(
    {
        "YouCtrl": ControlledBy(YOU),
        "YourTeamCtrl": ControlledBy(YOU),  # there are no teams
        "YouDontCtrl": Not(ControlledBy(YOU)),
        "OppCtrl": ControlledBy(OPPONENTS),
        "ActivePlayerCtrl": ControlledBy(ACTIVE_PLAYER),
        "ChosenCtrl": ControlledBy(CHOSEN_PLAYER),
        "DefenderCtrl": ControlledBy(DefendingPlayer()),
        "CanBeSacrificed": CanBeSacrificed(),
        "YouOwn": OwnedBy(YOU),
        "YouDontOwn": Not(OwnedBy(YOU)),
        "OppOwn": OwnedBy(OPPONENTS),
        "DefendingPlayerCtrl": ControlledBy(DefendingPlayer()),
        "firstTurnControlled": HasStatus(("summoning_sick",)),
        "OwnerDoesntControl": IsBorrowed(),
        "cameUnderYourControlThisTurn": AnyOf(
            (
                took_part(Moves(destinations=("battlefield",), under=IS_YOU), "other"),
                took_part(On(("change_control",), player=IS_YOU)),
            )
        ),
    }
)


@object_property(r"(TargetedPlayer|RememberedPlayer|EnchantedPlayer)(Ctrl|Own)")
def _of_player(scope: Scope, name: str, role: str) -> Filter | None:
    players = find_players(scope, name)
    return (ControlledBy if role == "Ctrl" else OwnedBy)(players) if players else None


@object_property(r"(Controlled|Owned)By (.+)")
def _by_players(scope: Scope, role: str, name: str) -> Filter | None:
    players = find_players(scope, name)
    return (ControlledBy if role == "Controlled" else OwnedBy)(players) if players else None


@object_property(r"EnchantedControllerCtrl")
def _of_enchanted_controller(scope: Scope) -> Filter | None:
    is_circular = "toughness minus" in scope.unit.oracle  # it would read the size that it changes
    return None if is_circular else ControlledBy(ControllerOf(HOST))


@object_property(r"DefenderCtrlForRemembered")
def _of_its_defender(scope: Scope) -> Filter:
    return ControlledBy(DefendingPlayer(scope.remembered.read()))


@object_property(r"ControllerControls([A-Z][a-zA-Z]+)")
def _controller_has(scope: Scope, valid: str) -> Filter:
    return ControlledBy(ControllerOf(Every(scope.filter(valid))))


@object_property(r"ControllerControls([A-Z][a-z]+_\w+)")
def _controller_has_so_many(scope: Scope, text: str) -> Filter:
    return ControlledBy(scope.players(f"Player.controls{text}"))


@object_property(r"sharesControllerWith (\w+)")
def _same_controller(scope: Scope, name: str) -> Filter:
    return ControlledBy(ControllerOf(scope.objects(name)))


@object_property(r"sharesOwnerWith (\w+)")
def _same_owner(scope: Scope, name: str) -> Filter:
    return OwnedBy(OwnerOf(scope.objects(name)))
