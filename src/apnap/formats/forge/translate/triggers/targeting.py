"""Triggers on things becoming targets."""

import re

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import Among, InZone
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, FromEvent
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Filter, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, name_entity
from apnap.formats.forge.translate.triggers.stack import IS_SPELL

_CONTROLLERS = {"": ANYTHING, "YouCtrl": Among(YOU), "OppCtrl": Among(OPPONENTS)}


@trigger("BecomesTarget", "BecomesTargetOnce")
def _becomes_target(line: Line) -> Watch:
    scope = line.scope
    valid = line.peek("ValidTarget") or ""
    name_entity(scope, "TriggeredTarget", FromEvent("card"), valid)
    scope.objects_named["TriggeredSourceSA"] = FromEvent("other")
    for name in ("TriggeredSourceController", "TriggeredSourceSAController"):
        scope.players_named[name] = FromEvent("player")
    target = line.entity_filter("ValidTarget")
    if "Zone" not in valid and "Spell" not in valid:  # CR 109.2
        target = all_of(target, InZone(("battlefield", "players")))
    source, player = _targeter(line)
    pattern: Pattern = On(("target",), target, source, player)
    if line.name == "BecomesTargetOnce":
        return Watch(pattern, "other")
    if source is ANYTHING and (line.flag("FirstTime") or line.flag("Valiant")):
        times = TimesThisTurn(On(("target",), Among(FromEvent("card")), player=player))
        pattern = While(pattern, Compare(times, "=", ONE))
    return Watch(pattern)


def _targeter(line: Line) -> tuple[Filter, Filter]:
    """Filters of the spell or ability, and of its controller."""
    text = line.take("ValidSource") or "SpellAbility"
    base, _, properties = text.partition(".")
    if base == "SpellAbility" and properties in _CONTROLLERS:
        return ANYTHING, _CONTROLLERS[properties]
    if re.search("Abilit|Activated|Triggered", text):
        return play_filter(line.scope, text), ANYTHING
    return all_of(IS_SPELL, line.scope.filter(text)), ANYTHING


@trigger("CommitCrime")
def _crime(line: Line) -> Watch:
    """CR 700.13."""
    targeting = On(("target",), player=line.player_filter("ValidPlayer"))
    return Watch(While(targeting, Compare(EventAmount(), ">", ZERO)), "other")
