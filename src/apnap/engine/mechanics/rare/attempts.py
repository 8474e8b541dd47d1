"""Instructions that have their own way of counting as possible, or as followed."""

from dataclasses import dataclass

from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.words import Condition, Effect, Selector


@dataclass(eq=False)
class Attempt(Effect):
    """Follows an instruction with `what` noted as `name`, for "if you do" (CR 118.12).

    It has acted on all of `what`, even where an event was replaced.
    """

    what: Selector
    name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        refs = self.what.refs(state, ctx)
        report, ctx.report = ctx.report, None
        resolve_naming(state, ctx, self.name, refs, self.effect)
        ctx.report = report
        for ref in refs:
            ctx.acted_on(ref)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.what.finds_any(state, ctx)


@dataclass(eq=False)
class OnlyIf(Effect):
    """An instruction that can be chosen, and is followed, only on a condition (CR 608.2d)."""

    condition: Condition
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        if self.condition.holds(state, ctx):
            self.effect.resolve(state, ctx)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.condition.holds(state, ctx)
