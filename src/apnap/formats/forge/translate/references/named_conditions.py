"""Conditions that Forge knows by name, most of them ability words (CR 207.2c)."""

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare, Exists, Untrue, YourTurn
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    ControlledBy,
    IsSubtype,
    IsType,
    OwnedBy,
)
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import LIFE, CardsIn, TimesPaid
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every
from apnap.engine.mechanics.variety import Variety
from apnap.engine.state.words import ZERO, Condition, Number, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.registry import condition

_YOURS = ControlledBy(YOU)
_BATTLEFIELD = ("battlefield",)


def _has_happened(event: Pattern) -> Condition:
    return Compare(TimesThisTurn(event), ">", ZERO)


condition.constants(
    {
        "PlayerTurn": YourTurn(),
        "NotPlayerTurn": Untrue(YourTurn()),
        "Kicked": Compare(Measured(TimesPaid("kicker"), SOURCE), ">", ZERO),
        "Threshold": Compare(Measured(CardsIn("graveyard"), YOU), ">=", Number(7)),
        "Hellbent": Compare(Measured(CardsIn("hand"), YOU), "=", ZERO),
        "FatefulHour": Compare(Measured(LIFE, YOU), "<=", Number(5)),
        "Metalcraft": Compare(Count(Every(all_of(IsType(("artifact",)), _YOURS))), ">=", Number(3)),
        "Delirium": Compare(
            Variety("card_types", Every(OwnedBy(YOU), ("graveyard",))), ">=", Number(4)
        ),
        "Desert": Exists(Every(all_of(IsSubtype("Desert"), _YOURS), ("battlefield", "graveyard"))),
        "Morbid": _has_happened(Moves(IS_CREATURE, _BATTLEFIELD, ("graveyard",))),
        "Revolt": _has_happened(Moves(_YOURS, _BATTLEFIELD)),
        "Landfall": _has_happened(Moves(IsType(("land",)), (), _BATTLEFIELD, under=Among(YOU))),
    }
)
