"""Effects that take a player's mana away."""

from apnap.engine.mechanics.filters import ControlledBy
from apnap.engine.mechanics.rare.mana_making import ActivateForMana
from apnap.engine.mechanics.rare.mana_pools import LoseMana, TakeMana
from apnap.engine.mechanics.selectors import Every
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect("DrainMana")
def _drain_mana(line: Line) -> Effect:
    return (TakeMana if line.flag("DrainMana") else LoseMana)(line.players())


@effect("ActivateAbility")
def _activate_for_mana(line: Line) -> Effect:
    if not line.flag("ManaAbility"):
        line.refuse("ManaAbility")
    kind = line.scope.filter(line.need("Type"))
    return ActivateForMana(Every(all_of(kind, ControlledBy(line.players()))))


@effect.shape("TapAll")
def _they_tap_their_lands(line: Line) -> None:
    """No card asks who taps a land, unless it is for mana."""
    if (line.peek("ValidCards") or "").startswith("Land."):
        line.flag("TapperController")
