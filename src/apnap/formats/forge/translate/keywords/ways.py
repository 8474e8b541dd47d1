"""Keywords that cast a card for another cost, or as another kind of spell."""

from dataclasses import fields, replace
from typing import Any

from apnap.engine.mechanics.changes import ChangeTypes, Gain, SetSize
from apnap.engine.mechanics.conditions import AllTrue, During, Exists, YourTurn
from apnap.engine.mechanics.cost_parts import PAID, PayWith
from apnap.engine.mechanics.counter_effects import PutCounters, RemoveCounters
from apnap.engine.mechanics.easing_costs import PayToReduce
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE, IS_PLAYER, Among, HasStatus, IsType
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On, StepBegins
from apnap.engine.mechanics.plays import NotedInCasting
from apnap.engine.mechanics.rare.combat_effects import ArriveAttacking
from apnap.engine.mechanics.relations import FoeOf, Shares
from apnap.engine.mechanics.rewrites import EnterTapped, Modify
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Noted, Targeted, Those
from apnap.engine.state.abilities import (
    FOREVER,
    Ability,
    CastOption,
    Cost,
    Enchant,
    Mode,
    Spell,
    Target,
    Triggered,
)
from apnap.engine.state.permissions import MayPlay, Splice
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.words import ONE, ZERO, Condition, CostPart, Filter, Number, Word
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.keywords.common import Meaning, enters_with, keyword_cost
from apnap.formats.forge.translate.keywords.parts import (
    BATTLEFIELD,
    ENTERS,
    GRAVEYARD,
    HASTE,
    PLUS_ONE,
    counters,
    is_some,
    named,
    plain,
    priced,
)
from apnap.formats.forge.translate.playing import playable
from apnap.formats.forge.translate.references.casting import was_paid
from apnap.formats.forge.translate.registry import Missing, keyword
from apnap.formats.forge.translate.scope import Scope

_HAND = ("hand",)
_AFFECTED = "overloaded"
_DISCARDED = Among(InvolvedThisTurn(On(("discard",), player=Among(YOU))))


def _with(cost: Cost, part: CostPart) -> Cost:
    return replace(cost, parts=(*cost.parts, part))


