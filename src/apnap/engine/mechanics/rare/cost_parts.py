"""Rarer things to pay with (CR 118)."""

from dataclasses import dataclass

from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.filters import AllOf, IsSubtype
from apnap.engine.rules.asking import ask_entity, ask_word, pick
from apnap.engine.rules.counters import remove_counters
from apnap.engine.rules.library import reveal
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.permanents import is_held_back, untap_all
from apnap.engine.state.abilities import Spell
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.terms import BATTLEFIELD, EXILE, HAND, NOBODY, zone_named
from apnap.engine.state.words import ANYTHING, ONE, Amount, CostPart, Effect, Filter, Selector

BEHELD = PAID + "behold"


@dataclass(eq=False)
class PayByUntapping(CostPart):
    """The {Q} symbol (CR 107.6)."""

    def can_pay(self, state: State, ctx: Context) -> bool:
        source = state.find(ctx.source)
        return source != NOBODY and state.is_tapped(source) and not is_held_back(state, source)

    def pay(self, state: State, ctx: Context) -> None:
        untap_all(state, [state.find(ctx.source)])


def besides_the_spell(state: State, ctx: Context, cards: list[int]) -> list[int]:
    """A spell will be on the stack by the time that it is paid for (CR 601.2a)."""
    spell = state.find(ctx.source) if isinstance(ctx.ability, Spell) else NOBODY
    return [card for card in cards if card != spell]


@dataclass(eq=False)
class Behold(CostPart):
    """Choose `count` matching objects of yours in `zones`, revealing those in hand (CR 701.4).

    They are noted as `paid behold`, and with `exile` are then exiled. With `of_chosen_type`, you
    first choose a creature type for the source, which they must have.
    """

    filter: Filter
    count: int = 1
    exile: bool = False
    zones: tuple[str, ...] = ("battlefield", "hand")
    of_chosen_type: bool = False

    def __post_init__(self) -> None:
        self.zone_indexes = [zone_named(zone) for zone in self.zones]

    def can_pay(self, state: State, ctx: Context) -> bool:
        if self.of_chosen_type:
            return len(self._types(state, ctx)) > 0
        return len(self._matching(state, ctx)) >= self.count

    def pay(self, state: State, ctx: Context) -> None:
        wanted = self.filter
        if self.of_chosen_type:
            chosen = ask_word(state, ctx, ctx.controller, "type", self._types(state, ctx))
            source = state.recall(ctx.source)
            state.set_notes(source, state.notes(source).with_word("chosen type", chosen))
            wanted = AllOf((wanted, IsSubtype(chosen)))
        pool = self._pool(state, ctx)
        cards = pick(
            state, ctx, ctx.controller, "behold", pool, self.count, self.count, wanted, True
        )
        ctx.notes = ctx.notes.with_refs(BEHELD, tuple(state.ref(card) for card in cards))
        reveal(state, [card for card in cards if state.zone(card) == HAND])
        if self.exile:
            move_cards(state, cards, EXILE, ctx)

    def _pool(self, state: State, ctx: Context) -> list[int]:
        cards = [card for zone in self.zone_indexes for card in state.cards(ctx.controller, zone)]
        return besides_the_spell(state, ctx, cards)

    def _matching(self, state: State, ctx: Context) -> list[int]:
        return [card for card in self._pool(state, ctx) if self.filter.matches(state, ctx, card)]

    def _types(self, state: State, ctx: Context) -> tuple[str, ...]:
        objects = [state.traits(card) for card in self._matching(state, ctx)]
        if len(objects) < self.count:
            return ()
        return tuple(
            name
            for name in sorted(CREATURE_TYPES)
            if sum(traits.has_subtype(name) for traits in objects) >= self.count
        )


