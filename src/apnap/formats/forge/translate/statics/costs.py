"""Static abilities that change what spells and abilities cost."""

import re

from apnap.engine.mechanics.cost_rules import CostChange, TargetCount
from apnap.engine.mechanics.filters import InZone
from apnap.engine.state.abilities import Ability, CastOption, ExtraCost
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed

_ABILITIES = {"Activated.!ManaAbility": "any", "Activated.Equip": "equip"}
_SPELL_KINDS = ("Spell",)


@static("ReduceCost", "RaiseCost")
def _cost_change(line: Line) -> list[Ability]:
    is_raise = line.name == "RaiseCost"
    ability = _ABILITIES.get(line.choice("ValidSpell", _ABILITIES) or "", "")
    if line.take("Type") not in (("Ability", None) if ability else _SPELL_KINDS):
        line.refuse("Type")
    is_own = line.peek("ValidCard") == "Card.Self" and not ability
    if is_own:
        line.choice("EffectZone", ("All", "Stack"))
        line.flag("Relative")  # its amounts are about the spell itself in any case
        line.choice("Activator", ("You",))
        line.scope.amounts_named["TargetedObjects$Amount"] = TargetCount()
        if is_raise and line.has("Cost") and not line.has("Amount"):
            line.take("ValidCard")
            extra = costs.cost(line.scope, line.need("Cost"))
            return [ExtraCost(extra, condition=ability_condition(line))]
    if re.search(r"cmc|Spell|kicked|Remembered", line.peek("ValidCard") or ""):
        line.refuse("ValidCard", "as it would be on the stack")

    amount, source = line.amount("Amount"), line.filter("ValidCard")
    if ability and line.has("AffectedZone"):
        source = all_of(source, InZone(line.zones("AffectedZone")))
    player = line.player_filter("Activator")
    targeting = line.entity_filter("ValidTarget") if line.has("ValidTarget") else None
    rule = CostChange(amount, source, player, is_raise, ability, targeting, own=is_own)
    return placed(line, [rule], "All" if is_own else "Battlefield")


@static("AlternativeCost")
def _alternative_cost(line: Line) -> list[Ability]:
    kind, card = line.need("ValidSA"), line.choice("ValidCard", ("Card.Self",))
    if kind != "Spell.Self" and (kind, card) != ("Spell", "Card.Self"):
        line.refuse("ValidSA", kind)
    line.choice("EffectZone", ("All",))
    line.choice("ValidPlayer", ("You",))
    cost = costs.cost(line.scope, line.need("Cost"))
    return [
        CastOption(
            "alternative cost",
            cost,
            zones=("hand",),
            condition=ability_condition(line),
            text=line.text("Description"),
        )
    ]
