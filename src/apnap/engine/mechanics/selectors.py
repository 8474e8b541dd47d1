"""Words that name objects and players."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.rules.asking import pick
from apnap.engine.rules.library import at_random
from apnap.engine.rules.targeting import entities_in
from apnap.engine.state.context import Context
from apnap.engine.state.event import ATTACK, UNBLOCKED, Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, PLAYERS, index_of, zone_bits
from apnap.engine.state.words import ANYTHING, NEEDS_SIDEBOARDS, ONE, Amount, Filter, Selector


@dataclass(eq=False)
class Source(Selector):
    """This object: the spell itself, or the source of the ability (CR 113.7, 201.5)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ctx.source]

    def includes(self, state: State, ctx: Context, entity: int) -> bool:
        if state.ref(entity) == ctx.source:
            return True
        return len(ctx.moved) > 0 and ctx.follow(state, ctx.source) == entity

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class You(Selector):
    """The controller of the spell or ability (CR 109.5)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ctx.controller]

    def includes(self, state: State, ctx: Context, entity: int) -> bool:
        return entity == ctx.controller

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class Opponents(Selector):
    """Each of your opponents (CR 102.2), in turn order."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return state.opponents(ctx.controller)

    def includes(self, state: State, ctx: Context, entity: int) -> bool:
        return entity != ctx.controller and state.is_player(entity)

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class EachPlayer(Selector):
    """Each player, the active one first (CR 101.4)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return state.players()

    def is_steady(self) -> bool:
        return True


@dataclass(eq=False)
class ActivePlayer(Selector):
    """The player whose turn it is (CR 102.1)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.active_player()]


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


_ROLES: Final[tuple[str, ...]] = ("card", "other", "player")


def role_named(role: str) -> int:
    return index_of(role, _ROLES, "role in an event")


def party_to(event: Event, role: int) -> int:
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
        notes = ctx.source_notes(state, self.name) if self.on_source else ctx.notes
        return list(notes.refs_of(self.name))


@dataclass(eq=False)
class HostOf(Selector):
    """What an Aura or Equipment is attached to (CR 303.4m, 301.5f)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        hosts = [state.host(row) for row in self.of.last_known(state, ctx)]
        return [host for host in hosts if host != NOBODY]

    def is_steady(self) -> bool:
        return self.of.is_steady()


HOST: Final[Selector] = HostOf()


@dataclass(eq=False)
class ControllerOf(Selector):
    """The controllers of some objects (CR 109.4). A player among them stands for themself."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        return unique([state.controller(row) for row in self.of.last_known(state, ctx)])

    def is_steady(self) -> bool:
        return self.of.is_steady()


@dataclass(eq=False)
class OwnerOf(Selector):
    """The owners of some objects (CR 108.3)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        return unique([state.owner(row) for row in self.of.last_known(state, ctx)])

    def is_steady(self) -> bool:
        return self.of.is_steady()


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

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.ref(entity) for entity in self.present(state, ctx)]

    def present(self, state: State, ctx: Context) -> list[int]:
        pool = (
            state.players()
            if self.zone_bits == 1 << PLAYERS
            else entities_in(state, self.zone_bits)
        )
        return [entity for entity in pool if self.filter.matches(state, ctx, entity)]

    def includes(self, state: State, ctx: Context, entity: int) -> bool:
        is_there = self.zone_bits >> state.zone(entity) & 1 != 0
        return is_there and self.filter.matches(state, ctx, entity)

    def needs(self) -> int:
        return NEEDS_SIDEBOARDS if "sideboard" in self.zones else 0

    def zones_read(self) -> int:
        return self.zone_bits | self.filter.zones_read()

    def is_steady(self) -> bool:
        return not self.zone_bits & ~(1 << BATTLEFIELD | 1 << PLAYERS) and self.filter.is_steady()


@dataclass(eq=False)
class Those(Selector):
    """Those of `of` that match, as they are or last were (CR 608.2h)."""

    of: Selector
    filter: Filter

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs = self.of.refs(state, ctx)
        return [ref for ref in refs if self.filter.matches(state, ctx, state.recall(ref))]

    def is_steady(self) -> bool:
        return self.of.is_steady() and self.filter.is_steady()


@dataclass(eq=False)
class AsTheyAre(Selector):
    """The objects in the zones that this spell or ability has moved them to (CR 400.7j)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.ref(entity) for entity in self.of.present(state, ctx)]


@dataclass(eq=False)
class Together(Selector):
    """Everything that any of the `groups` names, once each."""

    groups: tuple[Selector, ...]

    def refs(self, state: State, ctx: Context) -> list[int]:
        return unique([ref for group in self.groups for ref in group.refs(state, ctx)])

    def is_steady(self) -> bool:
        for group in self.groups:
            if not group.is_steady():
                return False
        return True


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
                least = 0 if self.up_to else most
                chosen += pick(
                    state, ctx, player, self.purpose, pool, least, most, self.filter, self.openly
                )
        return [state.ref(entity) for entity in chosen]

    def finds_any(self, state: State, ctx: Context) -> bool:
        needed = 1 if self.up_to else self.count.value(state, ctx)
        for player in self.chooser.players(state, ctx):
            pool = self._pool(state, ctx, player)
            if len([each for each in pool if self.filter.matches(state, ctx, each)]) >= needed:
                return True
        return False

    def _pool(self, state: State, ctx: Context, player: int) -> list[int]:
        pool = self.among.present(state, ctx)
        return (
            [each for each in pool if state.controller(each) == player] if self.their_own else pool
        )


def unique(refs: list[int]) -> list[int]:
    return refs if len(refs) < 2 else list(dict.fromkeys(refs))
