"""Effects that tap and untap, or keep permanents from untapping."""

import re

from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import AllTrue, During, Exists, YourTurn
from apnap.engine.mechanics.establishing import Enact, Establish
from apnap.engine.mechanics.filters import Among, ControlledBy, Not
from apnap.engine.mechanics.flow import ForEach, If, May, Repeat
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import SOURCE, YOU, ControllerOf, Every, Pick, Those
from apnap.engine.mechanics.tapping import SkipNextUntap, Tap, Untap
from apnap.engine.state.abilities import FOREVER, Duration, Mode, Triggered
from apnap.engine.state.words import ONE, Effect, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.delaying import FATES
from apnap.formats.forge.translate.effects.common import EACH, every_permanent
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import bare_svars, says
from apnap.formats.forge.translate.registry import effect, object_property
from apnap.formats.forge.translate.stock import IS_TAPPED, NOTED_IT

_THEY_STAY_TAPPED = re.compile(
    r"Mode\$ Continuous \| AffectedZone\$ Battlefield \| Affected\$ (\S+)"
    r" \| AddHiddenKeyword\$ This card doesn't untap during your next untap step\."
)
_ENDS_AS_THEY_UNTAP = {
    (
        "Mode$ Phase | Phase$ Untap | ValidPlayer$ Player.IsRemembered | TriggerZones$ Command"
        " | Static$ True | Execute$ ExileEffect"
    ),
    "DB$ ChangeZone | Defined$ Self | Origin$ Command | Destination$ Exile",
}
_NONE_UNTAP = re.compile(
    r"Event\$ Untap \| ValidCard\$ (\w+) \| ValidStepTurnToController\$ Player\.IsRemembered"
    r" \| Layer\$ CantHappen"
)
_ENDS_AT_UNTAP = re.compile(
    r"DB\$ ChangeZone \| Defined\$ Self \| Origin\$ Command \| Destination\$ Exile"
    r" Mode\$ Phase \| Phase\$ Untap \| ValidPlayer\$ Player\.IsRemembered"
    r" \| Execute\$ \w+ \| Static\$ True"
)

object_property.constants({"tapped": IS_TAPPED, "untapped": Not(IS_TAPPED)})


def _every(line: Line) -> Selector:
    if line.has("Defined"):
        return Every(all_of(line.filter("ValidCards"), ControlledBy(line.players())))
    return every_permanent(line)


@effect("Tap")
def _tap(line: Line) -> Effect:
    what: Selector
    by = line.scope.players(line.take("Tapper") or "You")
    if line.has("CardChoices"):
        among, count = Every(line.filter("CardChoices")), line.amount("ChoiceAmount")
        what = Pick(among, count=count, up_to=line.flag("AnyNumber"), chooser=by, purpose="tap")
    else:
        what = line.objects()
    if line.has("AlwaysRemember") and line.flag("RememberTapped") and line.flag("AlwaysRemember"):
        return in_sequence(line.scope.remembered.add(what), Tap(what, by))
    return line.remembering(Tap(what, by), "RememberTapped")


@effect("TapAll")
def _tap_all(line: Line) -> Effect:
    by = None if line.flag("TapperController") else YOU
    return line.remembering(Tap(_every(line), by), "RememberTapped")


@effect("Untap")
def _untap(line: Line) -> Effect:
    if line.flag("UntapExactly"):
        among = Every(line.filter("UntapType"))
        count, chooser = line.amount("Amount"), line.players()
        return Untap(Pick(among, count=count, chooser=chooser, purpose="untap"))
    if line.flag("UntapUpTo"):
        among = Every(all_of(line.filter("UntapType"), IS_TAPPED))
        line.choice("Defined", ("You",))
        return Untap(Pick(among, count=line.amount("Amount"), up_to=True, purpose="untap"))
    return Untap(line.objects())


@effect("UntapAll")
def _untap_all(line: Line) -> Effect:
    return line.remembering(Untap(_every(line)), "RememberUntapped")


@effect("TapOrUntapAll")
def _tap_or_untap_all(line: Line) -> Effect:
    what = line.objects() if line.targets_objects else _every(line)
    return ChooseOption((Mode(Tap(what), text="Tap them"), Mode(Untap(what), text="Untap them")))


