"""The events that abilities trigger on, and that replacement effects watch for."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.state.context import Context
from apnap.engine.state.event import (
    AS_CARD,
    AS_OTHER,
    DAMAGE,
    EVENT_NAMES,
    IN_COMBAT,
    MOVE,
    NO_ROLE,
    STEP,
    Event,
    facets_of_move,
    facets_of_steps,
)
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    GRAVEYARD,
    HIDDEN_ZONES,
    NOBODY,
    STEP_NAMES,
    bits_of,
    zone_bits,
)
from apnap.engine.state.words import ANYTHING, Condition, Filter, Pattern


def role_matches(state: State, ctx: Context, wanted: Filter, ref: i64) -> bool:
    """Whether one party to an event passes a filter. An absent party passes only `anything`."""
    if wanted is ANYTHING:
        return True
    return ref != NOBODY and wanted.matches(state, ctx, state.recall(ref))


@dataclass(eq=False)
class On(Pattern):
    """An event of one of some kinds whose parties, and `label` if given, match (CR 603.2)."""

    events: tuple[str, ...]
    card: Filter = ANYTHING
    other: Filter = ANYTHING
    player: Filter = ANYTHING
    label: str = ""

    def __post_init__(self) -> None:
        self.bits = bits_of(self.events, EVENT_NAMES, "kind of event")

    def kinds(self) -> i64:
        return self.bits

    def own_role(self) -> i64:
        return AS_CARD if Sieve(self.card).is_of_source else NO_ROLE

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        return (
            (not self.label or self.label == event.label)
            and role_matches(state, ctx, self.card, event.card)
            and role_matches(state, ctx, self.other, event.other)
            and role_matches(state, ctx, self.player, event.player)
        )


@dataclass(eq=False)
class Moves(Pattern):
    """An object changes zones (CR 603.6). Zones that are left out can be any.

    An object that leaves the battlefield or a graveyard is judged as it was there (CR 603.10a), and
    any other as it is on arrival, unless `as_it_was`. With `discarded`, the move must be a discard,
    and with `resolved`, that of a spell that has resolved. `under` is who controlled it as it
    entered the battlefield, whoever does now.
    """

    card: Filter = ANYTHING
    origins: tuple[str, ...] = ()
    destinations: tuple[str, ...] = ()
    discarded: bool = False
    as_it_was: bool = False
    resolved: bool = False
    under: Filter = ANYTHING

    def __post_init__(self) -> None:
        self.origin_bits: i64 = zone_bits(self.origins) if self.origins else -1
        self.destination_bits: i64 = zone_bits(self.destinations) if self.destinations else -1
        is_leaving_graveyard = self.origin_bits == 1 << GRAVEYARD and (
            not self.destinations or not self.destination_bits & ~HIDDEN_ZONES
        )
        is_leaving = self.origin_bits == 1 << BATTLEFIELD or is_leaving_graveyard
        self.is_departure = is_leaving or self.as_it_was

    def kinds(self) -> i64:
        return 1 << MOVE

    def own_role(self) -> i64:
        if not Sieve(self.card).is_of_source:
            return NO_ROLE
        return AS_CARD if self.is_departure else AS_OTHER

    def facets(self) -> i64:
        if self.origin_bits == 1 << BATTLEFIELD or (self.origins and not self.destinations):
            return facets_of_move(self.origin_bits, 0)
        return facets_of_move(0, self.destination_bits)

    def looks_back(self) -> bool:
        return self.is_departure

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if not self.origin_bits >> event.origin & self.destination_bits >> event.destination & 1:
            return False
        if self.resolved and event.label != "resolved":
            return False
        if self.discarded and event.label != "discard":
            return False
        if not role_matches(state, ctx, self.under, event.player):
            return False
        return role_matches(state, ctx, self.card, event.card if self.is_departure else event.other)


@dataclass(eq=False)
class StepBegins(Pattern):
    """One of some steps begins, in the turn of a matching player (CR 603.2b)."""

    steps: tuple[str, ...]
    player: Filter = ANYTHING

    def __post_init__(self) -> None:
        self.bits = bits_of(self.steps, STEP_NAMES, "step")

    def kinds(self) -> i64:
        return 1 << STEP

    def facets(self) -> i64:
        return facets_of_steps(self.bits)

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        return self.bits >> event.amount & 1 != 0 and self.player.matches(state, ctx, event.player)


@dataclass(eq=False)
class DamageEvent(Pattern):
    """A source deals damage: only in combat or only outside it, if either is set (CR 120.2)."""

    source: Filter = ANYTHING
    to: Filter = ANYTHING
    combat: bool = False
    noncombat: bool = False

    def kinds(self) -> i64:
        return 1 << DAMAGE

    def own_role(self) -> i64:
        if Sieve(self.source).is_of_source:
            return AS_CARD
        return AS_OTHER if Sieve(self.to).is_of_source else NO_ROLE

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if self.noncombat if event.flags & IN_COMBAT else self.combat:
            return False
        return role_matches(state, ctx, self.source, event.card) and role_matches(
            state, ctx, self.to, event.other
        )


@dataclass(eq=False)
class While(Pattern):
    """An event at which a condition holds. Unlike an intervening "if", it is tested only then."""

    event: Pattern
    condition: Condition

    def kinds(self) -> i64:
        return self.event.kinds()

    def own_role(self) -> i64:
        return self.event.own_role()

    def facets(self) -> i64:
        return self.event.facets()

    def looks_back(self) -> bool:
        return self.event.looks_back()

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if not self.event.matches(state, ctx, event):
            return False
        view = ctx.copy()
        view.event = event
        return self.condition.holds(state, view)


@dataclass(eq=False)
class Either(Pattern):
    """An event that matches one of two patterns, which must agree on looking back (CR 603.1b)."""

    first: Pattern
    second: Pattern

    def __post_init__(self) -> None:
        if self.first.looks_back() != self.second.looks_back():
            raise ValueError("only one of the patterns looks back: use two abilities")

    def kinds(self) -> i64:
        return self.first.kinds() | self.second.kinds()

    def facets(self) -> i64:
        return self.first.facets() | self.second.facets()

    def looks_back(self) -> bool:
        return self.first.looks_back()

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if self.first.kinds() >> event.kind & 1 and self.first.matches(state, ctx, event):
            return True
        return self.second.kinds() >> event.kind & 1 != 0 and self.second.matches(state, ctx, event)
