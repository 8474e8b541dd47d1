"""Triggers on life being gained, lost and paid, and on losing the game."""

from apnap.engine.mechanics.amounts import EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.measures import ThisTurn
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.occasions import WhileResolving
from apnap.engine.mechanics.selectors import FromEvent
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, acting_player


@trigger("LifeGained", "LifeLost")
def _life(line: Line) -> Watch:
    is_gain = line.name == "LifeGained"
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    line.scope.amounts_named["TriggerCount$LifeAmount"] = EventAmount()
    pattern = On(
        ("gain_life" if is_gain else "lose_life",), player=line.player_filter("ValidPlayer")
    )
    if is_gain and line.has("ValidSource") and line.flag("Spell"):
        # A spell with lifelink is itself what causes the gain (CR 702.15b).
        return Watch(While(pattern, WhileResolving(("spell",), line.filter("ValidSource"))))
    if not line.flag("FirstTime"):
        return Watch(pattern)
    so_far = Measured(ThisTurn("life_gained" if is_gain else "life_lost"), FromEvent("player"))
    return Watch(While(pattern, Compare(so_far, "=", EventAmount())))


@trigger("PayLife")
def _pays_life(line: Line) -> Watch:
    line.scope.amounts_named["TriggerCount$LifeAmount"] = EventAmount()
    return Watch(On(("action",), player=acting_player(line), label="pay life"))


@trigger("LifeLostAll")
def _life_lost_together(line: Line) -> Watch:
    """Players lose life one after another here, so this is only for what is done once a turn."""
    if line.peek("ResolvedLimit") != "1" and line.peek("ActivationLimit") != "1":
        line.refuse("ValidPlayer", "several at once")
    return Watch(On(("lose_life",), player=line.player_filter("ValidPlayer")))


@trigger("LosesGame")
def _loses_game(line: Line) -> Watch:
    return Watch(On(("lose_game",), player=acting_player(line)))
