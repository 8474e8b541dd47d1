"""Numbers made from kinds of things: colours, types and mana symbols."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.measures import Measure
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import NO_INPUTS
from apnap.engine.state.mana_cost import count_in, total_of, types_in
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import (
    ALL_COLORS,
    CARD_TYPES,
    COLOR_NAMES,
    bits_of,
    count_bits,
    index_of,
)
from apnap.engine.state.words import Amount, Selector

_KINDS: Final[tuple[str, ...]] = ("colors", "card_types", "basic_land_types", "names")
_COLORS: Final = 0
_CARD_TYPES: Final = 1
_NAMES: Final = 3


@dataclass(eq=False)
class Variety(Amount):
    """How many `colors`, `card_types`, `basic_land_types` or `names` there are among objects."""

    kind: str
    of: Selector

    def __post_init__(self) -> None:
        self.index = index_of(self.kind, _KINDS, "kind of variety")

    def value(self, state: State, ctx: Context) -> i64:
        objects = [state.traits(row) for row in self.of.last_known(state, ctx)]
        if self.index == _NAMES:
            return len({traits.name for traits in objects if traits.name})  # CR 201.2b
        bits = 0
        for traits in objects:
            if self.index == _COLORS:
                bits |= traits.colors
            elif self.index == _CARD_TYPES:
                bits |= traits.types & CARD_TYPES
            else:
                for subtype in traits.subtypes:
                    if subtype in BASIC_LAND_TYPES:
                        bits |= 1 << BASIC_LAND_TYPES.index(subtype)
        return count_bits(bits)

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class ManaSymbols(Measure):
    """The symbols of any of these colours in its mana cost, as for devotion (CR 700.5)."""

    colors: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.colors, COLOR_NAMES, "colour")

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        cost = state.traits(entity).cost
        if cost is None:
            return 0
        count = _of_colors(cost.mana_cost.pips, self.bits)
        for symbol in cost.mana_cost.flexible:
            if any(way.pip_types & self.bits for way in symbol):
                count += 1
        return count

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class XSymbols(Measure):
    """How many {X} its mana cost has (CR 107.3)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        cost = state.traits(entity).cost
        return 0 if cost is None else cost.mana_cost.x_count

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class ManaSpent(Measure):
    """The mana spent to cast it: of some `colors`, or all of it (CR 601.2h)."""

    colors: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.bits = bits_of(self.colors, COLOR_NAMES, "colour")

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        play = state.play(entity)
        if play is None:
            return 0
        return _of_colors(play.mana_spent, self.bits) if self.bits else total_of(play.mana_spent)


@dataclass(eq=False)
class ColorsSpent(Measure):
    """How many colours of mana were spent to cast it (CR 702.44a)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        play = state.play(entity)
        return 0 if play is None else count_bits(types_in(play.mana_spent) & ALL_COLORS)


def _of_colors(mana: i64, colors: i64) -> i64:
    return sum([count_in(mana, color) for color in range(len(COLOR_NAMES)) if colors >> color & 1])
