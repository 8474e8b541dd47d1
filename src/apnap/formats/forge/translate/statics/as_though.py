"""Static abilities that let something be done "as though" (CR 609.4)."""

from apnap.engine.mechanics.rare.combat_rules import ExcusedOnlyAgainstSome
from apnap.engine.mechanics.restrictions import IgnoresLandwalk, Rule
from apnap.engine.state.abilities import Ability
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed

_AS_THOUGH = {
    "CanAttackDefender": ("ignores_defender", "ValidAttacked"),
    "CanAttackIfHaste": ("attacks_as_if_hasty", "ValidTarget"),
}


@static("IgnoreHexproof", "IgnoreShroud")
def _targets_anyway(line: Line) -> list[Ability]:
    """CR 609.4."""
    rule = "ignores_" + line.name.removeprefix("Ignore").lower()
    target, player = line.entity_filter("ValidEntity"), line.player_filter("Activator")
    return placed(line, [Rule(rule, target, player)])


@static("IgnoreLandWalk")
def _blocks_anyway(line: Line) -> list[Ability]:
    walk = line.choice("ValidKeyword", [f"Landwalk:{each}" for each in BASIC_LAND_TYPES]) or ""
    return placed(line, [IgnoresLandwalk(line.filter("ValidBlocker"), walk.partition(":")[2])])


@static.shape(*_AS_THOUGH)
def _attacks_some_anyway(line: Line) -> list[Ability] | None:
    rule, key = _AS_THOUGH[line.name]
    if not line.has(key):
        return None
    excuse = Rule(rule, line.filter("ValidCard"), line.entity_filter(key))
    return placed(line, [excuse, ExcusedOnlyAgainstSome()])


@static("CanAttackIfHaste")
def _as_if_hasty(line: Line) -> list[Ability]:
    return placed(line, [Rule("attacks_as_if_hasty", line.filter("ValidCard"))])


@static("CanBlockIfReach")
def _as_if_with_reach(line: Line) -> list[Ability]:
    rule = Rule("blocks_as_if_reach", line.filter("ValidBlocker"), line.filter("ValidAttacker"))
    return placed(line, [rule])


@static("BlockTapped")
def _as_if_untapped(line: Line) -> list[Ability]:
    return placed(line, [Rule("blocks_as_if_untapped", line.filter("ValidCard"))])


@static("ActivateAbilityAsIfHaste")
def _activates_as_if_hasty(line: Line) -> list[Ability]:
    return placed(line, [Rule("activates_as_if_hasty", line.filter("ValidCard"))])
