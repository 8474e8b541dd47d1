"""Costs that are paid over and over, or with objects that must come to something together."""

from dataclasses import dataclass, replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured, X
from apnap.engine.mechanics.cost_parts import PAID, PayByAddingCounters, PayCounters
from apnap.engine.mechanics.measures import Counters, mana_value
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.asking import ask_entity, ask_word, pick
from apnap.engine.rules.moving import move_cards
from apnap.engine.rules.proposals import play_matches
from apnap.engine.state.abilities import Cost, TargetGroup
from apnap.engine.state.context import PICKED_SO_FAR, Context
from apnap.engine.state.permissions import ActivationCostRule
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.terms import CARD_TYPES, EXILE, NOBODY, count_bits
from apnap.engine.state.words import (
    ONE,
    ZERO,
    Amount,
    Condition,
    CostPart,
    Effect,
    Filter,
    Number,
    Selector,
)

_EXILED = PAID + "exile"


@dataclass(eq=False)
class PayRepeatedly(CostPart):
    """Pay a `part` so many `times`, each with choices of its own (CR 702.24a).

    `most` is how often it could be paid, if paying it uses something up.
    """

    part: CostPart
    times: Amount = ONE
    most: Amount | None = None

    def times_over(self, times: Amount) -> CostPart:
        return PayRepeatedly(self.part, times, self.most)

    def can_pay(self, state: State, ctx: Context) -> bool:
        times = self.times.value(state, ctx)
        if self.most is not None and self.most.value(state, ctx) < times:
            return False
        return times <= 0 or self.part.can_pay(state, ctx)

    def pay(self, state: State, ctx: Context) -> None:
        for _ in range(self.times.value(state, ctx)):
            if self.part.can_pay(state, ctx):
                self.part.pay(state, ctx)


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


def _exile(state: State, ctx: Context, cards: list[int]) -> None:
    ctx.notes = ctx.notes.with_refs(_EXILED, tuple(map(state.ref, cards)))
    move_cards(state, cards, EXILE, ctx)


@dataclass(eq=False)
class PayByExilingTypes(CostPart):
    """Exile any of some cards that have at `least` so many card types among them (CR 118.3)."""

    among: Selector
    least: int

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self._is_enough(state, self.among.present(state, ctx))

    def pay(self, state: State, ctx: Context) -> None:
        left = self.among.present(state, ctx)
        chosen: list[int] = []
        while left:
            card = ask_entity(
                state, ctx, ctx.controller, "exile", left, self._is_enough(state, chosen)
            )
            if card == NOBODY:
                break
            left.remove(card)
            chosen.append(card)
        _exile(state, ctx, chosen)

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
        left, due = self.among.present(state, ctx), ctx.x
        chosen: list[int] = []
        while options := _towards(state, left, due):
            card = ask_entity(
                state, ctx, ctx.controller, "exile", options, bool(chosen) and not due
            )
            if card == NOBODY:
                break
            left.remove(card)
            chosen.append(card)
            due -= mana_value(state, card)
        _exile(state, ctx, chosen)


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


@dataclass(eq=False)
class Requirement(CostPart):
    """Costs nothing, but can be paid only if a condition holds, as on X or a target (CR 601.2e)."""

    condition: Condition

    def can_pay(self, state: State, ctx: Context) -> bool:
        return self.condition.holds(state, ctx)

    def pay(self, state: State, ctx: Context) -> None:
        return

    def is_uneven(self) -> bool:
        return True


@dataclass(eq=False)
class PayByChoosingType(CostPart):
    """Choose a creature type, which is noted as `paid type` (CR 118.8, 205.3m)."""

    def can_pay(self, state: State, ctx: Context) -> bool:
        return True

    def pay(self, state: State, ctx: Context) -> None:
        chosen = ask_word(state, ctx, ctx.controller, "type", tuple(sorted(CREATURE_TYPES)))
        ctx.notes = ctx.notes.with_word(PAID + "type", chosen)


@dataclass(eq=False)
class AbilitiesAlsoCost(ActivationCostRule):
    """Matching activated `abilities` cost some `parts` as well, and `loyalty` more (CR 606.5)."""

    abilities: Filter
    parts: tuple[CostPart, ...] = ()
    loyalty: int = 0

    def added_to(self, state: State, ctx: Context, play: Context, cost: Cost) -> Cost:
        if not play_matches(state, ctx, self.abilities, play):
            return cost
        state.note_use(self)
        cost = replace(cost, parts=(*self.parts, *cost.parts))
        return _with_loyalty(cost, self.loyalty) if self.loyalty else cost


def _with_loyalty(cost: Cost, more: int) -> Cost:
    """All that adds or removes loyalty counters becomes one change."""
    net: Amount = Number(more)
    most_x, others = cost.most_x, []
    for part in cost.parts:
        if isinstance(part, PayByAddingCounters) and part.kind == "loyalty":
            net = Arithmetic(net, "+", part.count)
        elif isinstance(part, PayCounters) and part.kind == "loyalty":
            gone = X() if part.count is None else Arithmetic(part.count, "max", ZERO)
            net = Arithmetic(net, "-", gone)
            most_x = Measured(Counters("loyalty"), SOURCE) if part.count is None else most_x
        else:
            others.append(part)
    change = (
        PayByAddingCounters("loyalty", Arithmetic(net, "max", ZERO)),
        PayCounters("loyalty", Arithmetic(ZERO, "-", net)),
    )
    most_x = None if most_x is None else Arithmetic(most_x, "+", Number(more))
    return replace(cost, parts=(*change, *others), most_x=most_x)
