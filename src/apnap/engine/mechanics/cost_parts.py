"""Costs other than mana and {T} (CR 118)."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.crewing import power_for
from apnap.engine.mechanics.measures import mana_value
from apnap.engine.rules.asking import ask_entity, pick
from apnap.engine.rules.counters import can_get_counters, put_counters, remove_counters
from apnap.engine.rules.library import at_random, discard, mill, reveal
from apnap.engine.rules.life import can_pay_life, pay_life
from apnap.engine.rules.mana_pool import keeps_books
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.permanents import can_sacrifice, sacrifice, tap
from apnap.engine.rules.purse import has_set_aside
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Activated, ManaAbility, Spell
from apnap.engine.state.card import words_within
from apnap.engine.state.context import SET_ASIDE, Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.inputs import COUNTERS, EVERY_INPUT, LIFE
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_CREW, CANT_PAY_BY_SACRIFICE
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CREATURE,
    EXILE,
    HAND,
    LIBRARY,
    NOBODY,
    index_of,
    zone_named,
)
from apnap.engine.state.words import (
    HURTS,
    NEEDS_DECISION,
    ONE,
    USES_UP_SOURCE,
    Amount,
    CostPart,
    Effect,
    Filter,
    Number,
)

_ACTIONS: Final[tuple[str, ...]] = (
    "sacrifice",
    "discard",
    "cycle",
    "exile",
    "return",
    "tap",
    "reveal",
)
_SACRIFICE: Final = 0
_DISCARD: Final = 1
_CYCLE: Final = 2
_EXILE: Final = 3
_RETURN: Final = 4
_TAP: Final = 5

PAID: Final = "paid "  # with the action, the name of the note of what it was done to


def _due(state: State, ctx: Context, amount: Amount | None) -> i64:
    """A cost with no amount takes X."""
    return ctx.x if amount is None else max(amount.value(state, ctx), 0)


@dataclass(eq=False)
class PayWith(CostPart):
    """`sacrifice`, `discard`, `cycle`, `exile`, `return`, `tap` or `reveal` objects (CR 118.1).

    They are `count` (or X, if it is null) of the payer's in `zone` that match `filter`, or the
    source itself if there is no filter. They are noted as `paid sacrifice`, and so on. An X in the
    filter is announced too, and stands for a mana value.
    """

    action: str
    filter: Filter | None = None
    count: Amount | None = ONE
    zone: str = "battlefield"
    at_random: bool = False

    def __post_init__(self) -> None:
        self.code = index_of(self.action, _ACTIONS, "way to pay with an object")
        self.zone_index = zone_named(self.zone)
        self.note = PAID + self.action
        inner = [] if self.filter is None else words_within(self.filter)
        self.has_x_in_filter = any(isinstance(word, X) for word in inner)

    def can_pay(self, state: State, ctx: Context) -> bool:
        wanted = self.filter
        missing = _due(state, ctx, self.count)
        if wanted is None:
            return missing <= i64(self._fit_source(state, ctx) != NOBODY)
        card = state.first(ctx.controller, self.zone_index)
        while card and missing > 0:
            if wanted.matches(state, ctx, card) and self._is_in_pool(state, ctx, card):
                missing -= 1
            card = state.after(card)
        return missing <= 0

    def largest_x(self, state: State, ctx: Context) -> i64:
        if self.has_x_in_filter:
            return max([0, *[mana_value(state, card) for card in self._pool(state, ctx)]])
        return len(self._matching(state, ctx)) if self.count is None else -1

    def is_uneven(self) -> bool:
        return self.has_x_in_filter

    def taps_permanents(self) -> bool:
        return self.code == _TAP

    def burden(self) -> i64:
        return USES_UP_SOURCE if self.filter is None else NEEDS_DECISION

    def reads(self) -> i64:
        return self.parts_read() if self.filter is None and self.code != _TAP else i64(EVERY_INPUT)

    def pay(self, state: State, ctx: Context) -> None:
        cards = self._choose(state, ctx)
        ctx.notes = ctx.notes.with_refs(
            self.note,
            ctx.notes.refs_of(self.note) + tuple([state.ref(card) for card in cards]),
        )
        code = self.code
        if code == _SACRIFICE:
            sacrifice(state, cards, ctx)
        elif code == _DISCARD:
            discard(state, cards, ctx)
        elif code == _CYCLE:  # CR 702.29c
            for move in discard(state, cards, ctx):
                announce(state, ACTION, move.other, NOBODY, ctx.controller, ctx.x, "cycle")
        elif code == _EXILE or code == _RETURN:
            move_cards(state, cards, EXILE if code == _EXILE else HAND, ctx)
        elif code == _TAP:
            for card in cards:
                tap(state, card)
        else:
            reveal(state, cards)

    def _choose(self, state: State, ctx: Context) -> list[int]:
        wanted = self.filter
        count = _due(state, ctx, self.count)
        if wanted is None:
            return self._matching(state, ctx)
        if self.at_random:
            return at_random(state, self._matching(state, ctx), count)
        pool = self._pool(state, ctx)
        return pick(state, ctx, ctx.controller, self.action, pool, count, count, wanted, True)

    def _matching(self, state: State, ctx: Context) -> list[int]:
        wanted = self.filter
        if wanted is not None:
            return [card for card in self._pool(state, ctx) if wanted.matches(state, ctx, card)]
        source = self._fit_source(state, ctx)
        return [] if source == NOBODY else [source]

    def _fit_source(self, state: State, ctx: Context) -> i64:
        source = ctx.follow(state, ctx.source)
        is_there = source != NOBODY and state.zone(source) == self.zone_index
        return source if is_there and self._is_fit(state, ctx, source) else i64(NOBODY)

    def _pool(self, state: State, ctx: Context) -> list[int]:
        cards = state.cards(ctx.controller, self.zone_index)
        return [card for card in cards if self._is_in_pool(state, ctx, card)]

    def _is_in_pool(self, state: State, ctx: Context, card: i64) -> bool:
        # A spell will be on the stack by the time that it is paid for (CR 601.2a).
        is_the_spell = isinstance(ctx.ability, Spell) and state.ref(card) == ctx.source
        return not is_the_spell and self._is_fit(state, ctx, card)

    def _is_fit(self, state: State, ctx: Context, card: i64) -> bool:
        if self.code == _SACRIFICE:
            is_barred = ctx.ability is not None and applies(state, CANT_PAY_BY_SACRIFICE, card)
            return not is_barred and can_sacrifice(state, card, ctx.controller)
        if self.code != _RETURN and has_set_aside(ctx):
            if state.ref(card) in ctx.notes.refs_of(SET_ASIDE):
                return False
        if self.code != _TAP:
            return True
        ability = ctx.ability
        if state.ref(card) == ctx.source and isinstance(ability, (Activated, ManaAbility)):
            if ability.cost.tap and self in ability.cost.parts:
                return False  # it is needed for {T}
        return not state.is_tapped(card)


@dataclass(eq=False)
class PayLife(CostPart):
    """Pay `amount` life, or X if it is null (CR 119.4)."""

    amount: Amount | None = ONE

    def can_pay(self, state: State, ctx: Context) -> bool:
        return can_pay_life(state, ctx.controller, _due(state, ctx, self.amount), ctx)

    def pay(self, state: State, ctx: Context) -> None:
        life = _due(state, ctx, self.amount)
        if keeps_books(state):
            ctx.notes = ctx.notes.with_number(PAID + "life", life)
        pay_life(state, ctx.controller, life)

    def largest_x(self, state: State, ctx: Context) -> i64:
        if self.amount is not None:
            return -1
        return state.life(ctx.controller) if can_pay_life(state, ctx.controller, 1, ctx) else i64(0)

    def burden(self) -> i64:
        return NEEDS_DECISION if self.amount is None else HURTS

    def reads(self) -> i64:
        return LIFE | self.parts_read()


@dataclass(eq=False)
class PayCounters(CostPart):
    """Remove `count` counters, or X if it is null, from the source or the payer (CR 107.14, 606.4).

    How many is noted as `paid counters`.
    """

    kind: str
    count: Amount | None = ONE
    from_player: bool = False

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self._available(state, ctx) >= _due(state, ctx, self.count)

    def pay(self, state: State, ctx: Context) -> None:
        count = _due(state, ctx, self.count)
        ctx.notes = ctx.notes.with_number(PAID + "counters", count)
        if count:
            remove_counters(state, self._bearer(state, ctx), self.kind, count)

    def largest_x(self, state: State, ctx: Context) -> i64:
        return self._available(state, ctx) if self.count is None else i64(-1)

    def burden(self) -> i64:
        return HURTS if isinstance(self.count, Number) and not self.from_player else NEEDS_DECISION

    def reads(self) -> i64:
        return COUNTERS | self.parts_read()

    def _bearer(self, state: State, ctx: Context) -> i64:
        return ctx.controller if self.from_player else state.find(ctx.source)

    def _available(self, state: State, ctx: Context) -> i64:
        bearer = self._bearer(state, ctx)
        return i64(0) if bearer == NOBODY else state.counters(bearer, self.kind)


@dataclass(eq=False)
class PayByAddingCounters(CostPart):
    """Put counters on the source, as a loyalty ability with a plus sign does (CR 606.4)."""

    kind: str
    count: Amount = ONE

    def can_pay(self, state: State, ctx: Context) -> bool:
        source = state.find(ctx.source)
        if source == NOBODY or state.zone(source) != BATTLEFIELD:
            return False
        return _due(state, ctx, self.count) == 0 or can_get_counters(state, source, self.kind)

    def pay(self, state: State, ctx: Context) -> None:
        count = _due(state, ctx, self.count)
        put_counters(state, state.find(ctx.source), self.kind, count, ctx.controller, False)

    def burden(self) -> i64:
        return HURTS


@dataclass(eq=False)
class PayFromLibrary(CostPart):
    """Mill, or `exile`, the top cards of your library, which must have that many (CR 701.17b)."""

    count: Amount = ONE
    exile: bool = False

    def can_pay(self, state: State, ctx: Context) -> bool:
        return state.count(ctx.controller, LIBRARY) >= _due(state, ctx, self.count)

    def pay(self, state: State, ctx: Context) -> None:
        count = _due(state, ctx, self.count)
        if self.exile:
            moves = move_cards(state, state.top_cards(ctx.controller, count), EXILE, ctx)
        else:
            moves = mill(state, ctx.controller, count, ctx)
        name = PAID + ("exile" if self.exile else "mill")
        ctx.notes = ctx.notes.with_refs(name, tuple([move.card for move in moves]))


@dataclass(eq=False)
class PayByDoing(CostPart):
    """Follow an instruction, if it is possible, as a cost (CR 118.1)."""

    effect: Effect

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self.effect.is_possible(state, ctx)

    def pay(self, state: State, ctx: Context) -> None:
        self.effect.resolve(state, ctx)


@dataclass(eq=False)
class PayWithPower(CostPart):
    """Tap any number of your other creatures with `total` power or more (CR 702.122a).

    Each does so for a `keyword`, which is the label of an `action` event (CR 702.122b, 702.171c).
    """

    total: int
    keyword: str = "crew"

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self._best_power(state, self._crew(state, ctx)) >= self.total

    def taps_permanents(self) -> bool:
        return True

    def pay(self, state: State, ctx: Context) -> None:
        left = self._crew(state, ctx)
        chosen: list[int] = []
        power = 0
        while left:
            spare = power + self._best_power(state, left) - self.total
            options = [card for card in left if power_for(state, card, self.keyword) + spare >= 0]
            card = ask_entity(state, ctx, ctx.controller, "tap", options, power >= self.total)
            if card == NOBODY:
                break
            left.remove(card)
            chosen.append(card)
            power += power_for(state, card, self.keyword)
        ctx.notes = ctx.notes.with_refs(PAID + "tap", tuple([state.ref(card) for card in chosen]))
        for card in chosen:
            tap(state, card)
            announce(state, ACTION, state.ref(card), ctx.source, ctx.controller, 0, self.keyword)

    def _best_power(self, state: State, cards: list[int]) -> i64:
        return sum([max(power_for(state, card, self.keyword), 0) for card in cards])

    def _crew(self, state: State, ctx: Context) -> list[int]:
        return [
            card
            for card in state.cards(ctx.controller, BATTLEFIELD)
            if state.has_type(card, CREATURE)
            and not state.is_tapped(card)
            and state.ref(card) != ctx.source
            and not (self.keyword == "crew" and applies(state, CANT_CREW, card))
        ]
