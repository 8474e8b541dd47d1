"""The pieces from which the rarer keywords are put together."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured, NotedNumber
from apnap.engine.mechanics.changes import Boost, Gain
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.naming import Afterwards, Announce
from apnap.engine.mechanics.patterns import Moves, On, StepBegins
from apnap.engine.mechanics.rare.combat_effects import becomes_blocked
from apnap.engine.mechanics.rare.mana_due import PayOwnManaCost
from apnap.engine.mechanics.selectors import SOURCE, YOU, Noted
from apnap.engine.rules.counters import PLUS_ONE
from apnap.engine.state.abilities import FOREVER, Ability, CastOption, Cost
from apnap.engine.state.words import NOTHING, Amount, Effect, Number, Selector
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.registry import Missing, keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import BATTLEFIELD, GRAVEYARD

HASTE = Gain(("haste",))

ENTERS = Moves(ITSELF, destinations=BATTLEFIELD)
DIES = Moves(ITSELF, BATTLEFIELD, GRAVEYARD)
ATTACKS = On(("attack",), ITSELF)
BECOMES_BLOCKED = becomes_blocked(ITSELF)  # once for each `other`
IS_CAST = On(("cast",), ITSELF)
YOUR_UPKEEP = StepBegins(("upkeep",), Among(YOU))

DEVOURED = Noted("devoured", on_source=True)

_OWN_COST = PayOwnManaCost()

Builder = Callable[..., Sequence[Ability] | None]
Meaning = Sequence[Ability]
SHOWN_FIELD = r"(?::[^:$|]*)?"  # a last field that is only for display


def counters(kind: str) -> Amount:
    return Measured(Counters(kind), SOURCE)


def noted(name: str) -> Amount:
    return NotedNumber(name, on_source=True)


def grows(amount: Amount, what: Selector = SOURCE) -> Effect:
    return Apply(what, (Boost(amount, amount),))


def announcing(scope: Scope, trigger: str, label: str) -> Effect:
    """An event for the card's own `trigger`. A card that has none is spared it."""
    return Announce(label) if f"Mode$ {trigger} " in str(scope.unit.face.lines) else NOTHING


def growing_by_one(scope: Scope, trigger: str, label: str) -> Effect:
    """A +1/+1 counter, which is announced only if it is put on (CR 702.100b, 702.149c)."""
    growth, news = PutCounters(PLUS_ONE), announcing(scope, trigger, label)
    return growth if news is NOTHING else Afterwards(growth, "grown", news)


def named(scope: Scope, name: str, means: Sequence[Ability]) -> Sequence[Ability]:
    """The keyword that stands for some abilities."""
    parts = [replace(each, text=name) for each in means]
    others = tuple(each for each in parts if not isinstance(each, CastOption))
    if scope.is_granted:
        parts = [
            _as_granted(each, others) if isinstance(each, CastOption) else each for each in parts
        ]
    return [Shorthand(name.lower(), tuple(parts))]


def _as_granted(way: CastOption, others: tuple[Ability, ...]) -> CastOption:
    """A spell keeps the granted keyword that it is cast by (CR 400.7g)."""
    then = Apply(SOURCE, (Gain(abilities=others),), FOREVER, ("stack",)) if others else None
    if way.cost is None or _OWN_COST not in way.cost.parts:
        return replace(way, then=then)
    rest = tuple(part for part in way.cost.parts if part is not _OWN_COST)
    return replace(way, cost=None, extra=replace(way.cost, parts=rest), then=then)


def _price(scope: Scope, text: str) -> Cost:
    own = re.match(r"(Card)?ManaCost\b", text) if scope.is_granted else None
    cost = keyword_cost(scope, text[own.end() :] if own else text)
    return replace(cost, parts=(_OWN_COST, *cost.parts)) if own else cost


def _register(
    name: str, fields: str, read: Callable[..., tuple[object, ...]]
) -> Callable[[Builder], Builder]:
    def register(build: Builder) -> Builder:
        def handler(scope: Scope, *texts: str) -> Sequence[Ability] | None:
            means = build(scope, *read(scope, *texts))
            return None if means is None else named(scope, name, means)

        keyword(name + fields)(handler)
        return build

    return register


def plain(name: str) -> Callable[[Builder], Builder]:
    """Registers a keyword with no parameter. The builder gets the scope."""
    return _register(name, "", lambda scope: ())


def numbered(name: str) -> Callable[[Builder], Builder]:
    """Registers `Name:N`. The builder gets the scope and the number."""
    return _register(name, r":([0-9]{1,3})", lambda scope, text: (Number(int(text)),))


def counted(name: str) -> Callable[[Builder], Builder]:
    """Registers `Name:N`, where a granted one may also have a variable in place of the number."""

    def read(scope: Scope, text: str) -> tuple[object, ...]:
        if not (text.isdigit() or scope.is_granted):
            raise Missing(f"keyword {name}")
        return (scope.amount(text),)

    return _register(name, r":(\w{1,20})", read)


def priced(name: str) -> Callable[[Builder], Builder]:
    """Registers `Name:cost`. The builder gets the scope and the cost."""
    return _register(name, r":([^:]+)", lambda scope, text: (_price(scope, text),))


def keyword_cost(scope: Scope, text: str) -> Cost:
    """The cost of a keyword's own ability, where the X of the card's mana cost means nothing."""
    scope.has_x = False
    return costs.cost(scope, text)


def giving_itself(cost: Cost, action: str, zone: str) -> Cost:
    """The cost, and that of discarding or exiling the card itself."""
    return Cost(cost.mana, parts=(*cost.parts, PayWith(action, zone=zone)))
