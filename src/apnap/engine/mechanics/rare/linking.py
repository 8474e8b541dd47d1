"""Marks, links and counts that one ability leaves for another to read (CR 607)."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules.layers import refresh
from apnap.engine.state.context import EXILED_BY, Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, bounded
from apnap.engine.state.words import Amount, Effect, Filter, Selector


@dataclass(eq=False)
class Earmark(Effect):
    """Objects are marked with a `name`, such as `foretold`, until they change zones (CR 400.7)."""

    what: Selector
    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present(state, ctx):
            state.set_notes(card, state.notes(card).with_refs(self.name, (ctx.source,)))
        refresh(state)


@dataclass(eq=False)
class IsEarmarked(Filter):
    """It has been marked with this `name`, by the source's own card if `by_source` (CR 400.7)."""

    name: str
    by_source: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        markers = [state.entity_of(ref) for ref in state.notes(entity).refs_of(self.name)]
        return state.entity_of(ctx.source) in markers if self.by_source else bool(markers)


@dataclass(eq=False)
class NoteOn(Effect):
    """Notes `what` on some objects as `name`, for their own abilities to read (CR 607.2)."""

    on: Selector
    what: Selector
    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        refs = tuple(self.what.refs(state, ctx))
        for card in self.on.present(state, ctx):
            state.set_notes(card, state.notes(card).with_refs(self.name, refs))


@dataclass(eq=False)
class LinkExiled(Effect):
    """Cards in exile count as exiled with the source (CR 607.2b)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, EXILE):
            state.set_notes(card, state.notes(card).with_refs(EXILED_BY, (ctx.source,)))
        refresh(state)


@dataclass(eq=False)
class ExiledByYou(Filter):
    """A spell or ability of yours exiled it (CR 406.2)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.notes(entity).refs_of(EXILED_BY)[1:] == (ctx.controller,)


@dataclass(eq=False)
class AddToTally(Effect):
    """Adds to a number that the source keeps on some permanents, such as damage prevented."""

    on: Selector
    amount: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        name, amount = f"tally of {ctx.source}", self.amount.value(state, ctx)
        for card in self.on.present_in(state, ctx, BATTLEFIELD):
            notes = state.notes(card)
            state.set_notes(card, notes.with_number(name, bounded(notes.number(name) + amount)))


@dataclass(eq=False)
class Tally(Measure):
    """What `add_to_tally` has counted on it for the source."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.notes(entity).number(f"tally of {ctx.source}")


@dataclass(eq=False)
class KeepScore(Effect):
    """Counts one more of some deed of yours under `name`, for the whole game (CR 608.2i)."""

    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        notes, name = state.notes(ctx.controller), f"score of {self.name}"
        state.set_notes(ctx.controller, notes.with_number(name, notes.number(name) + 1))


@dataclass(eq=False)
class Score(Amount):
    """How often `keep_score` has counted `name` for you (CR 608.2i)."""

    name: str

    def value(self, state: State, ctx: Context) -> int:
        return state.notes(ctx.controller).number(f"score of {self.name}")
