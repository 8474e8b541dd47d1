"""Words that test an object or player."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.conditions import is_related, relation_bits
from apnap.engine.mechanics.measures import Measure
from apnap.engine.state.context import Context
from apnap.engine.state.flags import STATUS_NAMES, TOKEN
from apnap.engine.state.inputs import NO_INPUTS, STATUS, ZONES
from apnap.engine.state.keywords import HEXPROOF, KEYWORD_NAMES, keyword_bits
from apnap.engine.state.sieve import ANYONES, Sieve
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import subtype_bits
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COLOR_NAMES,
    PERMANENT_TYPES,
    PLAYER_TYPE,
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


def _narrow_types(sieve: Sieve, types: i64) -> bool:
    if sieve.types or not types:
        return False
    sieve.types = types
    return True


def _narrow_subtypes(sieve: Sieve, names: tuple[str, ...]) -> bool:
    if sieve.subtypes:
        return False
    sieve.subtypes = subtype_bits(names)
    sieve.subtype_names = names
    return True


@dataclass(eq=False)
class IsType(Filter):
    """It has at least one of these card types or supertypes (CR 205.2, 205.4)."""

    types: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.types, TYPE_NAMES, "type")

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        if state.has_type(entity, self.bits):
            return True
        return self.bits == PERMANENT_TYPES and state.last_zone(entity) == BATTLEFIELD  # CR 110.4c

    def reads(self) -> i64:
        return NO_INPUTS

    def narrow(self, sieve: Sieve) -> bool:
        return self.bits != PERMANENT_TYPES and _narrow_types(sieve, self.bits)


@dataclass(eq=False)
class IsSubtype(Filter):
    """It has the subtype (CR 205.3)."""

    subtype: str

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.traits(entity).has_subtype(self.subtype)

    def reads(self) -> i64:
        return NO_INPUTS

    def narrow(self, sieve: Sieve) -> bool:
        return _narrow_subtypes(sieve, (self.subtype,))


@dataclass(eq=False)
class IsColor(Filter):
    """It is at least one of these colours (CR 105.2)."""

    colors: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.colors, COLOR_NAMES, "colour")

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.traits(entity).colors & self.bits != 0

    def reads(self) -> i64:
        return NO_INPUTS

    def narrow(self, sieve: Sieve) -> bool:
        if sieve.colors or not self.bits:
            return False
        sieve.colors = self.bits
        return True


@dataclass(eq=False)
class IsPlayer(Filter):
    """It is a player and not an object (CR 102.1)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.is_player(entity)

    def reads(self) -> i64:
        return NO_INPUTS

    def narrow(self, sieve: Sieve) -> bool:
        return _narrow_types(sieve, PLAYER_TYPE)


@dataclass(eq=False)
class Named(Filter):
    """It has this name (CR 201.2)."""

    name: str

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.traits(entity).has_name(self.name)

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class HasKeyword(Filter):
    """It has the keyword ability (CR 702.1)."""

    keyword: str

    def __post_init__(self) -> None:
        self.bit = keyword_bits((self.keyword,)) if self.keyword in KEYWORD_NAMES else 0

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        if self.bit == HEXPROOF and "hexproof from" in state.kit(entity).keyword_names:
            return True  # CR 702.11e
        if self.bit:
            return state.has_keyword(entity, self.bit)
        return self.keyword in state.kit(entity).keyword_names

    def layers_read(self) -> i64:
        return 1 << ABILITY_LAYER

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class HasStatus(Filter):
    """It has one of these marks, such as `tapped`, `attacking` or `token` (CR 110.5, 506.3)."""

    statuses: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = bits_of(self.statuses, STATUS_NAMES, "status")

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.has_flag(entity, self.bits)

    def reads(self) -> i64:
        return NO_INPUTS if self.bits == TOKEN else STATUS


@dataclass(eq=False)
class InZone(Filter):
    """It is in one of these zones now (CR 400.1)."""

    zones: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = zone_bits(self.zones)

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.bits >> state.zone(entity) & 1 != 0

    def needs(self) -> i64:
        return NEEDS_SIDEBOARDS if "sideboard" in self.zones else 0

    def reads(self) -> i64:
        return ZONES

    def narrow(self, sieve: Sieve) -> bool:
        sieve.zones &= self.bits
        return True


