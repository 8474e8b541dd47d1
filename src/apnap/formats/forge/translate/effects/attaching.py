"""Effects that attach and unattach."""

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.flow import If, May
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.attaching import Unattach
from apnap.engine.mechanics.selectors import Every, HostOf, Noted, Pick
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.state.words import Effect, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.effects.common import ANY_NUMBER, optional
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect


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


@effect("Unattach")
def _unattach(line: Line) -> Effect:
    return Unattach(line.objects())
