"""Which player is which, what each has, and counting them."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    IsType,
    Not,
    OwnedBy,
    Provided,
)
from apnap.engine.mechanics.measures import LIFE, AsSeenBy, CardsIn, Measure
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.rare.seats import Neighbor
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    HOST,
    OPPONENTS,
    SOURCE,
    YOU,
    ControllerOf,
    Every,
    EverySeat,
    OwnerOf,
    Those,
)
from apnap.engine.state.words import ANYTHING, ONE, Amount, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.expressions import (
    RELATION,
    comparison,
    find_objects,
    find_players,
)
from apnap.formats.forge.translate.references.defined import CHOSEN_PLAYER
from apnap.formats.forge.translate.registry import (
    count,
    defined_players,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND, IS_YOU, tops

_SEATS = EverySeat()
_GROUPS: dict[str, Selector] = {
    "": EACH_PLAYER,
    "Players": EACH_PLAYER,
    "Opponents": OPPONENTS,
    "Other": OPPONENTS,
    "PropertyYou": YOU,
    "NonActive": Those(EACH_PLAYER, Not(Among(ACTIVE_PLAYER))),
    "HasLost": Those(_SEATS, Not(Among(EACH_PLAYER))),
    "RegisteredOpponents": Those(_SEATS, Not(IS_YOU)),
    "DefinedRegistered": _SEATS,
    "DefinedRegistered.Other": Those(_SEATS, Not(IS_YOU)),
}
_SUMMARIES = {"Highest": "greatest", "Lowest": "least", "": "sum"}


def _theirs(filter_: Filter, zone: str = "battlefield") -> Measure:
    return AsSeenBy(Count(Every(all_of(filter_, ControlledBy(YOU)), (zone,))))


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

player_property.constants(
    {
        "You": Among(YOU),
        "Opponent": Among(OPPONENTS),
        "Other": Not(Among(YOU)),
        "Active": Among(ACTIVE_PLAYER),
        "NonActive": Not(Among(ACTIVE_PLAYER)),
        "Chosen": Among(CHOSEN_PLAYER),
        "EnchantedBy": Among(HOST),
        "EnchantedController": Among(ControllerOf(HOST)),
        "CardOwner": Among(OwnerOf(SOURCE)),
        "OpponentToActive": Not(Among(ACTIVE_PLAYER)),
        "Owner": Among(OwnerOf(SOURCE)),
        "YourTeam": IS_YOU,  # there are no teams
        "Allies": Not(ANYTHING),  # there are no teams
    }
)
player_measure.constants(
    {
        "CardsInHand": CardsIn("hand"),
        "CardsInLibrary": CardsIn("library"),
        "CardsInGraveyard": CardsIn("graveyard"),
        "CreaturesInPlay": _COMPARED["Creatures"],
        "LandsInGraveyard": AsSeenBy(Count(Every(all_of(IS_LAND, OwnedBy(YOU)), ("graveyard",)))),
    }
)
defined_players.constants(
    {
        "SourceController": ControllerOf(SOURCE),
        "NextPlayerToYourLeft": Neighbor(),
        "NextOpponentToYourLeft": Neighbor(),
        "NextPlayerToYourRight": Neighbor(right=True),
        ".Chosen,You": together(YOU, CHOSEN_PLAYER),
    }
)
count.constants({"Count$CardsInYourHand": Measured(CardsIn("hand"), YOU)})


@player_property(r"Is(Remembered)")
@player_property(r"(Triggered\w+)")
def _among(scope: Scope, name: str) -> Filter | None:
    players = find_players(scope, name)
    return Among(players) if players else None


@player_measure(r"(Valid[\w,]* [^$]+)")
def _objects(scope: Scope, text: str) -> Measure | None:
    objects = find_objects(scope, text)
    return AsSeenBy(Count(objects)) if objects else None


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
    leads = tops(measure, EACH_PLAYER)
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


@player_property(r"OpponentOf (\w+)")
def _opponent_of(scope: Scope, name: str) -> Filter | None:
    players = find_players(scope, name)
    return Not(Among(players)) if players else None


@player_property(r"IsTriggerRemembered")
def _remembered_by_trigger(scope: Scope) -> Filter | None:
    players = find_players(scope, "DelayTriggerRemembered")
    return Among(players) if players else None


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


@defined_players(r"TriggeredCardOpponent")
def _its_opponents(scope: Scope) -> Selector | None:
    card = scope.objects_named.get("TriggeredCard")
    return Those(EACH_PLAYER, Not(Among(ControllerOf(card)))) if card else None
