"""Effects that take a player's mana away."""

from apnap.engine.mechanics.rare.mana_changes import LoseMana
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


@effect("DrainMana")
def _drain_mana(line: Line) -> Effect:
    return LoseMana(line.players())


@effect.shape("TapAll")
def _they_tap_their_lands(line: Line) -> None:
    """No card asks who taps a land, unless it is for mana."""
    if (line.peek("ValidCards") or "").startswith("Land."):
        line.flag("TapperController")
