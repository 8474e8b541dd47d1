"""Numbers that only a card or two ask for."""

import math
import re
from dataclasses import dataclass

from apnap.engine.mechanics.adding_mana import ManaTheyCouldProduce
from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.rare.mana_changes import CouldProduce
from apnap.engine.rules.questions import total
from apnap.engine.state.abilities import Cost, Keyword
from apnap.engine.state.card import words_within
from apnap.engine.state.context import EXILED_BY, Context
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.state import State
from apnap.engine.state.statics import TOXIC
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.terms import MANA_LETTERS, count_bits, index_of, names_in
from apnap.engine.state.words import ABILITY_LAYER, Amount, Condition, Filter, Selector


@dataclass(eq=False)
class IsPrime(Condition):
    """A number is prime (CR 107.1)."""

    number: Amount

    def holds(self, state: State, ctx: Context) -> bool:
        number = self.number.value(state, ctx)
        return number > 1 and all(number % each for each in range(2, math.isqrt(number) + 1))


@dataclass(eq=False)
class DifferentAmong(Amount):
    """How many different `names` or `mana_costs` some objects have (CR 201.2, 202.1, 709.4a)."""

    kind: str
    of: Selector

    def __post_init__(self) -> None:
        index_of(self.kind, ("names", "mana_costs"), "thing to tell apart")

    def value(self, state: State, ctx: Context) -> int:
        objects = [state.traits(row) for row in self.of.last_known(state, ctx)]
        if self.kind == "names":
            return len({name for traits in objects for name in traits.names()})
        return len({_symbols(traits.cost) for traits in objects if traits.cost is not None})


def _symbols(cost: Cost) -> tuple[int, str]:
    """The generic mana is added up, since a split card's cost combines two (CR 709.4b)."""
    symbols = sorted(re.findall(r"\{(.+?)\}", cost.mana))
    generic = sum(int(each) for each in symbols if each.isdigit())
    return generic, " ".join(each for each in symbols if not each.isdigit())


@dataclass(eq=False)
class TypesOfAllSorts(Measure):
    """How many supertypes, card types and subtypes it has (CR 205.1)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        traits = state.traits(entity)
        subtypes = {*traits.subtypes, *filter(traits.has_subtype, CREATURE_TYPES)}
        return count_bits(traits.types) + len(subtypes)


@dataclass(eq=False)
class TotalToxic(Measure):
    """Its total toxic value (CR 702.164b)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return total(state, TOXIC, entity)


@dataclass(eq=False)
class BushidoPoints(Measure):
    """How many points of bushido it has (CR 702.45)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return sum(
            word.power.value(state, ctx)
            for ability in state.kit(entity).abilities
            if isinstance(ability, Keyword) and ability.keyword() == "bushido"
            for word in dict.fromkeys(words_within(ability))
            if isinstance(word, Boost)
        )

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER

    def reads(self) -> int:
        return PERMANENTS


@dataclass(eq=False)
class HasPhyrexianMana(Filter):
    """Its mana cost has a Phyrexian mana symbol (CR 107.4f)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        cost = state.traits(entity).cost
        return cost is not None and cost.mana_cost.may_take_life()


@dataclass(eq=False)
class ExiledByYou(Filter):
    """A spell or ability of yours exiled it (CR 406.2)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.notes(entity).refs_of(EXILED_BY)[1:] == (ctx.controller,)


@dataclass(eq=False)
class CouldProduceAs(Filter):
    """It could produce a type of mana that one of some permanents could (CR 106.7)."""

    of: Selector

    def __post_init__(self) -> None:
        self.theirs = ManaTheyCouldProduce(self.of, any_type=True)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        types = self.theirs.types(state, ctx, [])
        letters = "".join(names_in(types, tuple(MANA_LETTERS)))
        return letters != "" and CouldProduce(letters).matches(state, ctx, entity)


@dataclass(eq=False)
class AbilitiesToActivate(Measure):
    """How many activated abilities it has, mana abilities included (CR 602.1)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        kit = state.kit(entity)
        return len(kit.mana) + sum(not ability.special for ability in kit.activated)

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER
