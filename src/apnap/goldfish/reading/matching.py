"""What can be told of a filter or a selector without a game."""

from collections.abc import Mapping, Sequence

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare, is_related
from apnap.engine.mechanics.drawing import FOUND
from apnap.engine.mechanics.filters import (
    AllOf,
    Among,
    AnyOf,
    ControlledBy,
    Has,
    HasStatus,
    IsSubtype,
    IsType,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.measures import Counters, ManaValue
from apnap.engine.mechanics.rare.mana_symbols import HasManaCost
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
from apnap.engine.state.card import Card
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.terms import EVERY_ZONE, LAND, LIBRARY, TYPE_NAMES, bits_of, zone_bits
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Condition, Filter, Number, Selector


def could_match(wanted: Filter, traits: Traits, gained: int | None = None) -> bool:
    """If it can be changed, `gained` are the types that it may be given."""
    return _matches(wanted, traits, gained) is not False


def _matches(wanted: Filter, traits: Traits, gained: int | None) -> bool | None:
    """None if it depends on more than what is printed."""
    if isinstance(wanted, IsType):
        has_type = (traits.types | (gained or 0)) & bits_of(wanted.types, TYPE_NAMES, "type") != 0
        return None if has_type and gained is not None else has_type
    if isinstance(wanted, Not):
        inner = _matches(wanted.filter, traits, gained)
        return None if inner is None else not inner
    if isinstance(wanted, (AllOf, AnyOf)):
        decisive = isinstance(wanted, AnyOf)
        answers = [_matches(each, traits, gained) for each in wanted.filters]
        return decisive if decisive in answers else None if None in answers else not decisive
    if gained is not None:
        return None
    if isinstance(wanted, IsSubtype):
        return traits.has_subtype(wanted.subtype)
    cost = None if traits.cost is None else traits.cost.mana_cost
    if cost is None or cost.x_count or traits.sides is not None:
        return None
    if isinstance(wanted, HasManaCost):
        return None if cost.mana_value() == wanted.mana_value else False
    if isinstance(wanted, Has) and isinstance(wanted.measure, ManaValue):
        if isinstance(wanted.amount, Number):
            return is_related(cost.mana_value(), wanted.bits, wanted.amount.number)
    return None


def lands_needed(condition: Condition | None) -> int:
    """How many lands there must be for it to hold."""
    match condition:
        case Compare(left=Count(of=Every() as lands), relation=">=", right=Number(number=number)):
            is_of_lands = lands.zones == ("battlefield",) and Sieve(lands.filter).types == LAND
            return number if is_of_lands else 0
    return 0


def counters_read(amount: object) -> str | None:
    """Their kind, if it is the number of some counters on the source."""
    if isinstance(amount, Measured) and isinstance(amount.measure, Counters):
        return (amount.measure.kind or None) if amount.of.is_source() else None
    return None


def is_host(what: Selector) -> bool:
    if isinstance(what, Every) and isinstance(what.filter, Among):
        return what.filter.of.is_host()
    return what.is_host()


class Scope:
    """Where the objects that a selector names can be, and the filters that they have passed."""

    def __init__(
        self, what: Selector, targets: Sequence[Target], names: Mapping[str, "Scope"] | None = None
    ) -> None:
        self.zones: int = EVERY_ZONE
        self.most: int | None = None  # of the objects, where that has been worked out
        self.filters: list[Filter] = []
        while isinstance(what, (Pick, Those)):
            self.filters.append(what.filter)
            what = what.among if isinstance(what, Pick) else what.of
        self.is_source = isinstance(what, Source)
        self.is_targeted = isinstance(what, Targeted)
        self.is_found = isinstance(what, Noted) and what.name == FOUND and not what.on_source
        if isinstance(what, Noted) and names and what.name in names and not what.on_source:
            named = names[what.name]
            self.zones, self.is_found = named.zones, named.is_found
            self.is_source = named.is_source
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

    def could_hold(self, traits: Traits, gained: int | None = None) -> bool:
        return all(could_match(each, traits, gained) for each in self.filters)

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
    if is_just(wanted, Opponents):
        return True
    return isinstance(wanted, (ControlledBy, OwnedBy)) and isinstance(wanted.players, Opponents)


def is_of_others(wanted: Filter) -> bool:
    """Whether it never passes the source."""
    if isinstance(wanted, AllOf):
        return any(map(is_of_others, wanted.filters))
    return isinstance(wanted, Not) and is_just(wanted.filter, Source)


def is_of_commanders(wanted: Filter) -> bool:
    if isinstance(wanted, AllOf):
        return any(map(is_of_commanders, wanted.filters))
    return isinstance(wanted, HasStatus) and wanted.statuses == ("commander",)


def is_land(card: Card) -> bool:
    return card.traits.types & LAND != 0
