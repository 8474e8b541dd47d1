"""Costs that a permanent pays with itself, with its own mana cost, or by making mana."""

from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.cost_parts import PayByDoing
from apnap.engine.mechanics.rare.mana_due import PayOwnManaCost
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Mana
from apnap.engine.state.words import CostPart
from apnap.formats.forge.translate.registry import cost_part
from apnap.formats.forge.translate.scope import Scope

cost_part.constants(
    {
        "DefinedCost_Self": PayOwnManaCost(),
        "PutCardToLibFromBattlefield<1/-1/CARDNAME>": PayByDoing(
            Move(SOURCE, "library", ("battlefield",), bottom=True)
        ),
    }
)


@cost_part(r"AddMana<1/([WUBRG])>")
def _add_mana(scope: Scope, letter: str) -> CostPart:
    return PayByDoing(AddMana(Mana((letter,))))
