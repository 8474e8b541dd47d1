"""Words that name objects and players."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.asking import pick
from apnap.engine.rules.finding import all_matches, count_matches, first_admitted
from apnap.engine.rules.library import at_random
from apnap.engine.state.context import Context
from apnap.engine.state.event import ATTACK, UNBLOCKED, Event
from apnap.engine.state.inputs import (
    EVERY_INPUT,
    HOSTS,
    LEAVING,
    NO_INPUTS,
    NOTES,
    TURN,
    ZONES,
)
from apnap.engine.state.sieve import AN_OPPONENTS, YOURS, Sieve, is_on_side
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    ABILITIES,
    BATTLEFIELD,
    NOBODY,
    PLAYERS,
    STACK,
    index_of,
    zone_bits,
)
from apnap.engine.state.words import ANYTHING, NEEDS_SIDEBOARDS, ONE, Amount, Filter, Selector


@dataclass(eq=False)
class Source(Selector):
    """This object: the spell itself, or the source of the ability (CR 113.7, 201.5)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ctx.source]

    def includes(self, state: State, ctx: Context, entity: i64) -> bool:
        return ctx.names(state, ctx.source, entity)

    def present(self, state: State, ctx: Context) -> list[int]:
        source = state.find(ctx.source)
        return super().present(state, ctx) if source == NOBODY else [source]

    def last_known(self, state: State, ctx: Context) -> list[int]:
        return [state.recall(ctx.source)]

    def is_source(self) -> bool:
        return True

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class You(Selector):
    """The controller of the spell or ability (CR 109.5)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ctx.controller]

    def includes(self, state: State, ctx: Context, entity: i64) -> bool:
        return entity == ctx.controller

    def present(self, state: State, ctx: Context) -> list[int]:
        return [] if state.find(ctx.controller) == NOBODY else [ctx.controller]

    def side(self) -> i64:
        return YOURS

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class Opponents(Selector):
    """Each of your opponents (CR 102.2), in turn order."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return state.opponents(ctx.controller)

    def includes(self, state: State, ctx: Context, entity: i64) -> bool:
        return entity != ctx.controller and state.is_player(entity)

    def side(self) -> i64:
        return AN_OPPONENTS

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class EachPlayer(Selector):
    """Each player, the active one first (CR 101.4)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return state.players()

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class EverySeat(Selector):
    """Each player who began the game, even one who has left it (CR 800.4i)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return list(range(state.player_count))


@dataclass(eq=False)
class InSeat(Selector):
    """The player in one seat, counted from 0: what a change of control locks in (CR 608.2h)."""

    seat: int

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [self.seat] if 0 <= self.seat < state.player_count else []

    def reads(self) -> i64:
        return NO_INPUTS


