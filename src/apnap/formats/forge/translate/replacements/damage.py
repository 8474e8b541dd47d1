"""Preventing, changing and redirecting damage."""

import re

from apnap.engine.mechanics.amounts import EventAmount, NotedNumber
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.mechanics.establishing import EndThisEffect
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import DamageEvent, While
from apnap.engine.mechanics.plays import AimedAt
from apnap.engine.mechanics.rare.damage import Heal
from apnap.engine.mechanics.rare.occasions import WhileResolving
from apnap.engine.mechanics.rare.sequels import AfterDamage, AlsoRewrite, OnceDealt
from apnap.engine.mechanics.rare.shields import PreventOnce
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.rewrites import Instead, Modify, Prevent
from apnap.engine.mechanics.selectors import FromEvent, Those
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect, Filter, Pattern, Rewrite
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, replacement
from apnap.formats.forge.translate.replacements.common import (
    altered_event,
    effects_behind,
    replacing_effect,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import name_entity
from apnap.formats.forge.translate.triggers.damage import damage_event

_ALTERED_AND_RETURNED = {"ReplaceEffect", "DealDamage", "ChangeZone"}
_PER_POINT = {"PutCounter", "RemoveCounter", "GainLife", "Draw", "Mill", "Token"}


@replacement("DamageDone")
def _damage(line: Line) -> list[Ability]:
    scope = line.scope
    name_entity(scope, "ReplacedTarget", FromEvent("other"), line.peek("ValidTarget"))
    scope.objects_named["ReplacedSource"] = FromEvent("card")
    scope.amounts_named["ReplaceCount$DamageAmount"] = EventAmount()
    is_one_blow = line.peek("ValidTarget") == "You" and all(
        "ChosenCard" in part for part in (line.peek("ValidSource") or "").split(",")
    )
    if _is_for_one_of_several_sources(line):
        if _only_prevents_once(line):
            return placed(line, [Replacement(damage_event(line, "IsCombat"), PreventOnce())])
        raise Missing("shield against the next of several sources that may deal damage at once")
    pattern = _in_circumstances(line, damage_event(line, "IsCombat"))
    instead = Prevent() if line.flag("Prevent") else _rewrite(line, is_one_blow)
    is_optional = line.flag("Optional")
    if is_optional:
        line.choice("OptionalDecider", ("You",))
    if not line.has("DamageAmount"):
        return placed(line, [Replacement(pattern, instead, optional=is_optional)])
    enough = Compare(EventAmount(), *comparison(scope, line.need("DamageAmount")))
    return placed(line, [Replacement(While(pattern, enough), instead, optional=is_optional)])


def _in_circumstances(line: Line, damage: DamageEvent) -> Pattern:
    if line.choice("RelativeToSource", ("Creature.SharesColorWith",)):
        akin = all_of(Shares("color", FromEvent("card")), Not(Among(FromEvent("card"))))
        return While(damage, Exists(Those(FromEvent("other"), akin)))
    causes = ("Spell.IsTargeting Self", "SpellAbility.IsTargeting Remembered")
    if (text := line.choice("ValidCause", causes)) is None:
        return damage
    aimed: Filter = AimedAt(Among(line.scope.objects(text.partition(" ")[2])))
    is_spell = text.startswith("Spell.")
    if is_spell and line.flag("CauseIsSource"):
        aimed = all_of(aimed, Among(FromEvent("card")))
    return While(
        damage, WhileResolving(("spell",), aimed) if is_spell else WhileResolving(filter=aimed)
    )


def _only_prevents_once(line: Line) -> bool:
    if line.peek("ValidTarget") != "You" or not line.flag("PreventionEffect"):
        return False
    return isinstance(replacing_effect(line.scope, line.need("ReplaceWith")), EndThisEffect)


def _is_for_one_of_several_sources(line: Line) -> bool:
    """CR 615.8. Only one spell resolves at a time."""
    texts = line.unit.texts_behind(line.peek("ReplaceWith") or "")
    is_one_source = re.search(
        "Chosen(Card|Source)|Remembered|Self|EffectSource|Imprinted|^(Spell.Instant,Spell.Sorcery)?$",
        line.peek("ValidSource") or "",
    )
    is_ended = any("Origin$ Command" in text for text in texts)
    return is_ended and not is_one_source


def _rewrite(line: Line, is_one_blow: bool) -> Rewrite:
    scope = line.scope
    name = line.need("ReplaceWith")
    kinds = effects_behind(scope, name)
    is_prevention = line.flag("PreventionEffect")
    if kinds == {"ReplaceDamage", "ChangeZone"} and is_one_blow and is_prevention:
        with line.unit.svar(name) as text:
            part = Line(scope, text)
            if part.name != "ReplaceDamage" or "ReplaceCount" not in scope.unit.face.svars.get(
                part.peek("Amount") or "", ""
            ):
                part.refuse("Amount", "that counts down")
            amount, then = part.amount("Amount"), replacing_effect(scope, part.need("SubAbility"))
            part.finish()
        return Prevent(amount, then)
    if kinds == {"ReplaceDamage", "RemoveCounter"} and is_prevention and line.flag("AlwaysReplace"):
        return _prevented_by_counters(scope, name)
    if kinds == {"ReplaceDamage"}:
        with line.unit.svar(name) as text:
            part = Line(scope, text)
            if line.unit.face.svars.get(part.peek("Amount") or "", "").startswith("Number$"):
                part.refuse("Amount", "that counts down")
            amount = part.amount("Amount")
            part.finish()
        return Prevent(amount)
    is_altered = (
        kinds - {"ChangeZone", "RollDice"} == {"ReplaceEffect"} or kinds == _ALTERED_AND_RETURNED
    )
    if is_altered and not is_prevention:
        recipient = line.take("DamageTarget")  # it must repeat where the damage is redirected to
        if recipient and not any(
            recipient in line.unit.face.svars[each] for each in line.unit.svars_behind(name)
        ):
            line.refuse("DamageTarget")
        scope.effects_named["ReplaceEffect"] = altered_event
        effect = replacing_effect(scope, name)
        if "ChangeZone" not in kinds:
            return Modify(effect)
        *steps, last = effect.effects if isinstance(effect, Sequence) else (effect,)
        if not isinstance(last, EndThisEffect):
            line.refuse("ReplaceWith")
        later = [each for each in steps if isinstance(each, DealDamage)]
        steps = [each for each in steps if each not in later]
        # It lasts for all that is dealt at once.
        return Modify(in_sequence(*steps, OnceDealt(in_sequence(*later, last))))

    texts = " ".join(line.unit.texts_behind(name))
    is_per_point = (
        len(kinds) == 1 and kinds <= _PER_POINT and re.search(r"DamageAmount( |$)", texts)
    )
    effect = replacing_effect(scope, name)
    if kinds == {"HealDamage"} and line.choice("ReplacementResult", ("Updated",)):
        return Modify(effect)
    if (is_one_blow or is_per_point) and not line.has("AlwaysReplace", "ExecuteMode"):
        return Prevent(then=effect) if is_prevention else Instead(effect)
    outcome = "replaced"
    if is_prevention:
        outcome = "prevented_or_not" if line.flag("AlwaysReplace") else "prevented"
        if outcome == "prevented_or_not" and says(line, "prevented this way"):
            outcome = "prevented"
    return AfterDamage(effect, outcome, _grouping(line, texts))


def _prevented_by_counters(scope: Scope, name: str) -> Rewrite:
    """The counters go even if the damage cannot be prevented (CR 615.12)."""
    with scope.unit.svar(name) as text:
        part = Line(scope, text)
        amount, removing = part.amount("Amount"), replacing_effect(scope, part.need("SubAbility"))
        part.finish()
    covered = NotedNumber("covered")
    preventing = AlsoRewrite(Prevent(covered))
    return Modify(in_sequence(NoteNumber(amount, covered.name), removing, preventing))


def _grouping(line: Line, texts: str) -> str:
    """Whether damage that is dealt at once is replaced as a whole, or by source or recipient."""
    mode = line.choice("ExecuteMode", ("PerSource", "PerTarget"))
    by_source = mode == "PerSource" or "ReplacedSource" in texts
    by_recipient = mode == "PerTarget" or "ReplacedTarget" in texts
    if by_source and by_recipient:
        raise Missing("effect in place of damage that names both its source and its recipient")
    return "card" if by_source else "other" if by_recipient else "batch"


@registry.effect("HealDamage")
def _heal(line: Line) -> Effect:
    return Heal(line.objects())
