"""Commanders (CR 903)."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.filters import HasStatus
from apnap.engine.mechanics.rare.commanding import CommanderColors, TimesCastAsCommander
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.selectors import YOU, Every
from apnap.engine.state.words import Filter, Selector
from apnap.formats.forge.translate.registry import (
    count,
    defined_objects,
    object_measure,
    object_property,
    player_measure,
)
from apnap.formats.forge.translate.scope import Scope

object_property.constants({"IsCommander": HasStatus(("commander",))})
object_measure.constants({"CommanderCastFromCommandZone": TimesCastAsCommander()})
player_measure.constants({"TotalCommanderCastFromCommandZone": TimesCastAsCommander()})
count.constants(
    {
        "Count$TotalCommanderCastFromCommandZone": Measured(TimesCastAsCommander(), YOU),
        "Count$ColorsColorIdentity": Measured(CommanderColors(), YOU),
    }
)


@object_property(r"sharesCreatureTypeWith Commander")
def _kin_of_commander(scope: Scope) -> Filter:
    return Shares("creature_type", Every(scope.filter("Card.IsCommander+YouOwn"), ("any",)))


@defined_objects(r"ValidAll (Card\.IsCommander\+YouOwn)")
def _your_commanders(scope: Scope, valid: str) -> Selector:
    return Every(scope.filter(valid), ("any",))
