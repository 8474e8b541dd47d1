"""Triggers on spells being cast and on things becoming targets."""

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.filters import Among, HasStatus, InZone, Not
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.patterns import AimedAt, Either, On, While
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, FromEvent
from apnap.engine.state.words import ANYTHING, ONE, Amount, Filter, Pattern
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, is_about_itself, name_entity

IS_SPELL = Not(HasStatus(("ability",)))
_CONTROLLERS = {"": ANYTHING, "YouCtrl": Among(YOU), "OppCtrl": Among(OPPONENTS)}


@trigger("SpellCast", "SpellCastOrCopy")
def _spell_cast(line: Line) -> Watch:
    scope = line.scope
    is_own = is_about_itself(line.peek("ValidCard"))
    for name in ("TriggeredCard", "TriggeredSpellAbility", "TriggeredStackInstance"):
        scope.objects_named[name] = FromEvent("card")
    for name in ("TriggeredActivator", "TriggeredPlayer"):
        scope.players_named[name] = FromEvent("player")
    scope.is_about_spell = True
    kind, caster = line.filter("ValidCard"), line.player_filter("ValidActivatingPlayer")
    spell = kind
    if line.has("TargetsValid"):
        spell = all_of(kind, AimedAt(line.entity_filter("TargetsValid")))
    pattern: Pattern = On(("cast",), spell, player=caster)

    if line.name == "SpellCastOrCopy":
        copying = On(("action",), all_of(IS_SPELL, spell), player=caster, label="copy")
        pattern = Either(pattern, copying)
    elif line.has("ActivatorThisTurnCast"):
        nth: Amount = EventAmount()
        if kind is not ANYTHING:
            nth = TimesThisTurn(On(("cast",), kind, player=Among(FromEvent("player"))))
        is_nth = Compare(nth, *comparison(scope, line.need("ActivatorThisTurnCast")))
        pattern = While(pattern, is_nth)
    return Watch(pattern, zones=("stack",), is_placed=True) if is_own else Watch(pattern)


@trigger("AbilityCast")
def _ability_activated(line: Line) -> Watch:
    """Mana abilities make no such event."""
    names = {
        "Activated.!ManaAbility": "",
        "SpellAbility.!ManaAbility": "",
        "Activated.Equip": "equip",
    }
    name = names[line.choice("ValidSA", names) or line.refuse("ValidSA")]
    line.scope.objects_named["TriggeredSpellAbility"] = FromEvent("other")
    line.scope.players_named["TriggeredActivator"] = FromEvent("player")
    source = line.peek("ValidCard") or "Card"
    # A type means a permanent (CR 109.2), and the cost may have moved the source by now.
    if "Zone" in source or not source.startswith("Card"):
        line.refuse("ValidCard", "in a zone")
    player = line.player_filter("ValidActivatingPlayer")
    return Watch(On(("activate",), line.filter("ValidCard"), player=player, label=name))


@trigger("BecomesTarget")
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
    if "Abilit" in text:
        line.refuse("ValidSource", text)
    return all_of(IS_SPELL, line.scope.filter(text)), ANYTHING
