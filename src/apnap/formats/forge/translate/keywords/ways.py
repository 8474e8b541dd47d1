"""Keywords that cast a card for another cost, or as another kind of spell."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from apnap.engine.mechanics.changes import ChangeTypes, Gain, SetSize
from apnap.engine.mechanics.conditions import AllTrue, During, YourTurn
from apnap.engine.mechanics.cost_parts import PAID, PayWith
from apnap.engine.mechanics.counter_effects import PutCounters, RemoveCounters
from apnap.engine.mechanics.easing_costs import PayToReduce
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE, IS_PLAYER, Among
from apnap.engine.mechanics.keyword_abilities import YOURS, Shorthand
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.patterns import DamageEvent, Moves, StepBegins
from apnap.engine.mechanics.plays import NotedInCasting
from apnap.engine.mechanics.rare.combat_effects import ArriveAttacking
from apnap.engine.mechanics.rare.mana_due import PayOwnManaCost
from apnap.engine.mechanics.relations import FoeOf, Shares
from apnap.engine.mechanics.rewrites import EnterTapped, Modify
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Noted, Targeted
from apnap.engine.rules.counters import PLUS_ONE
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
from apnap.engine.state.permissions import Splice
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.words import ONE, ZERO, Condition, CostPart, Filter, Number, Word
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.keywords.entering import enters_with
from apnap.formats.forge.translate.keywords.parts import (
    ENTERS,
    HASTE,
    Meaning,
    counters,
    keyword_cost,
    named,
    priced,
)
from apnap.formats.forge.translate.playing import playable
from apnap.formats.forge.translate.registry import Missing, keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import (
    BATTLEFIELD,
    HAND,
    IS_LAND,
    IS_TAPPED,
    is_some,
    was_paid,
)

_AFFECTED = "overloaded"


def _with(cost: Cost, part: CostPart) -> Cost:
    return replace(cost, parts=(*cost.parts, part))


@priced("Sneak")
def _sneak(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.190."""
    swap = PayWith("return", scope.filter("Creature.unblocked"))
    in_time = AllTrue((YourTurn(), During(("declare_blockers",))))
    option = CastOption("sneak", _with(cost, swap), True, zones=HAND, condition=in_time)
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
    swap = PayWith("return", all_of(IS_CREATURE, IS_TAPPED))
    option = CastOption("web-slinging", _with(keyword_cost(scope, text), swap), zones=HAND)
    return named(scope, "Web-slinging", [option])


@keyword(r"Emerge:([^:]+)(?::(\w+))?")
def _emerge(scope: Scope, text: str, valid: str | None) -> Meaning:
    """CR 702.119."""
    victim = PayToReduce("emerge", "sacrifice", scope.filter(valid or "Creature"), by="mana_value")
    option = CastOption("emerge", _with(keyword_cost(scope, text), victim), zones=HAND)
    return named(scope, "Emerge", [option])


def _has_hit_a_player(source: Filter) -> Condition:
    return is_some(TimesThisTurn(DamageEvent(all_of(source, YOURS), IS_PLAYER, combat=True)))


@priced("Prowl")
def _prowl(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.76."""
    has_hit = _has_hit_a_player(Shares("creature_type"))
    return [CastOption("prowl", cost, zones=HAND, condition=has_hit)]


@priced("Freerunning")
def _freerunning(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.173."""
    has_hit = _has_hit_a_player(scope.filter("Creature.Assassin,Creature.IsCommander"))
    return [CastOption("freerunning", cost, zones=HAND, condition=has_hit)]


@keyword(r"Impending:([0-9]):([^:]+)")
def _impending(scope: Scope, count: str, text: str) -> Meaning:
    """CR 702.176."""
    is_waiting = AllTrue((was_paid("impending"), is_some(counters("time"))))
    tick = RemoveCounters("time", ONE)
    parts: list[Ability] = [
        CastOption("impending", keyword_cost(scope, text), zones=HAND),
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
        CastOption("bestow", cost, spell=Spell(targets=(host,)), zones=HAND),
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
    script = scope.unit.script
    if len(spell.targets) != 1 or "Targeted$" in script or "TargetedController" in script:
        return None  # its text would have to be read for each object in turn
    everything = Every(spell.targets[0].filter, spell.targets[0].zones)
    effect = Naming(everything, _AFFECTED, _untargeted(spell.effect))
    return [
        CastOption("overload", cost, spell=replace(spell, effect=effect, targets=()), zones=HAND)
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
    targets = (*spell.targets, Target(all_of(IS_LAND, YOURS)))
    awakened = replace(spell, effect=effect, targets=targets)
    option = CastOption("awaken", keyword_cost(scope, text), spell=awakened, zones=HAND)
    return named(scope, "Awaken", [option])


@keyword(r"Splice:([\w,]+):([^:]+)")
def _splice(scope: Scope, valid: str, text: str) -> Meaning | None:
    """CR 702.47."""
    spell = _printed_spell(scope)
    adds = Mode(spell.effect, spell.targets, spell.text)
    ability = Splice(scope.filter(valid), keyword_cost(scope, text), adds, zones=HAND)
    return named(scope, "Splice", [ability])


@keyword(r"(Bestow:[^:]+):GainControl")
def _bestow_with_a_hint(scope: Scope, text: str) -> Sequence[Ability | str]:
    """The last field is a hint to Forge's AI."""
    return keyword.translate(scope, text)


@keyword(r"EmergeForManaCost")
def _granted_emerge(scope: Scope) -> list[Ability] | None:
    """CR 702.119."""
    victim = PayToReduce("emerge", "sacrifice", scope.filter("Creature"), by="mana_value")
    option = CastOption("emerge", Cost(parts=(PayOwnManaCost(), victim)), zones=("hand",))
    return [Shorthand("emerge", (option,))] if scope.is_granted else None
