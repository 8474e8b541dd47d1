"""Joining words with no more structure than is needed, so that card JSON stays readable."""

import functools
from collections.abc import Iterable

from apnap.engine.mechanics.amounts import Arithmetic
from apnap.engine.mechanics.conditions import AllTrue
from apnap.engine.mechanics.filters import AllOf, AnyOf, IsType, Not
from apnap.engine.mechanics.flow import If, Sequence
from apnap.engine.mechanics.selectors import Together
from apnap.engine.state.words import ANYTHING, NOTHING, Amount, Condition, Effect, Filter, Selector


def all_of(*filters: Filter) -> Filter:
    parts: list[Filter] = []
    for each in filters:
        if each is not ANYTHING:
            parts += each.filters if isinstance(each, AllOf) else [each]
    return ANYTHING if not parts else parts[0] if len(parts) == 1 else AllOf(tuple(parts))


def any_of(*filters: Filter) -> Filter:
    if ANYTHING in filters:
        return ANYTHING
    types = [name for each in filters if isinstance(each, IsType) for name in each.types]
    parts = [each for each in filters if not isinstance(each, IsType)]
    if types:
        parts.insert(0, IsType(tuple(dict.fromkeys(types))))
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def negated(filter_: Filter) -> Filter:
    return filter_.filter if isinstance(filter_, Not) else Not(filter_)


def all_true(conditions: Iterable[Condition | None]) -> Condition | None:
    parts = [each for each in conditions if each is not None]
    return None if not parts else parts[0] if len(parts) == 1 else AllTrue(tuple(parts))


def in_sequence(*effects: Effect) -> Effect:
    parts: list[Effect] = []
    for each in effects:
        if each is not NOTHING:
            parts += each.effects if isinstance(each, Sequence) else [each]
    return NOTHING if not parts else parts[0] if len(parts) == 1 else Sequence(tuple(parts))


def only_if(condition: Condition | None, effect: Effect) -> Effect:
    return effect if condition is None or effect is NOTHING else If(condition, effect)


def together(*groups: Selector) -> Selector:
    return groups[0] if len(groups) == 1 else Together(groups)


def sum_of(amounts: Iterable[Amount]) -> Amount:
    return functools.reduce(lambda total, each: Arithmetic(total, "+", each), amounts)


def greatest_of(amounts: Iterable[Amount]) -> Amount:
    return functools.reduce(lambda most, each: Arithmetic(most, "max", each), amounts)


def equal(one: object, other: object) -> bool:
    """Whether two words say the same. They compare by identity themselves."""
    return repr(one) == repr(other)
