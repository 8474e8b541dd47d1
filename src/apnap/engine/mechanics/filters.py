"""Words that test an object or player."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.conditions import is_related, relation_bits
from apnap.engine.mechanics.measures import Measure
from apnap.engine.state.context import Context
from apnap.engine.state.flags import FLAG_NAMES, TOKEN
from apnap.engine.state.keywords import HEXPROOF, KEYWORD_NAMES, keyword_bits
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COLOR_NAMES,
    PERMANENT_TYPES,
    TYPE_NAMES,
    bits_of,
    zone_bits,
)
from apnap.engine.state.words import (
    ABILITY_LAYER,
    NEEDS_SIDEBOARDS,
    Amount,
    Condition,
    Filter,
    Selector,
)


@dataclass(eq=False)
class IsType(Filter):
    """It has at least one of these card types or supertypes (CR 205.2, 205.4)."""

    types: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.types, TYPE_NAMES, "type")

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        if state.has_type(entity, self.bits):
            return True
        return self.bits == PERMANENT_TYPES and state.last_zone(entity) == BATTLEFIELD  # CR 110.4c

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class IsSubtype(Filter):
    """It has the subtype (CR 205.3)."""

    subtype: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.traits(entity).has_subtype(self.subtype)

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class IsColor(Filter):
    """It is at least one of these colours (CR 105.2)."""

    colors: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.colors, COLOR_NAMES, "colour")

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.traits(entity).colors & self.bits != 0

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class IsPlayer(Filter):
    """It is a player and not an object (CR 102.1)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.is_player(entity)

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class Named(Filter):
    """It has this name (CR 201.2)."""

    name: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.name in state.traits(entity).names()

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class HasKeyword(Filter):
    """It has the keyword ability (CR 702.1)."""

    keyword: str

    def __post_init__(self) -> None:
        self.bit = keyword_bits((self.keyword,)) if self.keyword in KEYWORD_NAMES else 0

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        if self.bit == HEXPROOF and "hexproof from" in state.traits(entity).kit.keyword_names:
            return True  # CR 702.11e
        if self.bit:
            return state.has_keyword(entity, self.bit)
        return self.keyword in state.traits(entity).kit.keyword_names

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class HasStatus(Filter):
    """It has one of these marks, such as `tapped`, `attacking` or `token` (CR 110.5, 506.3)."""

    statuses: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.statuses, FLAG_NAMES, "status")

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.has_flag(entity, self.bits)

    def is_steady(self) -> bool:
        return self.bits == TOKEN


@dataclass(eq=False)
class InZone(Filter):
    """It is in one of these zones now (CR 400.1)."""

    zones: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = zone_bits(self.zones)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.bits >> state.zone(entity) & 1 != 0

    def needs(self) -> int:
        return NEEDS_SIDEBOARDS if "sideboard" in self.zones else 0


@dataclass(eq=False)
class Among(Filter):
    """It is one of these objects or players."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.of.includes(state, ctx, entity)

    def is_steady(self) -> bool:
        return self.of.is_steady()


@dataclass(eq=False)
class ControlledBy(Filter):
    """One of these players controls it, or owns it where it has no controller (CR 108.4a)."""

    players: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.players.includes(state, ctx, state.controller(entity))

    def is_steady(self) -> bool:
        return self.players.is_steady()


@dataclass(eq=False)
class OwnedBy(Filter):
    """One of these players owns it (CR 108.3)."""

    players: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.players.includes(state, ctx, state.owner(entity))

    def is_steady(self) -> bool:
        return self.players.is_steady()


@dataclass(eq=False)
class Has(Filter):
    """One of its numbers stands in a `relation` to an amount, as in "power 2 or less"."""

    measure: Measure
    relation: str
    amount: Amount

    def __post_init__(self) -> None:
        self.bits = relation_bits(self.relation)

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return is_related(
            self.measure.of(state, ctx, entity), self.bits, self.amount.value(state, ctx)
        )

    def is_steady(self) -> bool:
        return self.measure.is_steady() and self.amount.is_steady()


@dataclass(eq=False)
class Provided(Filter):
    """Matches anything while the condition holds, and nothing otherwise."""

    condition: Condition

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.condition.holds(state, ctx)

    def is_steady(self) -> bool:
        return self.condition.is_steady()


@dataclass(eq=False)
class AllOf(Filter):
    """It matches every one of the filters."""

    filters: tuple[Filter, ...]

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        for each in self.filters:
            if not each.matches(state, ctx, entity):
                return False
        return True

    def is_steady(self) -> bool:
        return all(each.is_steady() for each in self.filters)


@dataclass(eq=False)
class AnyOf(Filter):
    """It matches at least one of the filters."""

    filters: tuple[Filter, ...]

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        for each in self.filters:
            if each.matches(state, ctx, entity):
                return True
        return False

    def is_steady(self) -> bool:
        return all(each.is_steady() for each in self.filters)


@dataclass(eq=False)
class Not(Filter):
    """It does not match the filter."""

    filter: Filter

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return not self.filter.matches(state, ctx, entity)

    def is_steady(self) -> bool:
        return self.filter.is_steady()


IS_PLAYER: Final[Filter] = IsPlayer()
IS_CREATURE: Final[Filter] = IsType(("creature",))