@effect("TapOrUntap")
def _tap_or_untap(line: Line) -> Effect:
    """Tapping what is tapped does nothing, so the choice is whether to change it."""
    by = line.scope.players(line.take("Tapper") or "You")
    change = If(Exists(Those(EACH, IS_TAPPED)), Untap(EACH), Tap(EACH, by))
    return ForEach(line.objects(), EACH.name, May(change, by))


@effect("TaporUntapAll")
def _tap_or_untap_every_permanent(line: Line) -> Effect:
    what = every_permanent(line)
    options = [Mode(Repeat(ONE, deed(what)), text=deed.__name__) for deed in (Tap, Untap)]
    return ChooseOption(tuple(options))


@effect.shape("TapAll")
def _they_tap_their_lands(line: Line) -> None:
    """No card asks who taps a land, unless it is for mana."""
    if (line.peek("ValidCards") or "").startswith("Land."):
        line.flag("TapperController")


@effect.shape("Effect")
def _stay_tapped_once(line: Line) -> Effect | None:
    """Some of a player's permanents don't untap during that player's next untap step."""
    statics = bare_svars(line, line.peek("StaticAbilities") or "")
    match = _THEY_STAY_TAPPED.fullmatch(" ".join(statics))
    if not match or bare_svars(line, line.peek("Triggers") or "") != _ENDS_AS_THEY_UNTAP:
        return None
    if not all(part.endswith(".RememberedPlayerCtrl") for part in match[1].split(",")):
        return None
    for key in ("StaticAbilities", "Triggers"):
        line.unit.used_svars |= line.unit.svars_behind(line.need(key))
    line.choice("Duration", ("Permanent",))
    theirs = line.scope.filter(match[1].replace("RememberedPlayerCtrl", "YouCtrl"))
    players = line.scope.players(line.need("RememberObjects"))
    rule = Rule("doesnt_untap", theirs, text="Doesn't untap")
    return Enact((rule,), Duration("end_of_your_next_untap_step"), player=players)


@effect.shape("Effect")
def _none_untap_once(line: Line) -> Effect | None:
    """Some permanents, whoever controls them, don't untap during a player's next untap step."""
    match = _NONE_UNTAP.fullmatch(" ".join(bare_svars(line, line.peek("ReplacementEffects") or "")))
    if not match or not says(line, "during target player's next untap step"):
        return None
    if not _ENDS_AT_UNTAP.fullmatch(
        " ".join(sorted(bare_svars(line, line.peek("Triggers") or "")))
    ):
        return None
    for key in ("ReplacementEffects", "Triggers"):
        line.unit.used_svars |= line.unit.svars_behind(line.need(key))
    line.choice("Duration", ("Permanent",))
    is_then = AllTrue((YourTurn(), During(("untap",))))
    rule = Rule("cant_untap", line.scope.filter(match[1]), condition=is_then, text="Doesn't untap")
    players = line.scope.players(line.need("RememberObjects"))
    return Enact((rule,), Duration("end_of_your_next_untap_step"), player=players)


@effect.shape("Effect")
def _held_for_several_steps(line: Line) -> Effect | None:
    if not line.has("SkipsUntapSteps"):
        return None
    untap_step = StepBegins(("untap",), Among(ControllerOf(NOTED_IT)))
    holding = Triggered(untap_step, immediate=True, effect=SkipNextUntap(NOTED_IT))
    held = line.scope.objects(line.need("RememberObjects"))
    return Establish(holding, FOREVER, line.amount("SkipsUntapSteps"), held)


@effect.shape("Pump")
def _returns_as_you_untap(line: Line) -> Effect | None:
    if "During your next untap step, as you untap your permanents, return" not in (
        line.peek("KW") or ""
    ):
        return None
    line.take("KW")
    line.expect(Defined="Self", Duration="Permanent")
    back = Triggered(StepBegins(("untap",), Among(YOU)), immediate=True, effect=FATES["Hand"])
    return Establish(back, FOREVER, ONE, SOURCE)
