"""Forge's `A:` lines: spells and activated abilities."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare, During, Exists, YourTurn
from apnap.engine.mechanics.cost_parts import PayByDoing
from apnap.engine.mechanics.drawing import Discard
from apnap.engine.mechanics.easing_costs import Discount, PayInstead
from apnap.engine.mechanics.filters import IS_CREATURE, HasStatus, Not, WasIn
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.looking_back import ArrivedThisTurn
from apnap.engine.mechanics.rare.cost_terms import PayForTarget, Requirement
from apnap.engine.mechanics.rare.mana_due import MoreMana, OnlyChosenColor
from apnap.engine.mechanics.rare.mana_spent import OnlyManaFrom
from apnap.engine.mechanics.selectors import SOURCE, Every, Targeted, Those
from apnap.engine.state.abilities import (
    NO_COST,
    Ability,
    Activated,
    CastOption,
    Cost,
    ExtraCost,
    Spell,
)
from apnap.engine.state.words import ANYTHING, CostPart, Filter
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.chain import body
from apnap.formats.forge.translate.compose import all_of, all_true
from apnap.formats.forge.translate.conditions import activation_condition, activations_this_turn
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.mana_abilities import as_mana_ability
from apnap.formats.forge.translate.plays import IS_SPELL_PLAY
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope

_MANA_LETTERS = {"White": "W", "Blue": "U", "Black": "B", "Red": "R", "Green": "G"}
_LOYALTY_SYMBOL = re.compile(r"(?:Add|Sub)Counter<\w+/LOYALTY>")
_NAMES = {"Exhaust": "exhaust", "PowerUp": "power-up", "Boast": "boast"}
_HAS_ATTACKED = Exists(Those(SOURCE, HasStatus(("attacked_this_turn",))))
_WHILE_NEW = Discount(Count(Those(SOURCE, ArrivedThisTurn())), own_mana_cost=True)


def playable(scope: Scope, text: str) -> list[Ability]:
    line = Line(scope, text)
    if line.head == "SP":
        return _spell(line)
    if line.head == "AB":
        return [as_mana_ability(*_activated(each)) for each in _for_each_cost(line, text)]
    if line.head == "ST" and line.name == "Discard" and line.peek("DefinedCards") == "Self":
        return [_discarding_itself(line)]
    raise Missing(f"ability of kind {line.head or 'none'}")


def _discarding_itself(line: Line) -> Ability:
    """CR 116.2e."""
    line.expect(Cost="0", Mode="Defined", DefinedCards="Self", Optional="True", InstantSpeed="True")
    zones = line.zones("ActivationZone")
    line.finish()
    return Activated(
        name="discard", special=True, effect=Discard(SOURCE), zones=zones, text="Discard"
    )


def _for_each_cost(line: Line, text: str) -> list[Line]:
    """An ability with a choice of costs is one ability for each."""
    other = line.take("AlternateCost")
    if other is None:
        return [line]
    if line.has("ActivationLimit", "GameActivationLimit", "Exhaust", "Boast", "PowerUp"):
        line.refuse("AlternateCost", "with a limit")
    twin = Line(
        line.scope.nested(), re.sub(r"\| Cost\$ [^|]*", lambda _: f"| Cost$ {other} ", text)
    )
    twin.take("AlternateCost")
    return [line, twin]


def _cleaved(line: Line) -> list[Ability]:
    """CR 702.148. A script gives the text without its brackets as a second spell."""
    if not line.unit.oracle.startswith("Cleave"):
        line.refuse("NonBasicSpell")
    cost = costs.cost(line.scope, line.need("Cost"))
    spell = _spell(line)[-1]
    assert isinstance(spell, Spell)
    return [CastOption("cleave", cost, spell=spell, zones=("hand",), text="Cleave")]


def _with_bounds(line: Line, cost: Cost) -> Cost:
    if line.scope.has_x:
        line.choice("Announce", ("X", "Exiled"))  # the cost says what there is to announce
    least = int(line.choice("XMin", ("1", "2")) or cost.least_x)
    most = line.amount("XMax") if line.has("XMax") else cost.most_x
    return replace(cost, least_x=least, most_x=most)


def _on_payment(scope: Scope) -> list[CostPart]:
    effects = {repr(effect): effect for effect in scope.on_payment}
    return [PayByDoing(effect) for effect in effects.values()]


def _terms(line: Line) -> list[CostPart]:
    """What an ability's other parameters add to its cost."""
    parts: list[CostPart] = []
    if line.has("RaiseCost"):
        parts.append(MoreMana(line.amount("RaiseCost")))
    if line.flag("TapCreaturesForMana"):
        parts.append(PayInstead("tap", IS_CREATURE))
    if line.peek("ManaRestriction") == "ChosenColor" and line.take("ManaRestriction"):
        parts.append(OnlyChosenColor())
    if aimed := re.fullmatch(
        r"Ability\.IsTargeting (Player\..+)", line.peek("ValidAfterStack") or ""
    ):
        line.take("ValidAfterStack")
        is_fit = Exists(Those(Targeted(), line.scope.player_filter(aimed[1])))
        parts.append(PayForTarget(Requirement(is_fit)))
    return parts


