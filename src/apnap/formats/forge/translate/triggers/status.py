"""Triggers on tapping, attaching and changes of control, and on the state of the game."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import Not
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.attaching import BecomesUnattached, FormerHost
from apnap.engine.mechanics.rare.combat_rules import BeingDeclared
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.occasions import LosesControl
from apnap.engine.mechanics.selectors import Every, FromEvent, Noted, Those
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import ANYTHING
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, is_about_itself, narrowed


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


@trigger("Always")
def _always(line: Line) -> Watch:
    key = line.choice("ResolvingCheck", ("IsPresent", "IsPresent2"))
    if key is None:
        return Watch(On(("state",)), is_state=True)
    is_still = Exists(Every(line.filter(key)))  # CR 603.4
    return Watch(On(("state",)), is_state=True, condition=is_still)


@trigger("Attached")
def _attached(line: Line) -> Watch:
    line.scope.objects_named["TriggeredSource"] = FromEvent("card")
    line.scope.objects_named["TriggeredTarget"] = FromEvent("other")
    is_own = is_about_itself(line.peek("ValidSource"))
    pattern = On(("attach",), line.filter("ValidSource"), line.entity_filter("ValidTarget"))
    return Watch(pattern, is_placed=is_own and not line.has("TriggerZones"))


@trigger("Unattached")
def _unattached(line: Line) -> Watch:
    line.expect(ValidAttachment="Card.Self")
    line.scope.objects_named["TriggeredObject"] = FormerHost()
    return Watch(BecomesUnattached(line.filter("ValidObject")))


@trigger("ChangesController")
def _changes_controller(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCard"] = FromEvent("card")
    card, loser = line.filter("ValidCard"), line.player_filter("ValidOriginalController")
    line.choice("TriggerController", ("TriggeredOriginalController",))
    if says(line, "when(ever)? you gain control"):
        return Watch(On(("change_control",), card, loser))
    return Watch(LosesControl(card, loser))


@trigger.shape("Attached")
def _attached_to_no_dearer(line: Line) -> Watch | None:
    """The X in it is read off the attachment."""
    text = line.take("TargetRelativeToSource")
    if text is None:
        return None
    with line.unit.svar("X") as meaning:
        if meaning != "Count$CardManaCost":
            line.refuse("TargetRelativeToSource")
    line.scope.amounts_named["X"] = Measured(MANA_VALUE, FromEvent())
    return narrowed(line, lambda: Exists(Those(FromEvent("other"), line.scope.filter(text))))