@dataclass(eq=False)
class ActivePlayer(Selector):
    """The player whose turn it is (CR 102.1)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.active_player()]

    def reads(self) -> i64:
        return TURN


SOURCE: Final[Selector] = Source()
YOU: Final[Selector] = You()
OPPONENTS: Final[Selector] = Opponents()
EACH_PLAYER: Final[Selector] = EachPlayer()
ACTIVE_PLAYER: Final[Selector] = ActivePlayer()


@dataclass(eq=False)
class Targeted(Selector):
    """The targets, still legal, of the `slot`th word "target" in this mode (CR 608.2b)."""

    slot: int = 0

    def __post_init__(self) -> None:
        if self.slot < 0:
            raise ValueError("a target's slot is counted from 0")

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ref for ref in ctx.targets_in(self.slot) if ref != NOBODY]

    def present(self, state: State, ctx: Context) -> list[int]:
        refs = ctx.targets_in(self.slot)
        if len(refs) == 1 and state.find(refs[0]) != NOBODY:
            return [state.entity_of(refs[0])]
        return super().present(state, ctx)


_ROLES: Final[tuple[str, ...]] = ("card", "other", "player")


def role_named(role: str) -> i64:
    return index_of(role, _ROLES, "role in an event")


def party_to(event: Event, role: i64) -> i64:
    return event.card if role == 0 else event.other if role == 1 else event.player


@dataclass(eq=False)
class FromEvent(Selector):
    """The `card`, `other` or `player` of the event being triggered on or replaced (CR 603.2)."""

    role: str = "card"

    def __post_init__(self) -> None:
        self.index = role_named(self.role)

    def refs(self, state: State, ctx: Context) -> list[int]:
        event = ctx.event
        if event is None:
            return []
        ref = party_to(event, self.index)
        return [] if ref == NOBODY else [ref]


@dataclass(eq=False)
class Noted(Selector):
    """What this resolution noted as `name`, or a linked ability noted `on_source` (CR 607)."""

    name: str
    on_source: bool = False

    def refs(self, state: State, ctx: Context) -> list[int]:
        return list(self._noted(state, ctx))

    def present(self, state: State, ctx: Context) -> list[int]:
        found: list[int] = []
        for ref in self._noted(state, ctx):
            ctx.add_present(state, ref, found)
        return found

    def includes(self, state: State, ctx: Context, entity: i64) -> bool:
        for ref in self._noted(state, ctx):
            if ctx.names(state, ref, entity):
                return True
        return False

    def _noted(self, state: State, ctx: Context) -> tuple[int, ...]:
        notes = ctx.source_notes(state, self.name) if self.on_source else ctx.notes
        return notes.refs_of(self.name)

    def reads(self) -> i64:
        return ZONES | (NOTES if self.on_source else 0)


@dataclass(eq=False)
class HostOf(Selector):
    """What an Aura or Equipment is attached to (CR 303.4m, 301.5f)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        hosts = [state.host(row) for row in self.of.last_known(state, ctx)]
        return [host for host in hosts if host != NOBODY]

    def includes(self, state: State, ctx: Context, entity: i64) -> bool:
        if not self.of.is_source():
            return super().includes(state, ctx, entity)
        host = state.host(state.recall(ctx.source))
        return host != NOBODY and ctx.names(state, host, entity)

    def is_host(self) -> bool:
        return self.of.is_source()

    def reads(self) -> i64:
        return HOSTS | LEAVING | self.parts_read()


HOST: Final[Selector] = HostOf()


@dataclass(eq=False)
class ControllerOf(Selector):
    """The controllers of some objects (CR 109.4). A player among them stands for themself."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        return unique([state.controller(row) for row in self.of.last_known(state, ctx)])

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class OwnerOf(Selector):
    """The owners of some objects (CR 108.3)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        return unique([state.owner(row) for row in self.of.last_known(state, ctx)])

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class DefendingPlayer(Selector):
    """The player that an attacker is attacking, or else every one who could be (CR 508.5)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        rows = self.of.last_known(state, ctx)
        players = unique([state.defender(row) for row in rows if state.is_attacking(row)])
        event = ctx.event
        if not players and event is not None and (event.kind == ATTACK or event.kind == UNBLOCKED):
            if event.other != NOBODY and event.card in self.of.refs(state, ctx):  # it left combat
                return [state.protector(state.recall(event.other))]
        return players or state.opponents(state.active_player())


@dataclass(eq=False)
class Every(Selector):
    """Everything in `zones` that matches (CR 109.2). `zones` may also hold `players`."""

    filter: Filter = ANYTHING
    zones: tuple[str, ...] = ("battlefield",)

    def __post_init__(self) -> None:
        self.zone_bits = zone_bits(self.zones)
        self.sieve = Sieve(self.filter)

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.ref(entity) for entity in self.present(state, ctx)]

    def present(self, state: State, ctx: Context) -> list[int]:
        if self.zone_bits == 1 << PLAYERS:
            return [each for each in state.players() if self.sieve.passes(state, ctx, each)]
        return all_matches(state, ctx, self.sieve, self.zone_bits)

    def last_known(self, state: State, ctx: Context) -> list[int]:
        return self.present(state, ctx)

    def count_up_to(self, state: State, ctx: Context, enough: i64) -> i64:
        return count_matches(state, ctx, self.sieve, self.zone_bits, enough)

    def glance(self, state: State, you: i64) -> i64:
        sieve = self.sieve
        if self.zone_bits != 1 << BATTLEFIELD or len(sieve.rest):
            return -1
        for player in range(state.player_count):
            if is_on_side(sieve.controller, you, player):
                if first_admitted(state, you, sieve, state.first(player, BATTLEFIELD)):
                    return 1
        return 0

    def includes(self, state: State, ctx: Context, entity: i64) -> bool:
        is_there = self.zone_bits >> state.zone(entity) & 1 != 0
        return is_there and self.filter.matches(state, ctx, entity)

    def judges_each_alone(self) -> bool:
        return self.zone_bits == 1 << BATTLEFIELD and self.filter.reads() == NO_INPUTS

    def needs(self) -> i64:
        return NEEDS_SIDEBOARDS if "sideboard" in self.zones else 0

    def zones_read(self) -> i64:
        return self.zone_bits | self.filter.zones_read()

    def reads(self) -> i64:
        if self.zone_bits & (1 << STACK | 1 << ABILITIES):  # a play is filled in as it is announced
            return EVERY_INPUT
        return self.sieve.inputs_in(self.zone_bits) | self.filter.reads()


@dataclass(eq=False)
class Those(Selector):
    """Those of `of` that match, as they are or last were (CR 608.2h)."""

    of: Selector
    filter: Filter

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs = self.of.refs(state, ctx)
        return [ref for ref in refs if self.filter.matches(state, ctx, state.recall(ref))]

    def count_up_to(self, state: State, ctx: Context, enough: i64) -> i64:
        if self.of.is_source():
            return i64(self.filter.matches(state, ctx, state.recall(ctx.source)))
        return len(self.refs(state, ctx))

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class AsTheyAre(Selector):
    """The objects in the zones that this spell or ability has moved them to (CR 400.7j)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.ref(entity) for entity in self.of.present(state, ctx)]

    def present(self, state: State, ctx: Context) -> list[int]:
        return self.of.present(state, ctx)

    def count_up_to(self, state: State, ctx: Context, enough: i64) -> i64:
        return len(self.of.present(state, ctx))

    def reads(self) -> i64:
        return ZONES | self.parts_read()


