"""The symbols in a mana cost (CR 107.4)."""

import re
from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.variety import ManaSymbols
from apnap.engine.state.abilities import Activated, ManaAbility
from apnap.engine.state.context import CHOSEN_COLOR, Context
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.mana_cost import parse_cost
from apnap.engine.state.state import State
from apnap.engine.state.words import Amount, Filter


def symbols_of(mana: str) -> tuple[int, tuple[str, ...]]:
    """The generic mana, which a split card has in two parts (CR 709.4b), and the other symbols."""
    symbols = sorted(re.findall(r"\{(.+?)\}", mana))
    generic = sum(int(each) for each in symbols if each.isdigit())
    return generic, tuple(each for each in symbols if not each.isdigit())


@dataclass(eq=False)
class HasManaCost(Filter):
    """Its mana cost is exactly `cost` (CR 202.1)."""

    cost: str

    def __post_init__(self) -> None:
        self.mana_value = parse_cost(self.cost).mana_value()
        self.symbols = symbols_of(self.cost)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        cost = state.traits(entity).cost
        return cost is not None and symbols_of(cost.mana) == self.symbols

    def reads(self) -> int:
        return PERMANENTS


@dataclass(eq=False)
class RepeatsManaSymbol(Filter):
    """Its mana cost has the same symbol more than once (CR 202.1)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        cost = state.traits(entity).cost
        symbols = [] if cost is None else re.findall(r"\{[^}]*\}", cost.mana)
        return len(set(symbols)) < len(symbols)


@dataclass(eq=False)
class HasPhyrexianMana(Filter):
    """Its mana cost has a Phyrexian mana symbol (CR 107.4f)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        cost = state.traits(entity).cost
        return cost is not None and cost.mana_cost.may_take_life()


@dataclass(eq=False)
class ChosenSymbols(Measure):
    """The symbols of the source's chosen colour in its mana cost (CR 700.5)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        color = ctx.source_word(state, CHOSEN_COLOR)
        return ManaSymbols((color,)).of(state, ctx, entity) if color else 0


@dataclass(eq=False)
class SymbolsInThisCost(Amount):
    """How many symbols of a `color` are in this spell's mana cost or ability's cost (CR 107.4)."""

    color: str

    def value(self, state: State, ctx: Context) -> int:
        cost = state.traits(state.recall(ctx.source)).cost
        if isinstance(ctx.ability, (Activated, ManaAbility)):
            cost = ctx.ability.cost
        return 0 if cost is None else cost.mana.count(self.color)
