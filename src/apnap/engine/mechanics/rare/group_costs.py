"""Costs that are paid with objects that must come to something together."""

from collections.abc import Callable
from dataclasses import dataclass

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.measures import Measure, mana_value
from apnap.engine.mechanics.rare.cost_parts import besides_the_spell
from apnap.engine.rules.asking import ask_entity, pick
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import TargetGroup
from apnap.engine.state.context import PICKED_SO_FAR, Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.terms import CARD_TYPES, EXILE, GRAVEYARD, NOBODY, count_bits
from apnap.engine.state.words import (
    ANYTHING,
    Amount,
    CostPart,
    Effect,
    Filter,
    Selector,
)


@dataclass(eq=False)
class PayWithGroup(CostPart):
    """Choose `count` of `among` that match and go `together`, and follow an instruction (CR 118.3).

    They are noted as `paid` and the `purpose`, which is the kind of choice that the payer sees.
    """

    among: Selector
    effect: Effect
    purpose: str
    filter: Filter
    count: int
    together: TargetGroup

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self.can_complete(state, ctx, [], self.fitting(state, ctx))

    def pay(self, state: State, ctx: Context) -> None:
        pool, count, viable = self.among.present(state, ctx), self.count, _Viable(self)
        chosen = pick(state, ctx, ctx.controller, self.purpose, pool, count, count, viable, True)
        ctx.notes = ctx.notes.with_refs(PAID + self.purpose, tuple(map(state.ref, chosen)))
        self.effect.resolve(state, ctx)

    def fitting(self, state: State, ctx: Context) -> list[int]:
        pool = self.among.present(state, ctx)
        return [card for card in pool if self.filter.matches(state, ctx, card)]

    def can_complete(self, state: State, ctx: Context, chosen: list[int], left: list[int]) -> bool:
        if len(chosen) == self.count:
            return True
        left = [card for card in left if self.together.allows(state, ctx, [*chosen, card])]
        return any(
            self.can_complete(state, ctx, [*chosen, card], left[index + 1 :])
            for index, card in enumerate(left)
        )


class _Viable(Filter):
    def __init__(self, cost: PayWithGroup) -> None:
        self.cost = cost

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        chosen = [*map(state.entity_of, ctx.notes.refs_of(PICKED_SO_FAR)), entity]
        fitting = self.cost.fitting(state, ctx)
        if entity not in fitting or not self.cost.together.allows(state, ctx, chosen):
            return False
        left = [card for card in fitting if card not in chosen]
        return self.cost.can_complete(state, ctx, chosen, left)


def _exile_some(
    state: State,
    ctx: Context,
    pool: list[int],
    is_enough: Callable[[list[int]], bool],
    can_follow: Callable[[list[int], list[int]], list[int]] = lambda chosen, left: left,
) -> list[int]:
    """The payer chooses one card at a time, and may stop once those chosen are enough."""
    chosen: list[int] = []
    while options := can_follow(chosen, [card for card in pool if card not in chosen]):
        card = ask_entity(state, ctx, ctx.controller, "exile", options, is_enough(chosen))
        if card == NOBODY:
            break
        chosen.append(card)
    ctx.notes = ctx.notes.with_refs(PAID + "exile", tuple(map(state.ref, chosen)))
    move_cards(state, chosen, EXILE, ctx)
    return chosen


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
        return self._worth(state, ctx, self._pool(state, ctx)) >= self.total.value(state, ctx)

    def largest_x(self, state: State, ctx: Context) -> int:
        if not isinstance(self.total, X):
            return -1
        return self._worth(state, ctx, self._pool(state, ctx))

    def pay(self, state: State, ctx: Context) -> None:
        pool, due = self._pool(state, ctx), self.total.value(state, ctx)
        chosen = _exile_some(state, ctx, pool, lambda cards: self._worth(state, ctx, cards) >= due)
        if self.action:
            announce(state, ACTION, ctx.source, NOBODY, ctx.controller, len(chosen), self.action)

    def _worth(self, state: State, ctx: Context, cards: list[int]) -> int:
        return sum(self.measure.of(state, ctx, card) for card in cards)

    def _pool(self, state: State, ctx: Context) -> list[int]:
        cards = besides_the_spell(state, ctx, state.cards(ctx.controller, GRAVEYARD))
        return [card for card in cards if self.filter.matches(state, ctx, card)]


@dataclass(eq=False)
class PayByExilingTypes(CostPart):
    """Exile any of some cards that have at `least` so many card types among them (CR 118.3)."""

    among: Selector
    least: int

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self._is_enough(state, self.among.present(state, ctx))

    def pay(self, state: State, ctx: Context) -> None:
        pool = self.among.present(state, ctx)
        _exile_some(state, ctx, pool, lambda cards: self._is_enough(state, cards))

    def _is_enough(self, state: State, cards: list[int]) -> bool:
        types = 0
        for card in cards:
            types |= state.types(card) & CARD_TYPES
        return count_bits(types) >= self.least


@dataclass(eq=False)
class PayByExilingValueX(CostPart):
    """Exile one or more of some objects, whose mana values come to X (CR 107.3a, 118.3)."""

    among: Selector

    def can_pay(self, state: State, ctx: Context) -> bool:
        return bool(_towards(state, self.among.present(state, ctx), ctx.x))

    def largest_x(self, state: State, ctx: Context) -> int:
        return sum(mana_value(state, card) for card in self.among.present(state, ctx))

    def is_uneven(self) -> bool:
        return True

    def pay(self, state: State, ctx: Context) -> None:
        def due(chosen: list[int]) -> int:
            return ctx.x - sum(mana_value(state, card) for card in chosen)

        _exile_some(
            state,
            ctx,
            self.among.present(state, ctx),
            lambda chosen: bool(chosen) and not due(chosen),
            lambda chosen, left: _towards(state, left, due(chosen)),
        )


def _towards(state: State, cards: list[int], total: int) -> list[int]:
    """Those that are in some set of the cards whose mana values come to the total."""
    found = []
    for card in cards:
        sums = 1 << int(mana_value(state, card))  # as a bit set
        for other in cards:
            sums |= 0 if other == card else sums << int(mana_value(state, other))
        if sums >> total & 1:
            found.append(card)
    return found
