"""Rarer things to pay with: beholding, blighting, counters of any kind, collected evidence."""

from dataclasses import dataclass

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.filters import AllOf, IsSubtype
from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.asking import ask_entity, ask_listed, ask_word, pick
from apnap.engine.rules.counters import remove_counters
from apnap.engine.rules.library import reveal
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.questions import applies
from apnap.engine.rules.targeting import candidates
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Resolvable, Spell
from apnap.engine.state.context import Context
from apnap.engine.state.easing import Easing
from apnap.engine.state.event import ACTION, BOOKKEEPING
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_SPEND_MANA_FROM,
    QUESTION_NAMES,
    RuleChange,
)
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.terms import (
    BATTLEFIELD,
    EXILE,
    GRAVEYARD,
    HAND,
    NOBODY,
    index_of,
    zone_named,
)
from apnap.engine.state.words import ANYTHING, ONE, Amount, CostPart, Effect, Filter, Selector

BEHELD = PAID + "behold"


def _yours(state: State, ctx: Context, zone: int) -> list[int]:
    """A spell will be on the stack by the time that it is paid for (CR 601.2a)."""
    spell = state.find(ctx.source) if isinstance(ctx.ability, Spell) else NOBODY
    return [card for card in state.cards(ctx.controller, zone) if card != spell]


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
        return [card for zone in self.zone_indexes for card in _yours(state, ctx, zone)]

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
class PayByExilingTotal(CostPart):
    """Exile matching cards from your graveyard whose `measure` totals `total` or more (CR 701.59).

    They are noted as `paid exile`. Paying is an `action` event, if that names one.
    """

    measure: Measure
    total: Amount
    filter: Filter = ANYTHING
    action: str = ""

    def can_pay(self, state: State, ctx: Context) -> bool:
        worth = sum(self.measure.of(state, ctx, card) for card in self._pool(state, ctx))
        return worth >= self.total.value(state, ctx)

    def largest_x(self, state: State, ctx: Context) -> int:
        if not isinstance(self.total, X):
            return -1
        return sum(self.measure.of(state, ctx, card) for card in self._pool(state, ctx))

    def pay(self, state: State, ctx: Context) -> None:
        left, due = self._pool(state, ctx), self.total.value(state, ctx)
        chosen: list[int] = []
        while left:
            card = ask_entity(state, ctx, ctx.controller, "exile", left, due <= 0)
            if card == NOBODY:
                break
            left.remove(card)
            chosen.append(card)
            due -= self.measure.of(state, ctx, card)
        ctx.notes = ctx.notes.with_refs(PAID + "exile", tuple(state.ref(card) for card in chosen))
        move_cards(state, chosen, EXILE, ctx)
        if self.action:
            announce(state, ACTION, ctx.source, NOBODY, ctx.controller, len(chosen), self.action)

    def _pool(self, state: State, ctx: Context) -> list[int]:
        cards = _yours(state, ctx, GRAVEYARD)
        return [card for card in cards if self.filter.matches(state, ctx, card)]


@dataclass(eq=False)
class PayEither(CostPart):
    """Pay one of some `options`, as an `action` such as `forage` if that is given (CR 701.61a)."""

    options: tuple[CostPart, ...]
    action: str = ""

    def can_pay(self, state: State, ctx: Context) -> bool:
        return any(option.can_pay(state, ctx) for option in self.options)

    def pay(self, state: State, ctx: Context) -> None:
        able = [n for n, option in enumerate(self.options) if option.can_pay(state, ctx)]
        chosen = ask_listed(state, ctx, ctx.controller, "which_cost", list(self.options), able)
        self.options[chosen].pay(state, ctx)
        if self.action:
            announce(state, ACTION, ctx.source, NOBODY, ctx.controller, 0, self.action)


@dataclass(eq=False)
class PayForTarget(Easing):
    """A `part` of a cost that depends on the first target, and so limits it (CR 601.2c, 601.2f)."""

    part: CostPart

    def can_pay(self, state: State, ctx: Context) -> bool:
        ability = ctx.ability
        if ctx.targets or not isinstance(ability, Resolvable) or not ability.targets:
            return self.part.can_pay(state, ctx)
        if ability.targets[0].least.value(state, ctx) == 0:
            return self.part.can_pay(state, ctx)
        trial = ctx.copy()
        for entity in candidates(state, ctx, ability.targets[0]):
            trial.targets = ((state.ref(entity),),)
            if self.part.can_pay(state, trial) and all(
                len(candidates(state, trial, other)) >= other.least.value(state, trial)
                for other in ability.targets[1:2]
            ):
                return True
        return False

    def pay(self, state: State, ctx: Context) -> None:
        self.part.pay(state, ctx)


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
        spell = state.find(ctx.source) if isinstance(ctx.ability, Spell) else NOBODY
        return [card for card in self.among.present(state, ctx) if card != spell]


@dataclass(eq=False)
class OnlyManaFrom(RuleChange):
    """Only mana from matching `sources` may be spent on matching `plays` (CR 106.6, 601.2h)."""

    sources: Filter
    plays: Filter

    def answers(self) -> int:
        return CANT_SPEND_MANA_FROM

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        return self.plays.matches(state, ctx, other) and not self.sources.matches(
            state, ctx, subject
        )

    def remembers(self) -> int:
        return BOOKKEEPING


@dataclass(eq=False)
class IsRuled(Filter):
    """A `rule` such as `cant_gain_life` applies to it (CR 613.11)."""

    rule: str

    def __post_init__(self) -> None:
        self.question = index_of(self.rule, QUESTION_NAMES, "rule")

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return applies(state, self.question, entity)
