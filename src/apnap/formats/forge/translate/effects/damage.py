"""Effects that deal damage."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, EventAmount, Measured, NotedNumber
from apnap.engine.mechanics.damage import DamageAtOnce, DealDamage, DealDividedDamage, Fight
from apnap.engine.mechanics.establishing import Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.flow import ForEach, May
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import POWER, TOUGHNESS
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import DamageEvent, Either, Moves, On
from apnap.engine.mechanics.rare.sequels import DealWithOverflow, HasDealtDamage
from apnap.engine.mechanics.rewrites import GoInstead, Modify
from apnap.engine.mechanics.selectors import SOURCE, AsTheyAre, Every, FromEvent, Targeted, Together
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, NOTHING, Amount, Effect, Filter, Pattern, Selector
from apnap.formats.forge.translate.compose import in_sequence, together
from apnap.formats.forge.translate.effects.common import AFFECTED, EACH, every_permanent, optional
from apnap.formats.forge.translate.effects.variables import define_variable
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import count, effect, object_property, trigger
from apnap.formats.forge.translate.scope import Scope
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
    if re.search("DamageMap", f"{line.unit.face.lines} {line.unit.face.svars}"):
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
    {
        "wasDealtExcessDamageThisTurn": Among(InvolvedThisTurn(_excess(ANYTHING, None))),
        "dealtDamagetoAny": HasDealtDamage(),
    }
)


@count(r"Count\$NumDamageThisTurn (\S+) (\S+)")
def _sources_of_damage(scope: Scope, source: str, recipient: str) -> Amount:
    return Count(
        InvolvedThisTurn(DamageEvent(scope.filter(source), scope.entity_filter(recipient)))
    )


def exiling_the_dying(line: Line, dealing: Effect) -> Effect:
    if not line.has("ReplaceDyingDefined"):
        return dealing
    doomed = AsTheyAre(line.scope.objects(line.need("ReplaceDyingDefined")))
    dying = Moves(Among(AFFECTED), ("battlefield",), ("graveyard",))
    exiling = Establish(Replacement(dying, Modify(GoInstead("exile"))))
    return in_sequence(dealing, Naming(doomed, AFFECTED.name, exiling))


@effect("DealDamage")
def _deal_damage(line: Line) -> Effect:
    source = _source(line)
    if line.slot is not None and line.scope.targets[line.slot].divide is not None:
        if repr(line.amount("NumDmg")) != repr(line.scope.targets[line.slot].divide):
            line.refuse("NumDmg", "other than what is divided")
        return _finished(line, DealDividedDamage(line.slot, source))
    amount, to = line.amount("NumDmg"), line.entities()
    if line.has("ExcessDamage") and source is SOURCE:
        return DealWithOverflow(amount, to, line.scope.players(line.need("ExcessDamage")))
    if line.choice("DivideEvenly", ("RoundedDown",)):
        amount = Arithmetic(amount, "/down", Count(to))
    dealing = _finished(line, DealDamage(amount, to, source, not line.flag("NoPrevention")))
    decider = line.take("OptionalDecider")
    return dealing if decider is None else May(dealing, line.scope.players(decider))


@effect("DamageAll")
def _damage_all(line: Line) -> Effect:
    groups = [every_permanent(line)] if line.has("ValidCards") else []
    if line.has("ValidPlayers") or not groups:
        groups.append(line.scope.players(line.need("ValidPlayers")))
    return _finished(line, DealDamage(line.amount("NumDmg"), together(*groups), _source(line)))


@effect("DamageResolve")
def _damage_resolve(line: Line) -> Effect:
    """Marks where the damage that `DamageMap` began to gather is dealt."""
    return DamageAtOnce(NOTHING)


@effect("EachDamage")
def _each_damage(line: Line) -> Effect:
    sources = (
        line.objects("DefinedDamagers")
        if line.has("DefinedDamagers")
        else Every(line.filter("ValidCards"))
    )
    text = line.need("NumDmg")
    measures = {"Count$CardPower": POWER, "Count$CardToughness": TOUGHNESS}
    if text not in measures and not text.isdigit():
        line.refuse("NumDmg")
    amount = Measured(measures[text], EACH) if text in measures else line.scope.amount(text)
    to = EACH if line.flag("EachToItself") else line.entities()
    return DamageAtOnce(ForEach(sources, EACH.name, DealDamage(amount, to, EACH)))


@effect("Fight")
def _fight(line: Line) -> Effect:
    if line.slot is None:
        both = line.objects()
        if not isinstance(both, Together) or len(both.groups) != 2:
            line.refuse("Defined", "both fighters")
        fight = Fight(*both.groups)
    elif line.has("Defined"):
        fight = Fight(line.objects(), Targeted(line.slot))
    else:
        fight = Fight(Targeted(line.slot))
    return optional(line, _finished(line, fight))
