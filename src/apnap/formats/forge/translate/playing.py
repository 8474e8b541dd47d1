"""Forge's `A:` lines: spells and activated abilities."""

from apnap.engine.state.abilities import Ability, Activated, Cost, ExtraCost, Spell
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.chain import body
from apnap.formats.forge.translate.conditions import activation_condition
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.mana_abilities import as_mana_ability
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope

_MANA_LETTERS = {"White": "W", "Blue": "U", "Black": "B", "Red": "R", "Green": "G"}


def playable(scope: Scope, text: str) -> list[Ability]:
    line = Line(scope, text)
    if line.head == "SP":
        return _spell(line)
    if line.head == "AB":
        return [as_mana_ability(_activated(line))]
    raise Missing(f"ability of kind {line.head or 'none'}")


def _spell(line: Line) -> list[Ability]:
    abilities: list[Ability] = []
    unit = line.unit
    if line.has("Cost"):
        whole = costs.cost(line.scope, line.need("Cost"))
        printed = costs.mana_symbols((unit.face.value("ManaCost") or "").replace("no cost", ""))
        if whole.tap or str(whole.mana_cost) != str(Cost(printed).mana_cost):
            raise Missing("spell whose cost is not its mana cost")
        if whole.parts:
            abilities.append(ExtraCost(Cost(parts=whole.parts)))
    unit.x_mana = _x_mana(line)
    condition = activation_condition(line)
    if line.name in ("PermanentCreature", "PermanentNoncreature"):
        line.finish()
        return [*abilities, Spell(condition=condition)]
    if not unit.is_instant_or_sorcery:
        raise Missing("spell ability on a permanent")
    does = body(line)
    text = line.text("SpellDescription")
    spell = Spell(
        effect=does.effect, targets=does.targets, modal=does.modal, condition=condition, text=text
    )
    return [*abilities, spell]


def _x_mana(line: Line) -> str:
    names = (line.take("XColor") or "").replace(",", " ").split()
    if not set(names) <= _MANA_LETTERS.keys():
        line.refuse("XColor")
    return "".join(_MANA_LETTERS[name] for name in names)


def _activated(line: Line) -> Activated:
    line.scope.has_x = False
    paid = costs.cost(line.scope, line.need("Cost"))
    cost = Cost(paid.mana, paid.tap, paid.parts, _x_mana(line))
    zones = line.zones("ActivationZone")
    condition = activation_condition(line)
    per_turn = _limit(line, "ActivationLimit")
    per_object = _limit(line, "GameActivationLimit")
    is_loyalty = line.flag("Planeswalker")
    sorcery_speed = line.flag("SorcerySpeed")
    activators = line.player_filter("Activator") if line.has("Activator") else None
    does = body(line)
    return Activated(
        cost,
        sorcery_speed,
        is_loyalty,
        per_turn,
        per_object,
        activators,
        effect=does.effect,
        targets=does.targets,
        modal=does.modal,
        zones=zones,
        condition=condition,
        text=line.text("SpellDescription"),
    )


def _limit(line: Line, key: str) -> int:
    value = line.take(key)
    if value is not None and not (value.isdigit() and int(value) > 0):
        line.refuse(key, "variable")
    return int(value or 0)
