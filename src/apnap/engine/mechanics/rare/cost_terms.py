"""Costs that are made of other costs, that add to them, or that only set a condition."""

from dataclasses import dataclass, replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured, X
from apnap.engine.mechanics.cost_parts import PayByAddingCounters, PayCounters
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.asking import ask_listed
from apnap.engine.rules.proposals import play_matches
from apnap.engine.rules.targeting import candidates
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Cost, Resolvable
from apnap.engine.state.context import Context
from apnap.engine.state.easing import Easing
from apnap.engine.state.event import ACTION
from apnap.engine.state.permissions import ActivationCostRule
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ONE, ZERO, Amount, Condition, CostPart, Filter, Number


@dataclass(eq=False)
class PayRepeatedly(CostPart):
    """Pay a `part` so many `times`, each with choices of its own (CR 702.24a).

    `most` is how often it could be paid, if paying it uses something up.
    """

    part: CostPart
    times: Amount = ONE
    most: Amount | None = None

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
class OnlyWithValue(CostPart):
    """Costs nothing, but the spell's mana value, X included, is `least` or more (CR 601.3e)."""

    least: int

    def can_pay(self, state: State, ctx: Context) -> bool:
        cost = state.traits(state.entity_of(ctx.source)).cost
        if cost is None:
            return False
        return cost.mana_cost.mana_value() + cost.mana_cost.x_count * ctx.x >= self.least

    def pay(self, state: State, ctx: Context) -> None:
        return

    def is_uneven(self) -> bool:
        return True