def _spell(line: Line) -> list[Ability]:
    if line.flag("NonBasicSpell"):
        return _cleaved(line)
    abilities: list[Ability] = []
    unit = line.unit
    extra = NO_COST
    if line.has("Cost"):
        whole = costs.cost(line.scope, line.need("Cost"))
        printed = costs.mana_symbols((unit.face.value("ManaCost") or "").replace("no cost", ""))
        if whole.tap or str(whole.mana_cost) != str(Cost(printed).mana_cost):
            raise Missing("spell whose cost is not its mana cost")
        extra = Cost(parts=whole.parts, least_x=whole.least_x)
    extra = _with_bounds(line, extra)
    if extra.parts or extra.least_x or extra.most_x:
        abilities.append(ExtraCost(extra))
    unit.x_mana = _x_mana(line)
    if line.has("ManaRestriction"):
        abilities.append(only_mana_from(line, all_of(IS_SPELL_PLAY, ITSELF)))
    condition = activation_condition(line)
    if "Legendary" in unit.types and unit.is_instant_or_sorcery:  # CR 205.4e
        legends = line.scope.filter("Creature.Legendary+YouCtrl,Planeswalker.Legendary+YouCtrl")
        condition = all_true([condition, Exists(Every(legends))])
    if line.name in ("PermanentCreature", "PermanentNoncreature"):
        line.finish()
        return [*abilities, Spell(condition=condition)]
    if not unit.is_instant_or_sorcery:
        raise Missing("spell ability on a permanent")
    does = body(line)
    if line.scope.on_payment:
        abilities.append(ExtraCost(Cost(parts=tuple(_on_payment(line.scope)))))
    text = line.text("SpellDescription")
    spell = Spell(
        effect=does.effect, targets=does.targets, modal=does.modal, condition=condition, text=text
    )
    return [*abilities, spell]


def only_mana_from(line: Line, plays: Filter) -> Ability:
    text = line.need("ManaRestriction")
    if text == "None":
        return OnlyManaFrom(Not(ANYTHING), plays, zones=("any",))
    if "Chosen" in text:
        line.refuse("ManaRestriction", text)
    sources = line.scope.filter(text.replace(".inZoneBattlefield", ""))  # as they last were
    return OnlyManaFrom(all_of(sources, WasIn(("battlefield",))), plays, zones=("any",))


def _x_mana(line: Line) -> str:
    names = (line.take("XColor") or "").replace(",", " ").split()
    if not set(names) <= _MANA_LETTERS.keys():
        line.refuse("XColor")
    return "".join(_MANA_LETTERS[name] for name in names)


def _activated(line: Line) -> tuple[Activated, bool]:
    """Also says whether it is activated only as an instant, which matters for mana abilities."""
    line.scope.has_x = False
    price, waiting = costs.without_late_parts(line.scope, line.need("Cost"))
    paid = costs.cost(line.scope, price)
    cost = _with_bounds(line, replace(paid, x_mana=_x_mana(line)))
    zones = line.zones("ActivationZone")
    if line.has("AdditionalActivationZone"):
        zones += line.zones("AdditionalActivationZone")
    terms = _terms(line)
    condition = activation_condition(line)
    if line.peek("ActivationLimit") in line.unit.face.svars:
        is_under = Compare(activations_this_turn(line.scope), "<", line.amount("ActivationLimit"))
        condition = all_true([condition, is_under])
    per_turn = _limit(line, "ActivationLimit")
    per_object = _limit(line, "GameActivationLimit")
    if line.flag("Forecast"):  # CR 702.57b
        zones, per_turn = ("hand",), 1
        condition = all_true([condition, YourTurn(), During(("upkeep",))])
    has_symbol = bool(_LOYALTY_SYMBOL.fullmatch(price) and line.unit.face.value("Loyalty"))
    is_loyalty = line.flag("Planeswalker") or has_symbol  # CR 606.2
    sorcery_speed = line.flag("SorcerySpeed")
    activators = line.player_filter("Activator") if line.has("Activator") else None
    as_instant, copyable = line.flag("InstantSpeed"), not line.flag("CantCopy")
    name = next((name for key, name in _NAMES.items() if line.flag(key)), "")
    reduction = line.take("ReduceCost"), line.take("ReduceAmount")
    does = body(line)
    late = costs.late_parts(line.scope, waiting)
    cost = replace(cost, parts=(*terms, *late, *cost.parts, *_on_payment(line.scope)))
    cost = discounted(line.scope, cost, *reduction)
    if name == "boast":  # CR 702.142a
        per_turn, condition = 1, all_true([condition, _HAS_ATTACKED])
    elif name:  # CR 702.177a
        per_object = 1
    if name == "power-up":
        cost = replace(cost, parts=(*cost.parts, _WHILE_NEW))
    ability = Activated(
        cost,
        sorcery_speed,
        is_loyalty,
        per_turn,
        per_object,
        activators,
        name,
        copyable=copyable,
        effect=does.effect,
        targets=does.targets,
        modal=does.modal,
        zones=zones,
        condition=condition,
        text=line.text("SpellDescription"),
    )
    return ability, as_instant


def discounted(scope: Scope, cost: Cost, reduction: str | None, times: str | None = None) -> Cost:
    """The cost with a `ReduceCost`, which is a number, or else mana that goes with `times`."""
    if reduction is None:
        return cost
    if times is None:
        discount = Discount(scope.amount(reduction))
    else:
        discount = Discount(scope.amount(times), costs.mana_symbols(reduction))
    return replace(cost, parts=(*cost.parts, discount))


def _limit(line: Line, key: str) -> int:
    value = line.take(key)
    if value is not None and not (value.isdigit() and int(value) > 0):
        line.refuse(key, "variable")
    return int(value or 0)
