"""Words that give a name to an instruction, or to the objects that it is about."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.noting import notes_of
from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.rules.replacing import survives
from apnap.engine.rules.triggering import announce
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, named_action
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ZERO, Amount, Condition, Effect, Selector


def resolve_naming(state: State, ctx: Context, name: str, refs: list[int], effect: Effect) -> None:
    before = ctx.notes.refs_of(name)
    ctx.notes = ctx.notes.with_refs(name, tuple(refs))
    effect.resolve(state, ctx)
    ctx.notes = ctx.notes.with_refs(name, before)


@dataclass(eq=False)
class Naming(Effect):
    """Settles `what` once, and follows an instruction with it noted as `name` (CR 608.2c)."""

    what: Selector
    name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        resolve_naming(state, ctx, self.name, self.what.refs(state, ctx), self.effect)


@dataclass(eq=False)
class Afterwards(Effect):
    """Follows an instruction, and `then` another with what it acted on noted as `name`.

    The second is skipped if the first acted on nothing (CR 608.2c).
    """

    effect: Effect
    name: str
    then: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        outer = ctx.report
        report: list[int] = []
        ctx.report = report
        self.effect.resolve(state, ctx)
        ctx.report = None
        if report:
            resolve_naming(state, ctx, self.name, report, self.then)
        ctx.report = outer
        if outer is not None:
            outer.extend(report)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.effect.is_possible(state, ctx)


@dataclass(eq=False)
class HasNote(Condition):
    """Something has been noted as `name`, in this resolution or `on_source` (CR 607.2d)."""

    name: str
    on_source: bool = False

    def holds(self, state: State, ctx: Context) -> bool:
        return notes_of(state, ctx, self.on_source).has(self.name)


@dataclass(eq=False)
class Perform(Effect):
    """Follows an instruction as the keyword action `action`, for triggers to see (CR 701.1).

    The event has an `amount`. If it is `replaceable`, your doing it can be replaced as a whole.
    """

    action: str
    effect: Effect
    player: Selector = YOU
    amount: Amount = ZERO
    replaceable: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        if self.replaceable:
            event = named_action(self.action, ctx.source, NOBODY, ctx.controller)
            if not survives(state, event):
                return
        self.effect.resolve(state, ctx)
        amount = self.amount.value(state, ctx)
        for player in self.player.players(state, ctx):
            announce(state, ACTION, ctx.source, NOBODY, player, amount, self.action)


@dataclass(eq=False)
class Announce(Effect):
    """An `action` event with this `label`, done by each of `by`, for abilities to trigger on.

    It is done `to` an object, if that is given.
    """

    label: str
    amount: Amount = ZERO
    by: Selector = SOURCE
    to: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        amount = self.amount.value(state, ctx)
        others = [] if self.to is None else self.to.refs(state, ctx)
        other = i64(others[0]) if others else i64(NOBODY)
        for ref in self.by.refs(state, ctx):
            announce(state, ACTION, ref, other, ctx.controller, amount, self.label)
