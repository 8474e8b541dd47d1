"""Conditions that Forge knows by name, most of them ability words (CR 207.2c)."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Exists, Untrue, YourTurn
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    ControlledBy,
    Has,
    IsSubtype,
    IsType,
    OwnedBy,
)
from apnap.engine.mechanics.keyword_abilities import YOURS
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import LIFE, POWER, TOUGHNESS, CardsIn, Measure, TimesPaid
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, FromEvent
from apnap.engine.mechanics.variety import Variety
from apnap.engine.state.words import ZERO, Condition, Filter, Number, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.registry import condition
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import BATTLEFIELD, IS_LAND, IS_NONLAND, was_paid

_URZAS_LANDS = ("Mine", "Power-Plant", "Tower")


def _has_happened(event: Pattern) -> Condition:
    return Compare(TimesThisTurn(event), ">", ZERO)


def _you_control(*filters: Filter) -> Condition:
    return Exists(Every(all_of(*filters, ControlledBy(YOU))))


def _has_more(measure: Measure) -> Condition:
    return Compare(Measured(measure, FromEvent("other")), ">", Measured(measure, SOURCE))


condition.constants(
    {
        "PlayerTurn": YourTurn(),
        "NotPlayerTurn": Untrue(YourTurn()),
        "Kicked": was_paid("kicker"),
        "Threshold": Compare(Measured(CardsIn("graveyard"), YOU), ">=", Number(7)),
        "Hellbent": Compare(Measured(CardsIn("hand"), YOU), "=", ZERO),
        "FatefulHour": Compare(Measured(LIFE, YOU), "<=", Number(5)),
        "Metalcraft": Compare(Count(Every(all_of(IsType(("artifact",)), YOURS))), ">=", Number(3)),
        "Delirium": Compare(
            Variety("card_types", Every(OwnedBy(YOU), ("graveyard",))), ">=", Number(4)
        ),
        "Desert": Exists(Every(all_of(IsSubtype("Desert"), YOURS), ("battlefield", "graveyard"))),
        "Morbid": _has_happened(Moves(IS_CREATURE, BATTLEFIELD, ("graveyard",))),
        "Revolt": _has_happened(Moves(YOURS, BATTLEFIELD)),
        "Landfall": _has_happened(Moves(IS_LAND, (), BATTLEFIELD, under=Among(YOU))),
        "UrzaLands": AllTrue(
            tuple(_you_control(IsSubtype("Urza's"), IsSubtype(name)) for name in _URZAS_LANDS)
        ),
        "Ferocious": _you_control(IS_CREATURE, Has(POWER, ">=", Number(4))),
        "Evolve": AnyTrue((_has_more(POWER), _has_more(TOUGHNESS))),  # CR 702.100a
    }
)


@condition(r"Void")
def _void(scope: Scope) -> Condition:
    left = Moves(IS_NONLAND, ("battlefield",))
    warped = On(("cast",), Has(TimesPaid("warp"), ">", ZERO))
    return AnyTrue(tuple(Compare(TimesThisTurn(each), ">", ZERO) for each in (left, warped)))