@dataclass(eq=False)
class WasIn(Filter):
    """It is in one of these zones, or last was if it has left (CR 608.2h)."""

    zones: tuple[str, ...]

    def __post_init__(self) -> None:
        self.bits = zone_bits(self.zones)

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.bits >> state.last_zone(entity) & 1 != 0


@dataclass(eq=False)
class Among(Filter):
    """It is one of these objects or players."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.of.includes(state, ctx, entity)

    def reads(self) -> i64:
        return self.parts_read()

    def narrow(self, sieve: Sieve) -> bool:
        sieve.is_of_source = sieve.is_of_source or self.of.is_source()
        return False


@dataclass(eq=False)
class ControlledBy(Filter):
    """One of these players controls it, or owns it where it has no controller (CR 108.4a)."""

    players: Selector

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.players.includes(state, ctx, state.controller(entity))

    def reads(self) -> i64:
        return self.parts_read()

    def narrow(self, sieve: Sieve) -> bool:
        if sieve.controller:
            return False
        sieve.controller = self.players.side()
        return sieve.controller != ANYONES


@dataclass(eq=False)
class OwnedBy(Filter):
    """One of these players owns it (CR 108.3)."""

    players: Selector

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.players.includes(state, ctx, state.owner(entity))

    def reads(self) -> i64:
        return self.parts_read()

    def narrow(self, sieve: Sieve) -> bool:
        if sieve.owner:
            return False
        sieve.owner = self.players.side()
        return sieve.owner != ANYONES


@dataclass(eq=False)
class Has(Filter):
    """One of its numbers stands in a `relation` to an amount, as in "power 2 or less"."""

    measure: Measure
    relation: str
    amount: Amount

    def __post_init__(self) -> None:
        self.bits = relation_bits(self.relation)

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return is_related(
            self.measure.of(state, ctx, entity), self.bits, self.amount.value(state, ctx)
        )

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class Provided(Filter):
    """Matches anything while the condition holds, and nothing otherwise."""

    condition: Condition

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.condition.holds(state, ctx)

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class AllOf(Filter):
    """It matches every one of the filters."""

    filters: tuple[Filter, ...]

    def __post_init__(self) -> None:
        self.sieve = Sieve(self)

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.sieve.passes(state, ctx, entity)

    def narrow(self, sieve: Sieve) -> bool:
        for each in self.filters:
            sieve.add(each)
        return True

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class AnyOf(Filter):
    """It matches at least one of the filters."""

    filters: tuple[Filter, ...]

    def __post_init__(self) -> None:
        self.sieves = [Sieve(each) for each in self.filters]

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        for sieve in self.sieves:
            if sieve.passes(state, ctx, entity):
                return True
        return False

    def narrow(self, sieve: Sieve) -> bool:
        """What all of them ask for can be asked first."""
        parts = self.sieves
        if not parts:
            return False
        if not sieve.controller and all(each.controller == parts[0].controller for each in parts):
            sieve.controller = parts[0].controller
        if not sieve.owner and all(each.owner == parts[0].owner for each in parts):
            sieve.owner = parts[0].owner
        types: i64 = 0
        for each in parts:
            types |= each.types
        is_covered = False
        if all(each.types != 0 for each in parts):
            is_covered = _narrow_types(sieve, types) and not any(each.subtypes for each in parts)
        elif all(each.subtypes != 0 for each in parts):
            names = [name for each in parts for name in each.subtype_names]
            is_covered = _narrow_subtypes(sieve, tuple(names))
            is_covered = is_covered and not any(each.types for each in parts)
        return is_covered and all(sieve.is_as_strict_as(each) for each in parts)

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class Not(Filter):
    """It does not match the filter."""

    filter: Filter

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return not self.filter.matches(state, ctx, entity)

    def reads(self) -> i64:
        return self.parts_read()

    def narrow(self, sieve: Sieve) -> bool:
        inner = Sieve(self.filter)
        if not inner.tests_only_types():
            return False
        sieve.barred_types |= inner.types
        return True


IS_PLAYER: Final[Filter] = IsPlayer()
IS_CREATURE: Final[Filter] = IsType(("creature",))
