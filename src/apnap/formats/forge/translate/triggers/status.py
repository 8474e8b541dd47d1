"""Triggers on tapping, life, counters, named actions and the state of the game."""

from apnap.engine.mechanics.amounts import Count, EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.measures import ThisTurn
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.mana_changes import Produces
from apnap.engine.mechanics.selectors import Every, FromEvent, Noted
from apnap.engine.state.context import BATCH
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch


@trigger("Taps", "Untaps")
def _taps(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    pattern = On(("tap" if line.name == "Taps" else "untap",), line.filter("ValidCard"))
    if line.flag("Teamwork"):
        pattern = On(("action",), pattern.card, label="teamwork")
    return Watch(FirstTime(pattern, "card") if line.flag("FirstTime") else pattern)


@trigger("TapAll", "UntapAll")
def _tap_together(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCards"] = Noted(BATCH)
    line.scope.amounts_named["TriggerCount$Amount"] = Count(Noted(BATCH))
    kind = "tap" if line.name == "TapAll" else "untap"
    return Watch(On((kind,), line.filter("ValidCards")), "batch")


@trigger("TapsForMana")
def _taps_for_mana(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    for name in ("TriggeredActivator", "TriggeredPlayer"):
        line.scope.players_named[name] = FromEvent("player")
    pattern = On(
        ("tap_for_mana",), line.filter("ValidCard"), player=line.player_filter("Activator")
    )
    if types := line.choice("Produced", tuple("WUBRGC")):
        return Watch(Produces(pattern, types=types), is_immediate=line.flag("Static"))
    return Watch(pattern, is_immediate=line.flag("Static"))  # CR 605.1b


@trigger("LifeGained", "LifeLost")
def _life(line: Line) -> Watch:
    is_gain = line.name == "LifeGained"
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    line.scope.amounts_named["TriggerCount$LifeAmount"] = EventAmount()
    pattern = On(
        ("gain_life" if is_gain else "lose_life",), player=line.player_filter("ValidPlayer")
    )
    if not line.flag("FirstTime"):
        return Watch(pattern)
    so_far = Measured(ThisTurn("life_gained" if is_gain else "life_lost"), FromEvent("player"))
    return Watch(While(pattern, Compare(so_far, "=", EventAmount())))


@trigger("Scry", "Surveil")
def _player_action(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label=line.name.lower()))


@trigger("Always")
def _always(line: Line) -> Watch:
    if not line.choice("ResolvingCheck", ("IsPresent2",)):
        return Watch(On(("state",)), is_state=True)
    is_still = Exists(Every(line.filter("IsPresent2")))  # CR 603.4
    return Watch(On(("state",)), is_state=True, condition=is_still)
