"""Effects that deal damage."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, EventAmount, Measured, NotedNumber
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.damage import DamageAtOnce, DealDamage, DealDividedDamage, Fight
from apnap.engine.mechanics.establishing import Establish
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import POWER, TOUGHNESS
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import DamageEvent, Either, Moves, On
from apnap.engine.mechanics.rare.damage import DealSharedDamage, DealWithOverflow
from apnap.engine.mechanics.rewrites import GoInstead, Modify
from apnap.engine.mechanics.selectors import (
    AsTheyAre,
    ControllerOf,
    Every,
    FromEvent,
    HostOf,
    Noted,
    Pick,
    Targeted,
    Those,
    Together,
)
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Filter, Pattern, Selector
from apnap.formats.forge.translate.compose import equal, in_sequence, only_if, together
from apnap.formats.forge.translate.effects.common import AFFECTED, EACH, every_permanent, optional
from apnap.formats.forge.translate.effects.variables import define_variable
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import condition, effect, object_property, trigger
from apnap.formats.forge.translate.triggering import Watch

_EXCESS = "excess damage"
_EXCESSES = (_EXCESS, "excess combat damage")


def _source(line: Line) -> Selector:
    return line.scope.objects(line.take("DamageSource") or "Self")


def _finished(line: Line, dealing: Effect) -> Effect:
    return exiling_the_dying(
        line, _noting_excess(line, line.remembering(dealing, "RememberDamaged"))
    )


def _noting_excess(line: Line, dealing: Effect) -> Effect:
    """CR 120.10."""
    name = line.take("ExcessSVar")
    if name is None:
        return dealing
    if re.search("DamageMap", line.unit.script):
        line.refuse("ExcessSVar", "of damage that is yet to be dealt")
    so_far = TimesThisTurn(On(("action",), line.filter("ExcessSVarCondition"), label=_EXCESS), True)
    excess = NotedNumber(_EXCESS)
    define_variable(line, name, excess)
    since = NoteNumber(Arithmetic(so_far, "-", excess), _EXCESS)
    return in_sequence(NoteNumber(so_far, _EXCESS), dealing, since)


def _excess(wanted: Filter, combat: str | None) -> Pattern:
    outside, within = (On(("action",), wanted, label=each) for each in _EXCESSES)
    return Either(outside, within) if combat is None else within if combat == "True" else outside


@trigger("ExcessDamage", "ExcessDamageAll")
def _dealt_excess(line: Line) -> Watch:
    line.scope.objects_named["TriggeredTarget"] = FromEvent("card")
    line.scope.amounts_named["TriggerCount$DamageAmount"] = EventAmount()
    pattern = _excess(line.filter("ValidTarget"), line.choice("CombatDamage", ("True", "False")))
    return Watch(pattern, "event" if line.name == "ExcessDamage" else "batch")


object_property.constants(
    {"wasDealtExcessDamageThisTurn": Among(InvolvedThisTurn(_excess(ANYTHING, None)))}
)


def exiling_the_dying(line: Line, dealing: Effect) -> Effect:
    if not line.has("ReplaceDyingDefined"):
        return dealing
    doomed = AsTheyAre(line.scope.objects(line.need("ReplaceDyingDefined")))
    dying = Moves(Among(AFFECTED), ("battlefield",), ("graveyard",))
    exiling = Establish(Replacement(dying, Modify(GoInstead("exile"))))
    name = line.take("ReplaceDyingCondition")
    holds = None if name is None else condition.translate(line.scope, name)
    return in_sequence(dealing, only_if(holds, Naming(doomed, AFFECTED.name, exiling)))


@effect("DealDamage")
def _deal_damage(line: Line) -> Effect:
    source = _source(line)
    if line.slot is not None and line.scope.targets[line.slot].divide is not None:
        if not equal(line.amount("NumDmg"), line.scope.targets[line.slot].divide):
            line.refuse("NumDmg", "other than what is divided")
        return _finished(line, DealDividedDamage(line.slot, source))
    amount = line.amount("NumDmg")
    if line.flag("RelativeTarget"):
        relative = {"CardController": ControllerOf(EACH), "Enchanted": HostOf(EACH)}
        to = relative[line.choice("Defined", relative) or line.refuse("Defined")]
        return DamageAtOnce(ForEach(source, EACH.name, DealDamage(amount, to, EACH)))
    to = _recipients(line)
    if line.has("DividedBy"):
        return DealSharedDamage(amount, to, source, line.scope.players(line.need("DividedBy")))
    if line.has("ExcessDamage"):
        overflow = line.scope.players(line.need("ExcessDamage"))
        if line.flag("RememberRedirectedExcess"):
            line.scope.amounts_named["Count$RememberedNumber"] = NotedNumber("overflow")
        spilling = DealWithOverflow(amount, to, overflow, source)
        if not line.has("ExcessDamageCondition"):
            return spilling
        spills = Exists(Those(source, line.filter("ExcessDamageCondition")))
        return If(spills, spilling, DealDamage(amount, to, source))
    if line.choice("DivideEvenly", ("RoundedDown",)):
        amount = Arithmetic(amount, "/down", Count(to))
    is_open_to = (not line.flag(key) for key in ("NoPrevention", "NoRedirection"))
    dealing = _finished(line, _noting_total(line, DealDamage(amount, to, source, *is_open_to)))
    decider = line.take("OptionalDecider")
    return dealing if decider is None else May(dealing, line.scope.players(decider))


def _recipients(line: Line) -> Selector:
    if not (line.has("CardChoices") and line.has("PlayerChoices")):
        return line.entities()
    players = Every(line.player_filter("PlayerChoices"), ("players",))
    return Pick(together(players, Every(line.filter("CardChoices"))))


def _noting_total(line: Line, dealing: DealDamage) -> Effect:
    if not line.flag("RememberAmount"):
        return dealing
    so_far = TimesThisTurn(DamageEvent(Among(dealing.source)), True)
    dealt = line.scope.amounts_named["Count$RememberedNumber"] = NotedNumber("damage dealt")
    since = NoteNumber(Arithmetic(so_far, "-", dealt), dealt.name)
    return in_sequence(NoteNumber(so_far, dealt.name), dealing, since)


@effect("DamageAll")
def _damage_all(line: Line) -> Effect:
    groups = [every_permanent(line)] if line.has("ValidCards") else []
    if line.has("ValidPlayers") or not groups:
        groups.append(line.scope.players(line.need("ValidPlayers")))
    return _finished(line, DealDamage(line.amount("NumDmg"), together(*groups), _source(line)))


@effect("DamageResolve")
def _damage_resolve(line: Line) -> Effect:
    """Marks where the damage that `DamageMap` began to gather is dealt."""
    if not (line.unit.is_instant_or_sorcery and line.flag("RememberDamaged")):
        return DamageAtOnce(NOTHING)
    noting = line.scope.remembered.add(InvolvedThisTurn(DamageEvent(ITSELF), "other"))
    return exiling_the_dying(line, in_sequence(DamageAtOnce(NOTHING), noting))


@effect("EachDamage")
def _each_damage(line: Line) -> Effect:
    key = next((each for each in ("ToEachOther", "DefinedDamagers") if line.has(each)), None)
    sources = line.objects(key) if key else Every(line.filter("ValidCards"))
    text = line.need("NumDmg")
    if text in line.unit.face.svars:
        with line.unit.svar(text) as body:
            text = body
    measures = {"Count$CardPower": POWER, "Count$CardToughness": TOUGHNESS}
    if text not in measures and not text.isdigit():
        line.refuse("NumDmg")
    amount = Measured(measures[text], EACH) if text in measures else line.scope.amount(text)
    to: Selector = Those(sources, Not(Among(EACH)))
    if key != "ToEachOther":
        to = EACH if line.flag("EachToItself") else line.entities()
    return DamageAtOnce(ForEach(sources, EACH.name, DealDamage(amount, to, EACH)))


@effect("Fight")
def _fight(line: Line) -> Effect:
    if line.slot is None:
        both = line.objects()
        if isinstance(both, Together) and len(both.groups) == 2:
            fight = Fight(*both.groups)
        elif isinstance(both, Noted) and says(line, "those creatures fight each other"):
            fight = Fight(both)
        else:
            line.refuse("Defined", "both fighters")
    elif line.has("Defined"):
        fight = Fight(line.objects(), Targeted(line.slot))
    else:
        fight = Fight(Targeted(line.slot))
    return optional(line, _finished(line, fight))
