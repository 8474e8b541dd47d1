"""Numbers that can be read off one object or player."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.rules.faces import mana_value_of_back
from apnap.engine.state import inputs
from apnap.engine.state.context import Context
from apnap.engine.state.flags import TALLY_NAMES
from apnap.engine.state.inputs import COUNTERS, NO_INPUTS
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, count_bits, index_of, zone_named
from apnap.engine.state.words import SIZE_LAYERS, Amount, Word


@mypyc_attr(allow_interpreted_subclasses=True)
class Measure(Word):
    """A number that an object or player has. It is 0 for one that it does not apply to."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        raise NotImplementedError


@dataclass(eq=False)
class Power(Measure):
    """A creature's power (CR 208.1)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return state.power(entity)

    def layers_read(self) -> i64:
        return SIZE_LAYERS

    def reads(self) -> i64:
        return COUNTERS


@dataclass(eq=False)
class Toughness(Measure):
    """A creature's toughness (CR 208.1)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return state.toughness(entity)

    def layers_read(self) -> i64:
        return SIZE_LAYERS

    def reads(self) -> i64:
        return COUNTERS


@dataclass(eq=False)
class ManaValue(Measure):
    """An object's mana value. X counts only on the stack (CR 202.3, 202.3e)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return mana_value(state, entity)

    def reads(self) -> i64:
        return NO_INPUTS


def mana_value(state: State, entity: i64) -> i64:
    cost = state.traits(entity).cost
    if cost is None:
        return mana_value_of_back(state, entity)
    value = cost.mana_cost.mana_value()
    play = state.spell_play(entity) if cost.mana_cost.x_count else None
    if play is not None and state.last_zone(entity) != BATTLEFIELD:
        value += cost.mana_cost.x_count * play.x
    return value


@dataclass(eq=False)
class ColorCount(Measure):
    """How many colours an object is (CR 105.2)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return count_bits(state.traits(entity).colors)

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class Counters(Measure):
    """Its counters of one `kind`, or of all kinds if that is empty (CR 122)."""

    kind: str = ""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        if self.kind:
            return state.counters(entity, self.kind)
        return sum(state.details(entity).counters.values())

    def reads(self) -> i64:
        return COUNTERS


@dataclass(eq=False)
class Life(Measure):
    """A player's life total (CR 119)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return state.life(entity) if state.is_player(entity) else i64(0)

    def reads(self) -> i64:
        return inputs.LIFE


@dataclass(eq=False)
class CardsIn(Measure):
    """How many cards a player has in a zone (CR 400.1)."""

    zone: str

    def __post_init__(self) -> None:
        self.index = zone_named(self.zone)

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return state.count(entity, self.index) if state.is_player(entity) else i64(0)

    def zones_read(self) -> i64:
        return 1 << self.index

    def reads(self) -> i64:
        return 1 << self.index


@dataclass(eq=False)
class ThisTurn(Measure):
    """One of a player's running totals for the turn, such as `spells_cast` or `life_gained`."""

    tally: str

    def __post_init__(self) -> None:
        self.index = index_of(self.tally, TALLY_NAMES, "total for the turn")

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        return state.tally(entity, self.index) if state.is_player(entity) else i64(0)


@dataclass(eq=False)
class TimesPaid(Measure):
    """How often a named optional or alternative cost was paid to cast it (CR 400.7d, 702.33d)."""

    name: str

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        play = state.spell_play(entity)
        if play is None and state.ref(entity) == ctx.source:  # it is being cast
            play = ctx
        return i64(0) if play is None else play.notes.number(self.name)

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class AsSeenBy(Measure):
    """An `amount` with the player, or the object's controller, taking the place of "you"."""

    amount: Amount

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        view = ctx.copy()
        view.controller = state.controller(entity)
        return self.amount.value(state, view)


POWER: Final = Power()
TOUGHNESS: Final = Toughness()
MANA_VALUE: Final = ManaValue()
LIFE: Final = Life()
