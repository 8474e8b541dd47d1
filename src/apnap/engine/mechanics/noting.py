"""Words that take notes for later instructions ("that creature") or linked abilities (CR 607)."""

from dataclasses import dataclass

from mypy_extensions import i64

from apnap.engine.mechanics.selectors import unique
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.uses import count_use, uses_this_turn
from apnap.engine.state.context import Context, Notes
from apnap.engine.state.event import ENTERS_AS_CHOSEN, MOVE
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Amount, Effect, Selector


def notes_of(state: State, ctx: Context, on_source: bool) -> Notes:
    return state.notes(state.recall(ctx.source)) if on_source else ctx.notes


def keep_notes(state: State, ctx: Context, on_source: bool, notes: Notes) -> None:
    if not on_source:
        ctx.notes = notes
        return
    event = ctx.event
    if event is not None and event.kind == MOVE and state.replacing and event.card == ctx.source:
        event.flags |= ENTERS_AS_CHOSEN  # "as this enters" (CR 614.12a)
    state.set_notes(state.recall(ctx.source), notes)
    refresh(state)


def note_refs(state: State, ctx: Context, name: str, on_source: bool, refs: list[int]) -> None:
    """Add to what is noted under `name`."""
    if on_source:  # a later ability cannot follow them from where they were
        followed = [ctx.follow(state, ref) for ref in refs]
        refs = [
            ref if now == NOBODY else state.ref(now)
            for ref, now in zip(refs, followed, strict=True)
        ]
    notes = notes_of(state, ctx, on_source)
    keep_notes(
        state, ctx, on_source, notes.with_refs(name, tuple(unique([*notes.refs_of(name), *refs])))
    )


@dataclass(eq=False)
class Noting(Effect):
    """Follows an instruction, and adds what it acted on to the note `name` (CR 608.2c)."""

    effect: Effect
    name: str
    on_source: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        outer = ctx.report
        report: list[int] = []
        ctx.report = report
        self.effect.resolve(state, ctx)
        ctx.report = outer
        if outer is not None:
            outer.extend(report)
        note_refs(state, ctx, self.name, self.on_source, report)

    def is_possible(self, state: State, ctx: Context) -> bool:
        return self.effect.is_possible(state, ctx)


@dataclass(eq=False)
class Note(Effect):
    """Adds objects or players to the note `name` (CR 607.2d)."""

    what: Selector
    name: str
    on_source: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        note_refs(state, ctx, self.name, self.on_source, self.what.refs(state, ctx))


@dataclass(eq=False)
class NoteNumber(Effect):
    """Works out a number now, and notes it as `name` (CR 608.2h)."""

    amount: Amount
    name: str
    on_source: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        notes = notes_of(state, ctx, self.on_source)
        keep_notes(
            state, ctx, self.on_source, notes.with_number(self.name, self.amount.value(state, ctx))
        )


@dataclass(eq=False)
class Forget(Effect):
    """Takes `what` out of the note `name`, or empties the note."""

    name: str
    on_source: bool = False
    what: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        notes = notes_of(state, ctx, self.on_source)
        noted = notes.refs_of(self.name)
        if noted:
            gone = list(noted) if self.what is None else self.what.refs(state, ctx)
            kept = tuple([ref for ref in noted if ref not in gone])
            keep_notes(state, ctx, self.on_source, notes.with_refs(self.name, kept))


@dataclass(eq=False)
class CountUse(Effect):
    """Counts one more use this turn of the source's ability, under `name` (CR 603.2h)."""

    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        count_use(state, state.recall(ctx.source), self.name)


@dataclass(eq=False)
class UsesThisTurn(Amount):
    """How often `count_use` has counted `name` for the source this turn (CR 603.2h)."""

    name: str

    def value(self, state: State, ctx: Context) -> i64:
        return uses_this_turn(state, state.recall(ctx.source), self.name)