@dataclass(eq=False)
class Together(Selector):
    """Everything that any of the `groups` names, once each."""

    groups: tuple[Selector, ...]

    def refs(self, state: State, ctx: Context) -> list[int]:
        return unique([ref for group in self.groups for ref in group.refs(state, ctx)])

    def reads(self) -> i64:
        return self.parts_read()


@dataclass(eq=False)
class TopOfLibrary(Selector):
    """The top `count` cards of each of some players' libraries (CR 401.2)."""

    of: Selector = YOU
    count: Amount = ONE

    def refs(self, state: State, ctx: Context) -> list[int]:
        count = self.count.value(state, ctx)
        players = self.of.players(state, ctx)
        return [state.ref(card) for player in players for card in state.top_cards(player, count)]


@dataclass(eq=False)
class Pick(Selector):
    """Each `chooser` picks `count` of `among` that match, as the effect is applied (CR 608.2d).

    With `their_own`, each picks among what they control or own. Where `among` holds hidden cards,
    it must not test them: that is for `filter`. `purpose` is the kind of choice that players see.
    """

    among: Selector
    filter: Filter = ANYTHING
    count: Amount = ONE
    up_to: bool = False
    chooser: Selector = YOU
    their_own: bool = False
    at_random: bool = False
    openly: bool = True
    purpose: str = "choose"

    def refs(self, state: State, ctx: Context) -> list[int]:
        chosen: list[int] = []
        for player in self.chooser.players(state, ctx):
            pool = [each for each in self._pool(state, ctx, player) if each not in chosen]
            most = max(self.count.value(state, ctx), 0)
            if self.at_random:
                pool = [each for each in pool if self.filter.matches(state, ctx, each)]
                chosen += at_random(state, pool, most)
            else:
                least = i64(0) if self.up_to else most
                chosen += pick(
                    state, ctx, player, self.purpose, pool, least, most, self.filter, self.openly
                )
        return [state.ref(entity) for entity in chosen]

    def finds_any(self, state: State, ctx: Context) -> bool:
        needed = i64(1) if self.up_to else self.count.value(state, ctx)
        for player in self.chooser.players(state, ctx):
            pool = self._pool(state, ctx, player)
            if len([each for each in pool if self.filter.matches(state, ctx, each)]) >= needed:
                return True
        return False

    def _pool(self, state: State, ctx: Context, player: i64) -> list[int]:
        pool = self.among.present(state, ctx)
        return (
            [each for each in pool if state.controller(each) == player] if self.their_own else pool
        )


def unique(refs: list[int]) -> list[int]:
    return refs if len(refs) < 2 else list(dict.fromkeys(refs))


def in_turn_order(state: State, players: list[int]) -> list[int]:
    """CR 101.4."""
    return players if len(players) < 2 else [each for each in state.players() if each in players]
