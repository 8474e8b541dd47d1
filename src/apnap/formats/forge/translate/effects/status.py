"""Effects that tap, untap and attach."""

from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import Among, ControlledBy, HasStatus, Not
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.selectors import YOU, Every, HostOf, Noted, Pick, Those
from apnap.engine.mechanics.tapping import Attach, Tap, Untap
from apnap.engine.state.abilities import Mode
from apnap.engine.state.words import Effect, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import ANY_NUMBER, EACH, every_permanent, optional
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect

_TAPPED = HasStatus(("tapped",))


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
        among = Every(all_of(line.filter("UntapType"), _TAPPED))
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
    change = If(Exists(Those(EACH, _TAPPED)), Untap(EACH), Tap(EACH, by))
    return ForEach(line.objects(), EACH.name, May(change, by))


@effect("Attach")
def _attach(line: Line) -> Effect:
    what: Selector
    if line.has("AnyNumberOf"):
        some = Pick(
            Every(line.filter("AnyNumberOf")), count=ANY_NUMBER, up_to=True, purpose="attach"
        )
        host = line.entities()
        host = Pick(host) if isinstance(host, Every) else host
        return Naming(host, "host", If(Exists(Noted("host")), Attach(Noted("host"), some)))
    if line.has("PlayerChoices"):
        players = Every(line.player_filter("PlayerChoices"), ("players",))
        return line.remembering(Attach(players, line.objects("Object")), "RememberAttached")
    if line.has("Choices") and line.has("Object") and line.has("Chooser"):
        chooser = line.scope.players(line.need("Chooser"))
        attaching = Attach(Every(line.filter("Choices")), line.objects("Object"), chooser)
        return May(attaching, chooser) if line.flag("Optional") else attaching
    if line.has("Choices") and line.has("Object"):
        zone = (line.choice("ChoiceZone", ("Graveyard",)) or "Battlefield").lower()
        to, what = Every(line.filter("Choices"), (zone,)), line.scope.objects(line.need("Object"))
        if line.flag("Move"):  # "another"
            to = Every(all_of(to.filter, Not(Among(HostOf(what)))))
        return optional(line, line.remembering(Attach(to, what), "RememberAttached"))
    if line.has("Choices"):
        among = line.scope.objects("Valid " + line.need("Choices"))
        what = Pick(among, purpose="attach")
    else:
        what = line.scope.objects(line.take("Object") or "Self")
    return optional(line, line.remembering(Attach(line.entities(), what), "RememberAttached"))
