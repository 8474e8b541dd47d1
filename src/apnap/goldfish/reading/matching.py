"""What can be told of a filter or a selector without a game."""

from collections.abc import Mapping, Sequence

from apnap.engine.mechanics.drawing import FOUND
from apnap.engine.mechanics.filters import (
    AllOf,
    Among,
    AnyOf,
    ControlledBy,
    HasStatus,
    IsSubtype,
    IsType,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.selectors import (
    Every,
    Noted,
    Opponents,
    Pick,
    Source,
    Targeted,
    Those,
    TopOfLibrary,
    You,
)
from apnap.engine.state.abilities import Target
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.terms import EVERY_ZONE, LIBRARY, TYPE_NAMES, bits_of, zone_bits
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Filter, Selector


def could_match(wanted: Filter, traits: Traits) -> bool:
    return _matches(wanted, traits) is not False


def _matches(wanted: Filter, traits: Traits) -> bool | None:
    """None if it depends on more than the printed types."""
    if isinstance(wanted, IsType):
        return traits.types & bits_of(wanted.types, TYPE_NAMES, "type") != 0
    if isinstance(wanted, IsSubtype):
        return traits.has_subtype(wanted.subtype)
    if isinstance(wanted, Not):
        inner = _matches(wanted.filter, traits)
        return None if inner is None else not inner
    if isinstance(wanted, (AllOf, AnyOf)):
        decisive = isinstance(wanted, AnyOf)
        answers = [_matches(each, traits) for each in wanted.filters]
        return decisive if decisive in answers else None if None in answers else not decisive
    return None


class Scope:
    """Where the objects that a selector names can be, and the filters that they have passed."""

    def __init__(
        self, what: Selector, targets: Sequence[Target], names: Mapping[str, "Scope"] | None = None
    ) -> None:
        self.zones: int = EVERY_ZONE
        self.filters: list[Filter] = []
        while isinstance(what, (Pick, Those)):
            self.filters.append(what.filter)
            what = what.among if isinstance(what, Pick) else what.of
        self.is_source = isinstance(what, Source)
        self.is_found = isinstance(what, Noted) and what.name == FOUND and not what.on_source
        if isinstance(what, Noted) and names and what.name in names and not what.on_source:
            named = names[what.name]
            self.zones, self.is_found = named.zones, named.is_found
            self.filters += named.filters
        elif self.is_found or isinstance(what, TopOfLibrary):
            self.zones = 1 << LIBRARY
        elif isinstance(what, Every):
            self.zones = zone_bits(what.zones)
            self.filters.append(what.filter)
        elif isinstance(what, Targeted) and what.slot < len(targets):
            self.zones = targets[what.slot].zone_bits
            self.filters.append(targets[what.slot].filter)

    def is_the_opponents(self) -> bool:
        return any(is_the_opponents(each) for each in self.filters)

    def could_hold(self, traits: Traits) -> bool:
        return all(could_match(each, traits) for each in self.filters)

    def holds_only_tokens(self) -> bool:
        parts = [
            part
            for each in self.filters
            for part in getattr(each, "filters", [each])
            if not isinstance(each, AnyOf)
        ]
        return any(isinstance(part, HasStatus) and part.statuses == ("token",) for part in parts)

    def types(self) -> int:
        """A bit set of which each object has one, or -1."""
        return next((types for each in self.filters if (types := Sieve(each).types)), -1)


def is_just(wanted: Filter, sort: type[Selector]) -> bool:
    """Whether it passes only what a selector of one sort names."""
    return isinstance(wanted, Among) and isinstance(wanted.of, sort)


def is_the_opponents(wanted: Filter) -> bool:
    if isinstance(wanted, (AllOf, AnyOf)):
        return (any if isinstance(wanted, AllOf) else all)(map(is_the_opponents, wanted.filters))
    if isinstance(wanted, Not):
        return isinstance(wanted.filter, ControlledBy) and isinstance(wanted.filter.players, You)
    return isinstance(wanted, (ControlledBy, OwnedBy)) and isinstance(wanted.players, Opponents)
