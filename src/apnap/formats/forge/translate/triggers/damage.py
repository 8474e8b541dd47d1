"""Triggers on damage."""

from apnap.engine.mechanics.amounts import EventAmount, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import Among, InZone, WasIn
from apnap.engine.mechanics.measures import TOUGHNESS
from apnap.engine.mechanics.patterns import DamageEvent, On, While
from apnap.engine.mechanics.plays import AimedAt
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.selectors import FromEvent, Noted, OwnerOf, Those
from apnap.engine.state.context import BATCH
from apnap.engine.state.words import Filter, Pattern, Word
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import trigger
from apnap.formats.forge.translate.triggering import Watch, is_about_itself, name_entity, narrowed
from apnap.formats.forge.translate.triggers.zones import first_of_turn

_ENDS = ("Source", "Target")


def damage_source(line: Line, key: str) -> Filter:
    """Forge lists emblems apart from cards, where a filter of ours takes in both."""
    parts = (line.take(key) or "Card").split(",")
    twins = {part.replace("Card", "Emblem", 1) for part in parts if part.startswith("Card")}
    twins |= {twin.replace("Strict", "") for twin in twins}
    return line.scope.filter(",".join(part for part in parts if part not in twins))


def as_it_last_was(source: Filter) -> Filter:
    """A permanent or spell that has left deals its damage as what it was (CR 608.2h)."""

    def looking_back(word: Word) -> Word:
        if isinstance(word, InZone) and word.zones in (("battlefield",), ("stack",)):
            return WasIn(word.zones)
        return word

    return rewritten(source, looking_back)


def damage_event(line: Line, combat_key: str) -> DamageEvent:
    combat = line.choice(combat_key, ("True", "False"))
    return DamageEvent(
        as_it_last_was(damage_source(line, "ValidSource")),
        line.entity_filter("ValidTarget"),
        combat == "True",
        combat == "False",
    )


@trigger("DamageDone", "DamageDoneOnce", "DamageDealtOnce")
def _damage(line: Line) -> Watch:
    scope = line.scope
    once_per = {"DamageDoneOnce": "other", "DamageDealtOnce": "card"}.get(line.name, "event")
    scope.amounts_named["TriggerCount$DamageAmount"] = EventAmount()
    if once_per != "card":
        name_entity(scope, "TriggeredTarget", FromEvent("other"), line.peek("ValidTarget"))
    if once_per == "other":
        scope.objects_named["TriggeredSources"] = Noted(BATCH)
    else:
        scope.objects_named["TriggeredSource"] = FromEvent("card")
    is_own_blow, is_own_harm = (is_about_itself(line.peek(f"Valid{end}")) for end in _ENDS)
    pattern: Pattern = damage_event(line, "CombatDamage")
    if is_own_blow:
        line.choice("TriggerController", ("TriggeredSourceController",))
    if line.peek("DamageAmount") == "EQTargetToughness":
        scope.amounts_named["TargetToughness"] = Measured(TOUGHNESS, FromEvent("other"))
    if once_per == "card" and line.has("AtLeastOneInstance"):
        amount = comparison(scope, line.need("AtLeastOneInstance"))
        pattern = While(pattern, Compare(EventAmount(), *amount))
    if once_per == "other" and is_own_harm and line.flag("FirstTime"):
        return Watch(pattern, once_per, condition=first_of_turn(pattern), per_turn=1)
    if once_per == "event" and line.has("DamageAmount"):
        enough = Compare(EventAmount(), *comparison(scope, line.need("DamageAmount")))
        pattern = While(pattern, enough)
    elif line.has("DamageAmount"):
        once_per = "card" if says(line, r"deals \d+ or more damage,") else once_per
        enough = Compare(EventAmount(), *comparison(scope, line.need("DamageAmount")))
        return Watch(pattern, once_per, condition=enough)
    return Watch(pattern, once_per)


@trigger.shape("DamageDone")
def _damage_to_its_target(line: Line) -> Watch | None:
    if not line.choice("TargetRelativeToCause", ("Creature.targetedBy",)):
        return None
    is_aimed = all_of(
        play_filter(line.scope, line.need("ValidCause")), AimedAt(Among(FromEvent("other")))
    )
    return narrowed(line, lambda: Exists(Those(FromEvent(), is_aimed)))


@trigger.shape("DamageDone")
def _damage_to_its_owner(line: Line) -> Watch | None:
    if not line.choice("TargetRelativeToSource", ("Player.CardOwner",)):
        return None
    return narrowed(line, lambda: Exists(Those(FromEvent("other"), Among(OwnerOf(FromEvent())))))


@trigger("DamageAll")
def _damage_together(line: Line) -> Watch:
    line.scope.objects_named["TriggeredSources"] = Noted(BATCH)
    line.scope.amounts_named["TriggerCount$DamageAmount"] = EventAmount()
    return Watch(damage_event(line, "CombatDamage"), "batch")


@trigger("DamagePreventedOnce")
def _damage_prevented(line: Line) -> Watch:
    """CR 615.13."""
    line.scope.amounts_named["TriggerCount$DamageAmount"] = EventAmount()
    return Watch(On(("action",), other=line.entity_filter("ValidTarget"), label="prevent"))
