"""Triggers on tapping, life, counters, named actions and the state of the game."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import Not
from apnap.engine.mechanics.measures import ThisTurn
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.combat_rules import BeingDeclared
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.mana_changes import Produces
from apnap.engine.mechanics.rare.occasions import WhileResolving
from apnap.engine.mechanics.selectors import Every, FromEvent, Noted
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import ANYTHING
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch


@trigger("Taps", "Untaps")
def _taps(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    pattern = On(("tap" if line.name == "Taps" else "untap",), line.filter("ValidCard"))
    if line.name == "Taps" and line.has("ValidPlayer"):  # only an effect taps another's permanent
        if "OppCtrl" not in line.source_text:
            line.refuse("ValidPlayer")
        pattern = replace(pattern, other=line.player_filter("ValidPlayer"))
    if line.name == "Taps" and line.choice("Attacker", ("False",)):
        pattern = replace(pattern, card=all_of(pattern.card, Not(BeingDeclared())))
    if line.flag("Teamwork"):
        pattern = On(("action",), pattern.card, label="teamwork")
    return Watch(FirstTime(pattern, "card") if line.flag("FirstTime") else pattern)


@trigger("TapAll", "UntapAll")
def _tap_together(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCards"] = Noted(BATCH)
    line.scope.amounts_named["TriggerCount$Amount"] = Count(Noted(BATCH))
    kind = "tap" if line.name == "TapAll" else "untap"
    is_their_own = kind == "untap" and line.peek("Phase") == "Untap"  # CR 502.3
    player = line.player_filter("ValidPlayer") if is_their_own else ANYTHING
    return Watch(On((kind,), line.filter("ValidCards"), player=player), "batch")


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
    if is_gain and line.has("ValidSource") and line.flag("Spell"):
        # A spell with lifelink is itself what causes the gain (CR 702.15b).
        return Watch(While(pattern, WhileResolving(("spell",), line.filter("ValidSource"))))
    if not line.flag("FirstTime"):
        return Watch(pattern)
    so_far = Measured(ThisTurn("life_gained" if is_gain else "life_lost"), FromEvent("player"))
    return Watch(While(pattern, Compare(so_far, "=", EventAmount())))


@trigger("Scry", "Surveil")
def _player_action(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    pattern = On(("action",), player=line.player_filter("ValidPlayer"), label=line.name.lower())
    return Watch(FirstTime(pattern, "player") if line.flag("FirstTime") else pattern)


@trigger("Always")
def _always(line: Line) -> Watch:
    key = line.choice("ResolvingCheck", ("IsPresent", "IsPresent2"))
    if key is None:
        return Watch(On(("state",)), is_state=True)
    is_still = Exists(Every(line.filter(key)))  # CR 603.4
    return Watch(On(("state",)), is_state=True, condition=is_still)
