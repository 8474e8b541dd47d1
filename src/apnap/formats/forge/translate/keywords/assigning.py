"""Abilities that change how combat damage is assigned."""

from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.rare.assigning import Assigns
from apnap.engine.state.abilities import Ability
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import keyword, static
from apnap.formats.forge.translate.statics.common import placed

_IF_UNBLOCKED = (
    "If CARDNAME is unblocked, you may have it assign its combat damage to a creature defending"
    " player controls."
)
_FREELY = (
    "You may assign CARDNAME's combat damage divided as you choose among defending player and/or"
    " any number of creatures they control."
)

keyword.constants(
    {
        _IF_UNBLOCKED: [Assigns("to_a_creature", ITSELF)],
        _FREELY: [Assigns("freely", ITSELF)],
        "Trample:Planeswalker": [
            Shorthand("trample over planeswalkers", (Assigns("over_planeswalkers", ITSELF),))
        ],
    }
)


@static.shape("AssignCombatDamageAsUnblocked")
def _as_unblocked(line: Line) -> list[Ability] | None:
    if line.has("Optional"):
        return None
    return placed(line, [Assigns("as_unblocked", line.filter("ValidCard"))])


@static.shape("Continuous")
def _assigned_by_you(line: Line) -> list[Ability] | None:
    if not (line.peek("AddKeyword") or "").startswith("You assign combat damage of each creature"):
        return None
    line.take("AddKeyword")
    line.choice("Affected", ("You",))
    return placed(line, [Assigns("by_you", line.scope.filter("Creature.attackingYou"))])
