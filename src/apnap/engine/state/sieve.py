"""A filter, sorted into the tests that a few bits settle and the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from apnap.engine.state.inputs import ANY_PERMANENT, ZONES, permanents_of_types
from apnap.engine.state.keywords import CHANGELING
from apnap.engine.state.subtypes import SHARED_SUBTYPE_BITS
from apnap.engine.state.terms import ABILITIES, BATTLEFIELD, PLAYER_TYPE, STACK
from apnap.engine.state.words import Filter

if TYPE_CHECKING:
    from apnap.engine.state.context import Context
    from apnap.engine.state.state import State
    from apnap.engine.state.traits import Traits


# Whose it must be.
ANYONES: Final = 0
YOURS: Final = 1
AN_OPPONENTS: Final = 2


@final
class Sieve:
    """It passes what has one of the `types`, `subtypes` and `colors`, where those are not 0."""

    def __init__(self, wanted: Filter) -> None:
        self.types: i64 = 0
        self.barred_types: i64 = 0
        self.subtypes: i64 = 0
        self.subtype_names: tuple[str, ...] = ()
        self.colors: i64 = 0
        self.zones: i64 = -1
        self.controller: i64 = ANYONES
        self.owner: i64 = ANYONES
        self.is_of_source = False  # it passes nothing but the source
        self.rest = vec[Filter]()
        self.add(wanted)

    def add(self, wanted: Filter) -> None:
        if not wanted.narrow(self):
            self.rest = append(self.rest, wanted)

    def tests_only_types(self) -> bool:
        is_anyones = self.controller == ANYONES and self.owner == ANYONES
        return self.types != 0 and not self.subtypes and is_anyones and self.is_as_strict_as(self)

    def tests_only_whose(self) -> bool:
        return not (self.types or self.subtypes) and self.is_as_strict_as(self)

    def is_as_strict_as(self, other: Sieve) -> bool:
        """Whether it makes all of the other's tests, but for those of types and subtypes."""
        if len(other.rest) or other.colors or other.barred_types or other.zones != -1:
            return False
        return other.controller in (ANYONES, self.controller) and other.owner in (
            ANYONES,
            self.owner,
        )

    def inputs_in(self, zones: i64) -> i64:
        """The moves that can change what it finds in some zones."""
        types = self.types & ~PLAYER_TYPE
        inputs = zones & ZONES | (zones >> ABILITIES & 1) << STACK
        if types and zones >> BATTLEFIELD & 1:
            return inputs ^ (ANY_PERMANENT | permanents_of_types(types))
        return inputs

    def passes(self, state: State, ctx: Context, entity: i64) -> bool:
        return self.admits(state, ctx.controller, entity) and self.passes_the_rest(
            state, ctx, entity
        )

    def passes_the_rest(self, state: State, ctx: Context, entity: i64) -> bool:
        for each in self.rest:
            if not each.matches(state, ctx, entity):
                return False
        return True

    def admits(self, state: State, you: i64, entity: i64) -> bool:
        """Whether it passes the tests that bits settle."""
        traits = state.traits(entity)
        types = traits.types | (PLAYER_TYPE if state.is_player(entity) else 0)
        if (self.types and not types & self.types) or types & self.barred_types:
            return False
        if self.colors and not traits.colors & self.colors:
            return False
        if self.subtypes and not traits.subtype_bits & self.subtypes:
            if not (traits.keywords & CHANGELING and self.subtypes & SHARED_SUBTYPE_BITS):
                return False
        if self.subtypes & SHARED_SUBTYPE_BITS and not self._has_subtype(traits):
            return False
        if self.controller and not is_on_side(self.controller, you, state.controller(entity)):
            return False
        if self.owner and not is_on_side(self.owner, you, state.owner(entity)):
            return False
        return self.zones == -1 or self.zones >> state.zone(entity) & 1 != 0

    def _has_subtype(self, traits: Traits) -> bool:
        for name in self.subtype_names:
            if traits.has_subtype(name):
                return True
        return False


def is_on_side(side: i64, you: i64, player: i64) -> bool:
    return side == ANYONES or (player == you) == (side == YOURS)
