"""Instructions that count as followed, whatever comes of them."""

from dataclasses import dataclass

from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.words import Effect, Selector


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
