"""Reads a clause's program. It has the syntax of a Python call, but is parsed and never run."""

import ast
import warnings
from inspect import Parameter
from typing import Any

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.riftbound.kernel.model import ANY, DOMAINS, KEYWORDS, Ability, Expr, Form, Speed
from apnap.riftbound.kernel.targets import PLACE_SLOTS, TARGET_SLOTS
from apnap.riftbound.kernel.triggers import EVENTS
from apnap.riftbound.words import card_effects, clauses, conditions, control, effects, references
from apnap.riftbound.words.kinds import LAZY, WORDS

FAMILIES = (clauses, effects, card_effects, control, references, conditions)  # They fill WORDS.

_DEEPEST = 12
_LARGEST = 100
_SLOTS = (*TARGET_SLOTS, *PLACE_SLOTS)
_NAMES = {
    "Keyword": tuple(KEYWORDS),
    "EventName": tuple(EVENTS),
    "Lasting": ("turn", "combat", "always"),
    "Domain": DOMAINS,
    "Resource": (*DOMAINS, ANY),
    "Destination": ("trash", "hand", "deck", "banishment"),
}
_SPOKEN = {"None": "effect", "bool": "test", "Things": "objects", "Ability": "clause"}

# Shorthands whose meaning the rules give (818.1.c.2, 827.1.c.1).
_SHORTHANDS = {
    "equip": "use({}, attach(me, a), a=unit(friendly))",
    "empower": "use({}, empower(me), only=no(empowered))",
}


def read_clause(text: str) -> Ability:
    name, _, rest = text.partition("(")
    if name in _SHORTHANDS and rest.endswith(")"):
        text = _SHORTHANDS[name].format(rest[:-1])
    elif name in KEYWORDS:
        text = f"keyword({name}, {rest or ')'}"
    try:
        with warnings.catch_warnings(action="error"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InvalidInput(f"is no program: {getattr(error, 'msg', 'too complex')}") from None
    ability: Ability = _value(tree, "Ability", frozenset(), 0)(None)
    if ability.form is Form.ACTIVATED and ability.adds and ability.speed is Speed.REACTION:
        _check_resource_ability(ability)
    return ability


def _check_resource_ability(ability: Ability) -> None:
    """Payments are worked out only for abilities of this shape."""
    cost = [each.name for each in ability.cost.walk()] if ability.cost else []
    adds = [each.arguments.get("*", ()) for each in ability.effects]
    is_simple = cost in (["exhaust"], ["all_of", "kill", "me", "exhaust"]) and not ability.slots
    if not is_simple or adds not in [[(each,)] for each in (1, *_NAMES["Resource"])]:
        raise InvalidInput(
            "a Reaction must add one resource, for `exhaust` or `[kill(me), exhaust]`"
        )


def _value(node: ast.expr, kind: str, slots: frozenset[str], depth: int) -> Any:
    if depth > _DEEPEST:
        raise InvalidInput(f"is nested more than {_DEEPEST} deep")
    literal = _literal(node)
    if type(literal) is int and kind in ("Amount", "Number", "Resource"):
        if abs(literal) > _LARGEST or (kind == "Resource" and literal < 0):
            raise InvalidInput(f"{ast.unparse(node)[:20]} is out of range: the limit is {_LARGEST}")
        return literal
    if (type(literal), kind) in ((bool, "Flag"), (str, "Text")):
        return literal
    if isinstance(node, ast.List) and kind == "Cost":
        node = ast.Call(ast.Name("all_of"), node.elts, [])
    call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    if name in _NAMES.get(kind, ()) and call is not node:
        return name
    if name not in WORDS.get(kind, ()):
        # Objects stand for one target, and a place for a list of one.
        for wanted, found, wrapper in (("Slot", "Things", "one"), ("Places", "Place", "only_at")):
            if kind == wanted and name in WORDS[found]:
                return _call(ast.Call(ast.Name(wrapper), [node], []), wrapper, kind, slots, depth)
        hint = did_you_mean(name, [*WORDS.get(kind, ()), *_NAMES.get(kind, ())])
        spoken = _SPOKEN.get(kind, kind.lower())
        raise InvalidInput(f"{quoted(name or type(node).__name__)} is no word for {spoken}{hint}")
    if name in _SLOTS and name not in slots:
        raise InvalidInput(f"`{name}` is used before it is chosen")
    return _call(call, name, kind, slots, depth)


def _literal(node: ast.expr) -> Any:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        inner = node.operand.value if isinstance(node.operand, ast.Constant) else None
        return -inner if type(inner) is int else None
    return node.value if isinstance(node, ast.Constant) else None


def _call(call: ast.Call, name: str, kind: str, slots: frozenset[str], depth: int) -> Expr:
    word = WORDS[kind][name]
    by_kind = {each.kind: each for each in word.parameters}
    fixed = [each for each in word.parameters if each.kind is Parameter.POSITIONAL_OR_KEYWORD]
    named = {each.name: each for each in word.parameters if each.kind is Parameter.KEYWORD_ONLY}
    named |= {each.name: each for each in fixed}
    arguments: dict[str, Any] = {}
    lazy = set()

    def read(node: ast.expr, parameter: Parameter, under: str) -> Any:
        wanted = parameter.annotation.removesuffix(" | None")
        lazy.update([under] if wanted in LAZY else [])
        return _value(node, LAZY.get(wanted, wanted), slots, depth + 1)

    given = [(each.arg or "", each.value) for each in call.keywords]
    for slot, node in given:
        if slot in _SLOTS and Parameter.VAR_KEYWORD in by_kind and slot not in slots:
            arguments[slot] = read(node, by_kind[Parameter.VAR_KEYWORD], slot)
            if (arguments[slot].name == "destination") != (slot in PLACE_SLOTS):
                raise InvalidInput("`p` and `q` are destinations, and `a`, `b` and `c` are targets")
            slots |= {slot}
    given = [each for each in given if each[0] not in arguments]
    for label, node in [*zip((each.name for each in fixed), call.args, strict=False), *given]:
        if label not in named or label in arguments:
            raise InvalidInput(
                f"`{name}` takes no further {quoted(label)}{did_you_mean(label, named)}"
            )
        arguments[label] = read(node, named[label], label)
    if missing := [p.name for p in fixed if p.default is p.empty and p.name not in arguments]:
        raise InvalidInput(f"`{name}` needs its {missing[0]}")
    rest = call.args[len(fixed) :]
    if variadic := by_kind.get(Parameter.VAR_POSITIONAL):
        if not rest and variadic.annotation != "Test":
            raise InvalidInput(f"`{name}` needs its {variadic.name}")
        arguments["*"] = tuple(read(each, variadic, "*") for each in rest)
    elif rest:
        raise InvalidInput(f"`{name}` takes at most {len(fixed)} arguments")
    leading = tuple(each.name for each in fixed) if variadic else ()
    return Expr(name, kind, word.function, arguments, frozenset(lazy), leading)