@dataclass(eq=False)
class PayCountersFrom(CostPart):
    """Remove `count` counters, or X if it is null, from among your matching permanents (CR 118.3).

    With no `kind`, you choose each counter's. With `single`, all come from one permanent. How many
    is noted as `paid counters`. With `exiled`, cards that you own in exile can give them too.
    """

    among: Filter
    count: Amount | None = ONE
    kind: str = ""
    single: bool = False
    exiled: bool = False

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self._available(state, ctx) >= self._due(state, ctx)

    def largest_x(self, state: State, ctx: Context) -> int:
        return self._available(state, ctx) if self.count is None else -1

    def pay(self, state: State, ctx: Context) -> None:
        due = self._due(state, ctx)
        ctx.notes = ctx.notes.with_number(PAID + "counters", due)
        held = {card: self._held(state, card) for card in self._bearers(state, ctx)}
        cards = [card for card in held if not self.single or sum(held[card].values()) >= due]
        taken: dict[tuple[int, str], int] = {}
        for _ in range(due):
            cards = [card for card in cards if any(held[card].values())]
            # Those that have already given a counter differ from their twins.
            ctx.notes = ctx.notes.with_refs(PAID + "bearers", tuple(state.ref(c) for c, _ in taken))
            card = ask_entity(state, ctx, ctx.controller, "remove_counter", cards)
            kinds = tuple(kind for kind in sorted(held[card]) if held[card][kind])
            kind = ask_word(state, ctx, ctx.controller, "counter_kind", kinds)
            held[card][kind] -= 1
            taken[card, kind] = taken.get((card, kind), 0) + 1
            cards = [card] if self.single else cards
        for (card, kind), count in taken.items():
            remove_counters(state, card, kind, count)

    def _due(self, state: State, ctx: Context) -> int:
        return ctx.x if self.count is None else max(self.count.value(state, ctx), 0)

    def _held(self, state: State, card: int) -> dict[str, int]:
        counters = state.details(card).counters
        return {kind: count for kind, count in counters.items() if self.kind in ("", kind)}

    def _bearers(self, state: State, ctx: Context) -> list[int]:
        zones = (BATTLEFIELD, EXILE) if self.exiled else (BATTLEFIELD,)
        cards = [card for zone in zones for card in state.cards(ctx.controller, zone)]
        return [card for card in cards if self.among.matches(state, ctx, card)]

    def _available(self, state: State, ctx: Context) -> int:
        counts = [sum(self._held(state, card).values()) for card in self._bearers(state, ctx)]
        return max(counts, default=0) if self.single else sum(counts)


@dataclass(eq=False)
class PayByChoosing(CostPart):
    """Choose `count` of `among` that match, and follow an instruction (CR 118.1, 118.3).

    They are noted as `paid` and the `purpose`, which is the kind of choice that the payer sees.
    """

    among: Selector
    effect: Effect
    purpose: str
    filter: Filter = ANYTHING
    count: int = 1

    def can_pay(self, state: State, ctx: Context) -> bool:
        fit = [card for card in self._pool(state, ctx) if self.filter.matches(state, ctx, card)]
        return len(fit) >= self.count

    def pay(self, state: State, ctx: Context) -> None:
        pool, count = self._pool(state, ctx), self.count
        chosen = pick(state, ctx, ctx.controller, self.purpose, pool, count, count, self.filter)
        ctx.notes = ctx.notes.with_refs(PAID + self.purpose, tuple(map(state.ref, chosen)))
        self.effect.resolve(state, ctx)

    def _pool(self, state: State, ctx: Context) -> list[int]:
        return besides_the_spell(state, ctx, self.among.present(state, ctx))


@dataclass(eq=False)
class PayByChoosingType(CostPart):
    """Choose a creature type, which is noted as `paid type` (CR 118.8, 205.3m)."""

    def can_pay(self, state: State, ctx: Context) -> bool:
        return True

    def pay(self, state: State, ctx: Context) -> None:
        chosen = ask_word(state, ctx, ctx.controller, "type", tuple(sorted(CREATURE_TYPES)))
        ctx.notes = ctx.notes.with_word(PAID + "type", chosen)
