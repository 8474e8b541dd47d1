"""Words about how objects stand to each other: attached, in combat, alike or chosen."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import SOURCE, unique
from apnap.engine.rules.attaching import attachments
from apnap.engine.state.context import ATTACHMENTS, CHOSEN, EXILED_BY, Context
from apnap.engine.state.inputs import HOSTS, LEAVING, NOTES, PERMANENTS
from apnap.engine.state.keywords import CHANGELING
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import carriers_of
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CARD_TYPES,
    COLOR_NAMES,
    CREATURE,
    EVERY_ZONE,
    NOBODY,
    PAST,
    STACK,
    TYPE_NAMES,
    index_of,
    zone_bits,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import ANYTHING, Filter, Selector


@dataclass(eq=False)
class AttachedTo(Filter):
    """It is attached to a matching object or player (CR 701.3)."""

    host: Filter = ANYTHING

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        host = state.host(entity)
        return host != NOBODY and self.host.matches(state, ctx, state.recall(host))

    def reads(self) -> i64:
        return HOSTS | LEAVING | self.parts_read()


def _attached_to(state: State, entity: i64) -> list[int]:
    """Of a permanent that has left, what was attached to it then (CR 608.2h)."""
    found = attachments(state, state.ref(entity))
    if state.zone(entity) == PAST:
        found += [state.recall(ref) for ref in state.notes(entity).refs_of(ATTACHMENTS)]
    return found


@dataclass(eq=False)
class HasAttachment(Filter):
    """A matching permanent is attached to it (CR 301.5a, 303.4b)."""

    attachment: Filter = ANYTHING

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        for card in _attached_to(state, entity):
            if self.attachment.matches(state, ctx, card):
                return True
        return False

    def reads(self) -> i64:
        return PERMANENTS | self.parts_read()


@dataclass(eq=False)
class IsModified(Filter):
    """It has a counter, Equipment, or an Aura that its controller controls (CR 700.9)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        if state.details(entity).counters:
            return True
        for card in _attached_to(state, entity):
            subtypes = state.traits(card).subtypes
            is_friendly = state.controller(card) == state.controller(entity)
            if "Equipment" in subtypes or (is_friendly and "Aura" in subtypes):
                return True
        return False

    def reads(self) -> i64:
        return PERMANENTS


def _foes(state: State, entity: i64) -> list[int]:
    """An attacker that was removed from combat is blocked no longer (CR 506.4)."""
    is_blocker = state.is_blocking(entity)
    return [
        foe for foe in state.foes(entity) if not is_blocker or state.is_attacking(state.recall(foe))
    ]


@dataclass(eq=False)
class Engages(Filter):
    """It is attacking, or blocking, something that matches (CR 506.3, 509.1g)."""

    foe: Filter

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        for foe in _foes(state, entity):
            if self.foe.matches(state, ctx, state.recall(foe)):
                return True
        return False

    def reads_foes(self) -> bool:
        return True


@dataclass(eq=False)
class FoeOf(Selector):
    """What some creatures are attacking or blocking (CR 506.3, 509.1g)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        return unique([foe for row in self.of.last_known(state, ctx) for foe in _foes(state, row)])

    def reads_foes(self) -> bool:
        return True


@dataclass(eq=False)
class ExiledWith(Filter):
    """One of these objects exiled it (CR 607.2a)."""

    of: Selector = SOURCE

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        exilers = state.notes(entity).refs_of(EXILED_BY)
        if not exilers:
            return False
        for ref in self.of.refs(state, ctx):
            play = state.play(state.recall(ref))  # or the spell that it was did (CR 607.2q)
            if ref == exilers[0] or (play is not None and play.source == exilers[0]):
                return True
        return False


@dataclass(eq=False)
class WasCast(Filter):
    """It was cast, or is about to be, from one of `zones` by a matching player (CR 601.2a)."""

    zones: tuple[str, ...] = ()
    by: Filter = ANYTHING

    def __post_init__(self) -> None:
        self.bits = zone_bits(self.zones) if self.zones else EVERY_ZONE

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        zone = state.last_zone(entity)
        caster = state.controller(entity)
        if zone == STACK or zone == BATTLEFIELD:
            play = state.play(entity)
            if play is None or play.cast_from == NOBODY:
                return False
            zone = play.cast_from
            caster = play.controller
        elif state.replacing or state.entering == entity:
            return False  # it is entering the battlefield without having been cast
        return self.bits >> zone & 1 != 0 and self.by.matches(state, ctx, caster)


_CHOICES: Final[tuple[str, ...]] = ("color", "type", "name")
_CHOSEN_COLOR: Final = 0
_CHOSEN_NAME: Final = 2


@dataclass(eq=False)
class HasChosen(Filter):
    """It has the `color`, `type` or `name` that was chosen for the source (CR 607.2d)."""

    quality: str

    def __post_init__(self) -> None:
        self.index = index_of(self.quality, _CHOICES, "quality to choose")
        self.note = CHOSEN + self.quality

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        chosen = ctx.source_word(state, self.note)
        traits = state.traits(entity)
        if not chosen:
            return False
        if self.index == _CHOSEN_COLOR:
            return traits.colors >> COLOR_NAMES.index(chosen) & 1 != 0
        if self.index == _CHOSEN_NAME:
            return traits.has_name(chosen)
        if chosen in TYPE_NAMES:
            return traits.types >> TYPE_NAMES.index(chosen) & 1 != 0
        return traits.has_subtype(chosen)

    def reads(self) -> i64:
        return NOTES


_QUALITIES: Final[tuple[str, ...]] = ("color", "card_type", "name", "creature_type")
_COLOR: Final = 0
_CARD_TYPE: Final = 1
_NAME: Final = 2


@dataclass(eq=False)
class Shares(Filter):
    """It shares a `color`, `card_type`, `name` or `creature_type` with one of some objects."""

    quality: str
    of: Selector = SOURCE

    def __post_init__(self) -> None:
        self.index = index_of(self.quality, _QUALITIES, "quality to share")

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        for row in self.of.last_known(state, ctx):
            if self._is_shared(state.traits(entity), state.traits(row)):
                return True
        return False

    def _is_shared(self, mine: Traits, theirs: Traits) -> bool:
        if self.index == _COLOR:
            return mine.colors & theirs.colors != 0
        if self.index == _CARD_TYPE:
            return mine.types & theirs.types & CARD_TYPES != 0
        if self.index == _NAME and mine.sides is None:
            return theirs.has_name(mine.name)
        if self.index == _NAME:
            return any(name in theirs.names() for name in mine.names())  # CR 201.2a
        if mine.keywords & theirs.keywords & CHANGELING:
            return True
        for subtype in mine.subtypes + theirs.subtypes:
            if carriers_of(subtype) & CREATURE:
                if mine.has_subtype(subtype) and theirs.has_subtype(subtype):
                    return True
        return False
