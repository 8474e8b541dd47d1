"""Words that put instructions together: in sequence, on a condition, by choice or repeatedly."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.costs import offer_to_pay
from apnap.engine.rules.triggering import EndlessLoop, notice_state_triggers
from apnap.engine.state.abilities import Cost
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.words import NOTHING, ONE, Amount, Condition, Effect, Selector

_MOST_REPEATS: Final = 100_000


@dataclass(eq=False)
class Sequence(Effect):
    """Instructions that are followed in the order written (CR 608.2c)."""

    effects: tuple[Effect, ...]

    def resolve(self, state: State, ctx: Context) -> None:
        for effect in self.effects:
            effect.resolve(state, ctx)
            notice_state_triggers(state)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return not self.effects or self.effects[0].is_possible(state, ctx)


@dataclass(eq=False)
class If(Effect):
    """One instruction if the condition holds when it is reached, and another if not (CR 608.2c)."""

    condition: Condition
    then: Effect
    otherwise: Effect = NOTHING

    def resolve(self, state: State, ctx: Context) -> None:
        (self.then if self.condition.holds(state, ctx) else self.otherwise).resolve(state, ctx)


@dataclass(eq=False)
class May(Effect):
    """A player may have it happen, if it is possible (CR 603.5, 608.2d)."""

    effect: Effect
    player: Selector = YOU
    otherwise: Effect = NOTHING

    def resolve(self, state: State, ctx: Context) -> None:
        if self.effect.is_possible(state, ctx):
            for player in self.player.players(state, ctx):
                if ask_yes_no(state, ctx, player, "may"):
                    self.effect.resolve(state, ctx)
                    return
        self.otherwise.resolve(state, ctx)


@dataclass(eq=False)
class MayPay(Effect):
    """A player may pay a cost: "if they do" is `then`, and "unless they do" is `otherwise`.

    Its mana is due `times` over. Of several players, each is asked until one pays (CR 118.12).
    With `chooses_x`, the payer chooses the X in it (CR 107.3f). A `compulsory` cost is paid
    if it can be.
    """

    cost: Cost
    player: Selector = YOU
    then: Effect = NOTHING
    otherwise: Effect = NOTHING
    times: Amount = ONE
    chooses_x: bool = False
    compulsory: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            times = self.times.value(state, ctx)
            if offer_to_pay(state, ctx, player, self.cost, times, self.chooses_x, self.compulsory):
                self.then.resolve(state, ctx)
                return
        self.otherwise.resolve(state, ctx)


@dataclass(eq=False)
class ForEach(Effect):
    """Follows the instruction for each object or player, with it noted as `name` (CR 608.2f)."""

    of: Selector
    name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        before = ctx.notes.refs_of(self.name)
        for ref in self.of.refs(state, ctx):
            ctx.notes = ctx.notes.with_refs(self.name, (ref,))
            self.effect.resolve(state, ctx)
        ctx.notes = ctx.notes.with_refs(self.name, before)


@dataclass(eq=False)
class Repeat(Effect):
    """Follows the instruction a number of times (CR 608.2c)."""

    times: Amount
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        times = self.times.value(state, ctx)
        if times > _MOST_REPEATS:
            raise EndlessLoop
        for _ in range(times):
            self.effect.resolve(state, ctx)
