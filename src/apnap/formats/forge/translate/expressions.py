"""Forge's `Defined` selectors and its arithmetic. The words in them are in `references`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from apnap.engine.mechanics.amounts import Arithmetic, NotedNumber
from apnap.engine.mechanics.conditions import Depending
from apnap.engine.mechanics.naming import HasNote
from apnap.engine.mechanics.rare.reckoning import PowerOfTwo
from apnap.engine.mechanics.selectors import Targeted, Those
from apnap.engine.state.terms import LARGEST_NUMBER
from apnap.engine.state.words import ZERO, Amount, Number, Selector
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import together
from apnap.formats.forge.translate.registry import Missing, piece_name

if TYPE_CHECKING:
    from apnap.formats.forge.translate.scope import Scope


RELATIONS = {"LT": "<", "LE": "<=", "EQ": "=", "NE": "!=", "GE": ">=", "GT": ">"}
RELATION = "(LT|LE|EQ|NE|GE|GT)"

_WITH_OPERAND = {
    "Plus": "+",
    "Minus": "-",
    "Times": "*",
    "DivideEvenlyDown": "/down",
    "DivideEvenlyUp": "/up",
    "Mod": "%",
    "LimitMax": "min",
    "LimitMin": "max",
}
_WITHOUT_OPERAND = {
    "Twice": ("*", 2),
    "Thrice": ("*", 3),
    "Negative": ("*", -1),
    "HalfDown": ("/down", 2),
    "HalfUp": ("/up", 2),
    "ThirdDown": ("/down", 3),
    "ThirdUp": ("/up", 3),
}


def find_objects(scope: Scope, text: str) -> Selector | None:
    found = scope.objects_named.get(text) or registry.defined_objects.find(scope, text)
    head, _, properties = text.partition(".")
    if found is None and properties and (whole := find_objects(scope, head)):
        if head not in ("Player", "Opponent"):
            return Those(whole, scope.filter(_as_valid(properties)))
    return found


def _as_valid(properties: str) -> str:
    """After a selector's dot, Forge takes either a whole `Valid` expression or only properties."""
    return properties if re.match(r"[A-Z]\w*\.", properties) else f"Card.{properties}"


def find_players(scope: Scope, text: str) -> Selector | None:
    return scope.players_named.get(text) or registry.defined_players.find(scope, text)


def objects(scope: Scope, text: str) -> Selector:
    return together(
        *[_found(find_objects(scope, part), "defined", part) for part in text.split(" & ")]
    )


def players(scope: Scope, text: str) -> Selector:
    parts = text.split(" & ")
    return together(*[_found(find_players(scope, part), "defined player", part) for part in parts])


def entities(scope: Scope, text: str) -> Selector:
    groups: list[Selector] = []
    for part in text.split(" & "):
        if part in ("Targeted", "ParentTarget") and len(scope.targets) == 1:
            groups.append(Targeted())
            continue
        earlier = [slot for slot in range(len(scope.targets)) if slot != scope.own_slot]
        if part == "ParentTarget" and earlier:  # the nearest alone, be it a player or an object
            groups.append(Targeted(earlier[-1]))
            continue
        found = [each for each in (find_objects(scope, part), find_players(scope, part)) if each]
        _found(found[0] if found else None, "defined", part)
        groups += found
    distinct = {repr(group): group for group in groups}
    return together(*distinct.values())


def _found(selector: Selector | None, what: str, text: str) -> Selector:
    if selector is None:
        raise Missing(f"{what} {piece_name(text)}")
    return selector


def amount(scope: Scope, text: str) -> Amount:
    if re.fullmatch(r"[+-]?[0-9]{1,10}", text) and abs(int(text)) <= LARGEST_NUMBER:
        return Number(int(text))
    if text.startswith("-"):  # CR 107.1b: a negative X is 0
        return Arithmetic(ZERO, "-", Arithmetic(amount(scope, text[1:]), "max", ZERO))
    text = text.removeprefix("+")
    if text in scope.amounts_named:
        return scope.amounts_named[text]
    if scope.unit.is_stored(text):
        start = scope.unit.face.svars.get(text, "0")
        scope.unit.used_svars.add(text)
        stored = NotedNumber(text, on_source=True)
        return Depending(HasNote(text, on_source=True), stored, amount(scope, start))
    if text in ("Chosen", "ChosenNumber") and text not in scope.unit.face.svars:
        text = "Count$ChosenNumber"
    if "$" not in text:
        with scope.unit.svar(text) as body:
            return amount(scope, body)

    expression, _, operation = text.partition("/")
    value = scope.amounts_named.get(expression) or registry.count.find(scope, expression)
    if value is None:
        head, _, tail = expression.partition("$")
        raise Missing(f"count {head}${piece_name(tail)}")
    return operated(scope, value, operation) if operation else value


def operated(scope: Scope, value: Amount, operation: str) -> Amount:
    """Apply what follows a count's slash, such as `Plus.2` or `HalfUp`."""
    name, _, operand = operation.partition(".")
    if name in _WITH_OPERAND and operand:
        return Arithmetic(value, _WITH_OPERAND[name], amount(scope, operand))
    if name == "NMinus" and operand:
        return Arithmetic(amount(scope, operand), "-", value)
    if name in _WITHOUT_OPERAND and not operand:
        operator, number = _WITHOUT_OPERAND[name]
        return Arithmetic(value, operator, Number(number))
    if name == "Pow" and operand and isinstance(value, Number) and value.number == 2:
        return PowerOfTwo(amount(scope, operand))
    if operation == "Abs":
        return Arithmetic(value, "max", Arithmetic(ZERO, "-", value))
    raise Missing(f"operation {name}")


def comparison(scope: Scope, text: str) -> tuple[str, Amount]:
    """`GE2` as a relation and an amount."""
    if text[:2] not in RELATIONS:
        raise Missing(f"comparison {text[:2]}")
    return RELATIONS[text[:2]], scope.amount(text[2:])
