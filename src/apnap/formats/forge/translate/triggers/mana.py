"""Triggers on mana being made and spent."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.conditions import AllTrue, Compare
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.rare.mana_changes import Produces
from apnap.engine.mechanics.selectors import YOU, FromEvent
from apnap.engine.mechanics.variety import ManaSpent
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch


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


@trigger.shape("TapsForMana")
def _taps_for_chosen_color(line: Line) -> Watch | None:
    if line.peek("Produced") != "ChosenColor":
        return None
    line.take("Produced")
    watch = trigger.translate(line)
    return replace(watch, pattern=Produces(watch.pattern, chosen=True))


@trigger("ManaAdded")
def _mana_added(line: Line) -> Watch:
    """Either is a mana ability (CR 605.1b). The first kind of event is the usual one."""
    source, player = line.filter("ValidSource"), line.player_filter("Player")
    kinds = {
        "SpellAbility.ManaAbility": ("tap_for_mana", ""),
        "SpellAbility.!ManaAbility": ("action", "add mana"),
    }
    kind, label = kinds[line.choice("ValidSA", kinds) or line.need("ValidSA")]
    is_chosen = line.choice("Produced", ("ChosenColor",)) is not None
    adding = On((kind,), source, player=player, label=label)
    return Watch(Produces(adding, chosen=is_chosen), is_placed=True, is_immediate=True)


@trigger("ManaExpend")
def _expend(line: Line) -> Watch:
    """CR 700.14."""
    line.choice("Player", ("You",))
    casting, amount = On(("cast",), player=Among(YOU)), line.amount("Amount")
    so_far = Measured(ManaSpent(), InvolvedThisTurn(casting))
    before = Arithmetic(so_far, "-", Measured(ManaSpent(), FromEvent("card")))
    return Watch(
        While(casting, AllTrue((Compare(before, "<", amount), Compare(so_far, ">=", amount))))
    )
