"""Counting and comparing creature types (CR 205.3m)."""

import collections
from dataclasses import dataclass

from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.measures import Measure
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.keywords import CHANGELING
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import CREATURE_TYPES, carriers_of
from apnap.engine.state.terms import CREATURE, count_bits
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Amount, Filter, Selector


def creature_types_of(traits: Traits) -> list[str]:
    if traits.keywords & CHANGELING:
        return [name for name in CREATURE_TYPES if traits.has_subtype(name)]
    return [name for name in traits.subtypes if carriers_of(name) & CREATURE]


def _census(state: State, ctx: Context, objects: Selector) -> collections.Counter[str]:
    rows = objects.last_known(state, ctx)
    return collections.Counter(
        name for row in rows for name in creature_types_of(state.traits(row))
    )


@dataclass(eq=False)
class CreatureTypesAmong(Amount):
    """How many creature types some objects have or, if `commonest`, the most that share one."""

    of: Selector
    commonest: bool = False

    def value(self, state: State, ctx: Context) -> int:
        names = _census(state, ctx, self.of)
        return max(names.values(), default=0) if self.commonest else len(names)

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


@dataclass(eq=False)
class HasCommonestType(Filter):
    """It has a creature type than which none is more common among some objects (CR 205.3m)."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        names = _census(state, ctx, self.of)
        most = max(names.values(), default=1)
        return any(names[name] == most for name in creature_types_of(state.traits(entity)))


@dataclass(eq=False)
class TypesOfAllSorts(Measure):
    """How many supertypes, card types and subtypes it has (CR 205.1)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        traits = state.traits(entity)
        subtypes = {*traits.subtypes, *filter(traits.has_subtype, CREATURE_TYPES)}
        return count_bits(traits.types) + len(subtypes)


@dataclass(eq=False)
class HasTypeNotedInCasting(Filter):
    """It has the creature type that was chosen as the source was cast (CR 400.7d, 607.2d)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.play(state.recall(ctx.source))
        name = "" if play is None else play.notes.word(PAID + "type")
        return name != "" and state.traits(entity).has_subtype(name)

    def reads(self) -> int:
        return PERMANENTS