@priced("Sneak")
def _sneak(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.190."""
    swap = PayWith("return", scope.filter("Creature.unblocked"))
    in_time = AllTrue((YourTurn(), During(("declare_blockers",))))
    option = CastOption("sneak", _with(cost, swap), True, zones=_HAND, condition=in_time)
    if scope.unit.is_instant_or_sorcery and not scope.is_granted:
        return [option]
    tapped = Modify(EnterTapped(), any_order=True)
    attacking = ArriveAttacking(FoeOf(NotedInCasting(PAID + "return")))
    return [
        option,
        Replacement(Moves(destinations=BATTLEFIELD), tapped, True, condition=was_paid("sneak")),
        Triggered(ENTERS, immediate=True, effect=attacking, condition=was_paid("sneak")),
    ]


@keyword(r"Web-slinging:([^:]+)(?::Spell\.[^:]+)?")
def _web_slinging(scope: Scope, text: str) -> Meaning:
    """CR 702.188. A last field repeats which spells are granted it."""
    swap = PayWith("return", all_of(IS_CREATURE, HasStatus(("tapped",))))
    option = CastOption("web-slinging", _with(keyword_cost(scope, text), swap), zones=_HAND)
    return named(scope, "Web-slinging", [option])


@priced("Mayhem")
def _mayhem(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.187b."""
    return [
        CastOption("mayhem", cost, zones=GRAVEYARD, condition=Exists(Those(SOURCE, _DISCARDED)))
    ]


@plain("Mayhem")
def _mayhem_of_a_land(scope: Scope) -> Meaning:
    """CR 702.187c."""
    return [MayPlay(all_of(ITSELF, _DISCARDED), Among(YOU), zones=GRAVEYARD)]


@keyword(r"Harmonize(?::([^:]+))?")
def _harmonize(scope: Scope, text: str | None) -> Meaning:
    """CR 702.180."""
    helper = PayToReduce("harmonize", "tap", IS_CREATURE, by="power", optional=True)
    cost = None if text is None else keyword_cost(scope, text)
    option = CastOption("harmonize", cost, False, True, Cost(parts=(helper,)), zones=GRAVEYARD)
    return named(scope, "Harmonize", [option])


@keyword(r"Emerge:([^:]+)(?::(\w+))?")
def _emerge(scope: Scope, text: str, valid: str | None) -> Meaning:
    """CR 702.119."""
    victim = PayToReduce("emerge", "sacrifice", scope.filter(valid or "Creature"), by="mana_value")
    option = CastOption("emerge", _with(keyword_cost(scope, text), victim), zones=_HAND)
    return named(scope, "Emerge", [option])


def _has_hit_a_player(source: Filter) -> Condition:
    return is_some(TimesThisTurn(DamageEvent(all_of(source, YOURS), IS_PLAYER, combat=True)))


@priced("Prowl")
def _prowl(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.76."""
    has_hit = _has_hit_a_player(Shares("creature_type"))
    return [CastOption("prowl", cost, zones=_HAND, condition=has_hit)]


@priced("Freerunning")
def _freerunning(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.173."""
    has_hit = _has_hit_a_player(scope.filter("Creature.Assassin,Creature.IsCommander"))
    return [CastOption("freerunning", cost, zones=_HAND, condition=has_hit)]


@keyword(r"Impending:([0-9]):([^:]+)")
def _impending(scope: Scope, count: str, text: str) -> Meaning:
    """CR 702.176."""
    is_waiting = AllTrue((was_paid("impending"), is_some(counters("time"))))
    tick = RemoveCounters("time", ONE)
    parts: list[Ability] = [
        CastOption("impending", keyword_cost(scope, text), zones=_HAND),
        enters_with("time", Number(int(count)), was_paid("impending")),
        Continuous(SOURCE, (ChangeTypes(loses=("creature",)),), condition=is_waiting),
        Triggered(StepBegins(("end",), Among(YOU)), effect=tick, condition=is_waiting),
    ]
    return named(scope, "Impending", parts)


@priced("Bestow")
def _bestow(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.103."""
    host = Target(IS_CREATURE)
    aura = ChangeTypes(subtypes=("Aura",), loses=("creature",))
    changes = (aura, Gain(abilities=(Enchant(host),)))
    return [
        CastOption("bestow", cost, spell=Spell(targets=(host,)), zones=_HAND),
        Continuous(SOURCE, changes, zones=("stack", "battlefield"), condition=was_paid("bestow")),
    ]


def _printed_spell(scope: Scope) -> Spell:
    """What the card does, for a keyword that builds on that."""
    texts = [text for key, text in scope.unit.face.lines if key == "A" and text.startswith("SP$")]
    if scope.is_granted or len(texts) != 1:
        raise Missing("keyword that changes a spell's text")
    abilities = playable(Scope(scope.unit), texts[0])
    spell = abilities[-1]
    if not isinstance(spell, Spell) or spell.modal is not None:
        raise Missing("keyword that changes a modal spell's text")
    return spell


def _untargeted(value: Any) -> Any:
    """A word with the objects that an overloaded spell affects in the place of its target."""
    if isinstance(value, Targeted):
        return Noted(_AFFECTED)
    if isinstance(value, tuple):
        items = tuple(map(_untargeted, value))
        return value if all(new is old for new, old in zip(items, value, strict=True)) else items
    if not isinstance(value, Word) or bool(getattr(value, "targets", None)):
        return value
    word: Any = value
    held = {each.name: getattr(word, each.name) for each in fields(word)}
    changed = {name: new for name, old in held.items() if (new := _untargeted(old)) is not old}
    return replace(word, **changed) if changed else value


@priced("Overload")
def _overload(scope: Scope, cost: Cost) -> Meaning | None:
    """CR 702.96."""
    spell = _printed_spell(scope)
    script = str(scope.unit.face.lines) + str(scope.unit.face.svars)
    if len(spell.targets) != 1 or "Targeted$" in script or "TargetedController" in script:
        return None  # its text would have to be read for each object in turn
    everything = Every(spell.targets[0].filter, spell.targets[0].zones)
    effect = Naming(everything, _AFFECTED, _untargeted(spell.effect))
    return [
        CastOption("overload", cost, spell=replace(spell, effect=effect, targets=()), zones=_HAND)
    ]


@keyword(r"Awaken:([0-9]):([^:]+)")
def _awaken(scope: Scope, count: str, text: str) -> Meaning:
    """CR 702.113."""
    spell = _printed_spell(scope)
    land = Targeted(len(spell.targets))
    body = (ChangeTypes(("creature",), ("Elemental",)), SetSize(ZERO, ZERO), HASTE)
    effect = in_sequence(
        spell.effect, PutCounters(PLUS_ONE, Number(int(count)), land), Apply(land, body, FOREVER)
    )
    targets = (*spell.targets, Target(all_of(IsType(("land",)), YOURS)))
    awakened = replace(spell, effect=effect, targets=targets)
    option = CastOption("awaken", keyword_cost(scope, text), spell=awakened, zones=_HAND)
    return named(scope, "Awaken", [option])


@keyword(r"Splice:([\w,]+):([^:]+)")
def _splice(scope: Scope, valid: str, text: str) -> Meaning | None:
    """CR 702.47."""
    spell = _printed_spell(scope)
    adds = Mode(spell.effect, spell.targets, spell.text)
    ability = Splice(scope.filter(valid), keyword_cost(scope, text), adds, zones=_HAND)
    return named(scope, "Splice", [ability])
