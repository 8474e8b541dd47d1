"""The properties of players, and the numbers that can be read off one."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.filters import Among, Has, HasStatus, Not
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import LIFE, AsSeenBy, CardsIn, Counters, Measure, ThisTurn
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    HOST,
    OPPONENTS,
    SOURCE,
    YOU,
    ControllerOf,
    OwnerOf,
)
from apnap.engine.state.words import ZERO, Filter
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.expressions import (
    RELATION,
    RELATIONS,
    find_objects,
    find_players,
)
from apnap.formats.forge.translate.references.defined import CHOSEN_PLAYER
from apnap.formats.forge.translate.registry import player_measure, player_property
from apnap.formats.forge.translate.scope import Scope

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
        "LostLifeThisTurn": Has(ThisTurn("life_lost"), ">", ZERO),
        "castSpellThisTurn": Has(ThisTurn("spells_cast"), ">", ZERO),
        "attackedWithCreaturesThisTurn": Has(ThisTurn("attackers_declared"), ">", ZERO),
        "wasDealtDamageThisTurn": HasStatus(("damaged_this_turn",)),
    }
)
player_measure.constants(
    {
        "LifeTotal": LIFE,
        "CardsInHand": CardsIn("hand"),
        "CardsInLibrary": CardsIn("library"),
        "CardsInGraveyard": CardsIn("graveyard"),
        "LifeLostThisTurn": ThisTurn("life_lost"),
        "LifeGainedThisTurn": ThisTurn("life_gained"),
        "CardsDrawn": ThisTurn("cards_drawn"),
        "SpellsCastThisTurn": ThisTurn("spells_cast"),
        "LandsPlayed": ThisTurn("lands_played"),
        "AttackersDeclared": ThisTurn("attackers_declared"),
        "CardsDiscardedThisTurn": AsSeenBy(TimesThisTurn(On(("discard",), player=Among(YOU)))),
        "DamageThisTurn": AsSeenBy(TimesThisTurn(On(("damage",), other=Among(YOU)), total=True)),
    }
)


@player_property(r"Is(Remembered)")
@player_property(r"(Triggered\w+)")
def _among(scope: Scope, name: str) -> Filter | None:
    players = find_players(scope, name)
    return Among(players) if players else None


@player_property(rf"life{RELATION}(\w+|Count\$YourLifeTotal)")
def _life(scope: Scope, relation: str, amount: str) -> Filter:
    return Has(LIFE, RELATIONS[relation], scope.amount(amount))


@player_measure(r"Counters\.(\w+)")
def _counters(scope: Scope, kind: str) -> Measure:
    return Counters("" if kind == "ALL" else counter_kind(kind))


@player_measure(r"(Valid[\w,]* [^$]+)")
def _objects(scope: Scope, text: str) -> Measure | None:
    objects = find_objects(scope, text)
    return AsSeenBy(Count(objects)) if objects else None


@player_measure(r"SacrificedThisTurn (.+)")
def _sacrificed(scope: Scope, valid: str) -> Measure:
    return AsSeenBy(TimesThisTurn(On(("sacrifice",), scope.filter(valid), player=Among(YOU))))
