"""Effects that move objects between zones, and how a permanent arrives."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import SOURCE, YOU, Pick
from apnap.engine.rules import permanents
from apnap.engine.rules.asking import ask_entity, put_in_order
from apnap.engine.rules.attaching import can_attach, is_aura
from apnap.engine.rules.faces import face_down_values
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import enter_showing, move_all, planned_move
from apnap.engine.rules.turning import other_face
from apnap.engine.state.abilities import Ability
from apnap.engine.state.context import Context
from apnap.engine.state.event import ENTERS_TAPPED, FACE_DOWN, TO_BOTTOM, Event
from apnap.engine.state.flags import HAS_ATTACKERS
from apnap.engine.state.kit import Kit
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import (
    BATTLE,
    BATTLEFIELD,
    DECLARE_ATTACKERS,
    END_COMBAT,
    LARGEST_NUMBER,
    LIBRARY,
    NOBODY,
    PLANESWALKER,
    STACK,
    TYPE_NAMES,
    bits_of,
    index_of,
    zone_bits,
    zone_named,
)
from apnap.engine.state.traits import intrinsic_abilities
from apnap.engine.state.words import ONE, ZERO, Amount, Change, Effect, Filter, Selector, Word

_ORDERS: Final[tuple[str, ...]] = ("chosen", "random")


@dataclass(eq=False)
class WithCounters(Word):
    """Counters that an object is given as it arrives in a zone (CR 122.6)."""

    kind: str
    count: Amount = ONE


@dataclass(eq=False)
class FaceDownAs(Word):
    """What a face-down permanent is, by default a 2/2 creature with no text (CR 708.2, 708.2a)."""

    types: tuple[str, ...] = ("creature",)
    subtypes: tuple[str, ...] = ()
    power: int = 2
    toughness: int = 2
    abilities: tuple[Ability, ...] = ()

    def __post_init__(self) -> None:
        self.values = face_down_values(Kit(intrinsic_abilities(self.subtypes) + self.abilities))
        self.values.types = bits_of(self.types, TYPE_NAMES, "type")
        self.values.subtypes = self.subtypes
        self.values.power = self.power
        self.values.toughness = self.toughness


@dataclass(eq=False)
class Arrival(Word):
    """How an object arrives: tapped, attacking, attached or with counters (CR 110.5b, 508.4).

    With `attacking`, its controller picks what it attacks, out of `attacked` if that is given. A
    card that cannot enter `transformed` stays where it is (CR 712.14a). `changes` are what it is
    from the moment that it enters (CR 611.2e).
    """

    tapped: bool = False
    attacking: bool = False
    attacked: Selector | None = None
    attached_to: Selector | None = None
    counters: tuple[WithCounters, ...] = ()
    transformed: bool = False
    face_down_as: FaceDownAs | None = None
    changes: tuple[Change, ...] = ()

    def __post_init__(self) -> None:
        self.changing = Continuous(SOURCE, self.changes) if self.changes else None

    def carry_out(self, state: State, ctx: Context, planned: list[Event]) -> list[Event]:
        """Make the moves, and return those that happened."""
        if self.transformed or self.face_down_as is not None:
            planned = [event for event in planned if self._turn(state, event)]
        if self.attached_to is not None and planned:
            planned = _with_host(state, ctx, planned, self.attached_to.present(state, ctx))
        for event in planned:
            if self.tapped:
                event.flags |= ENTERS_TAPPED
            for each in self.counters:
                event.add_counters(each.kind, max(each.count.value(state, ctx), 0))
            if self.changing is not None:
                event.under_way().arrives_as.append(Active(self.changing, ctx, 0))
        if ctx.held_moves is not None:
            ctx.held_moves.extend(planned)
            return []
        moves = move_all(state, planned, ctx)
        self.finish(state, ctx, moves)
        return moves

    def finish(self, state: State, ctx: Context, moves: list[Event]) -> None:
        if self.attacking:
            for event in moves:
                self._join_attack(state, ctx, state.find(event.other))

    def _turn(self, state: State, event: Event) -> bool:
        card = state.entity_of(event.card)
        if event.destination != BATTLEFIELD or event.origin == BATTLEFIELD:
            return True
        values = other_face(state, card) if self.face_down_as is None else self.face_down_as.values
        if values is not None:
            enter_showing(state, event, values)
        return values is not None

    def _join_attack(self, state: State, ctx: Context, card: i64) -> None:
        """CR 506.3a-c."""
        if card == NOBODY or state.zone(card) != BATTLEFIELD or not state.can_fight(card):
            return
        player = state.controller(card)
        if player != state.active_player() or not DECLARE_ATTACKERS <= state.step() <= END_COMBAT:
            return
        others = [
            each for each in state.permanents() if state.has_type(each, PLANESWALKER | BATTLE)
        ]
        foes = [each for each in state.players() + others if state.protector(each) != player]
        if self.attacked is not None:
            allowed = self.attacked.present(state, ctx)
            foes = [each for each in foes if each in allowed]
        if foes:
            state.set_attacking(card, ask_entity(state, ctx, player, "attacked", foes), False)
            state.set_step_flag(HAS_ATTACKERS, True)
            refresh(state)


def _with_host(state: State, ctx: Context, planned: list[Event], hosts: list[int]) -> list[Event]:
    if not hosts:  # CR 303.4i
        return [event for event in planned if not is_aura(state, state.entity_of(event.card))]
    for event in planned:
        able = [host for host in hosts if can_attach(state, state.entity_of(event.card), host)]
        host = (
            ask_entity(state, ctx, event.player, "attach", able) if len(able) > 1 else i64(NOBODY)
        )
        event.host = state.ref(i64((able or hosts)[0]) if host == NOBODY else host)
    return planned


PLAINLY: Final = Arrival()


@dataclass(eq=False)
class Move(Effect):
    """Puts objects into the zone `to`, if they are still in one of `origins` (CR 400.6, 400.7).

    A permanent enters under its owner's control unless `controller` is given. In a library the
    cards go on the `bottom`, or under `depth` others, in a `random` order or one `chosen` by
    `arranger`, who is otherwise their owner (CR 401.4, 401.7).
    """

    what: Selector
    to: str
    origins: tuple[str, ...] = ("any",)
    controller: Selector | None = None
    arrival: Arrival = PLAINLY
    bottom: bool = False
    depth: Amount = ZERO
    order: str = "chosen"
    arranger: Selector | None = None
    face_down: bool = False

    def __post_init__(self) -> None:
        self.destination = zone_named(self.to)
        self.origin_bits = zone_bits(self.origins)
        self.is_random = index_of(self.order, _ORDERS, "order") == 1
        if self.destination == STACK:
            raise ValueError("an object gets onto the stack only by being cast or copied")

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self._movable(state, self.what.present(state, ctx))
        depth = 0
        if self.destination == LIBRARY:
            depth = max(self.depth.value(state, ctx), 0)
            cards = self._arranged(state, ctx, cards)
        controllers = [] if self.controller is None else self.controller.players(state, ctx)
        planned = []
        for card in cards:
            if self.destination == LIBRARY and state.zone(card) == LIBRARY:
                state.reposition(card, LARGEST_NUMBER if self.bottom else depth)
                ctx.acted_on(state.ref(card))
                continue
            event = planned_move(state, card, self.destination)
            event.amount = depth
            event.flags |= (TO_BOTTOM if self.bottom else 0) | (FACE_DOWN if self.face_down else 0)
            if controllers and self.destination == BATTLEFIELD:
                event.player = controllers[0]
            planned.append(event)
        for event in self.arrival.carry_out(state, ctx, planned):
            if event.destination == self.destination:
                ctx.acted_on(event.card)
        if self.destination == LIBRARY:
            self.hide_order(state, ctx, cards)
            refresh(state)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.what.finds_any(state, ctx)

    def _movable(self, state: State, entities: list[int]) -> list[int]:
        return [
            each
            for each in entities
            if self.origin_bits >> state.zone(each) & 1 and not state.is_ability(each)
        ]

    def _arranger_for(self, state: State, ctx: Context, owner: i64) -> i64:
        players = [] if self.arranger is None else self.arranger.players(state, ctx)
        return i64(players[0]) if players else owner

    def _arranged(self, state: State, ctx: Context, cards: list[int]) -> list[int]:
        """The cards in the order to put them in. A player names them from the top down."""
        if self.is_random:
            state.shuffle_list(cards)
            return cards
        arranged = [card for card in cards if state.is_token(card)]
        for owner in state.players():
            own = [card for card in cards if state.owner(card) == owner and card not in arranged]
            own = put_in_order(state, ctx, self._arranger_for(state, ctx, owner), "order", own)
            arranged += own if self.bottom else own[::-1]
        return arranged

    def hide_order(self, state: State, ctx: Context, cards: list[int]) -> None:
        for owner in state.players():
            own = [c for c in cards if state.zone(c) == LIBRARY and state.owner(c) == owner]
            if len(own) > 1:
                seats = i64(0) if self.is_random else 1 << self._arranger_for(state, ctx, owner)
                for card in own:
                    state.set_seen_by(card, state.seen_by(card) & seats)


@dataclass(eq=False)
class Destroy(Effect):
    """Destroys permanents, all at once (CR 701.8a, 701.19c)."""

    what: Selector
    can_regenerate: bool = True

    def resolve(self, state: State, ctx: Context) -> None:
        cards = self.what.present_in(state, ctx, BATTLEFIELD)
        for event in permanents.destroy(state, cards, ctx, self.can_regenerate):
            ctx.acted_on(event.card)


@dataclass(eq=False)
class Sacrifice(Effect):
    """Each of the players `by` sacrifices those of the permanents they control (CR 701.21a)."""

    what: Selector = SOURCE
    by: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for event in permanents.sacrifice(state, self.able(state, ctx), ctx):
            ctx.acted_on(event.card)

    def is_possible(self, state: State, ctx: Context) -> bool:
        if isinstance(self.what, Pick):
            return self.what.finds_any(state, ctx)
        return len(self.able(state, ctx)) > 0

    def able(self, state: State, ctx: Context) -> list[int]:
        players = self.by.players(state, ctx)
        return [
            card
            for card in self.what.present_in(state, ctx, BATTLEFIELD)
            if state.controller(card) in players
            and permanents.can_sacrifice(state, card, state.controller(card))
        ]


@dataclass(eq=False)
class CanBeSacrificed(Filter):
    """It is a permanent that its controller is able to sacrifice (CR 701.21a)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return permanents.can_sacrifice(state, entity, state.controller(entity))
