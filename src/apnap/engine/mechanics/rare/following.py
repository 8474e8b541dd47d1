"""Following an object from one zone to the next, and lasting effects that keep track of some."""

from dataclasses import dataclass

from apnap.engine.mechanics.establishing import IT, is_part_of
from apnap.engine.mechanics.selectors import SOURCE, unique
from apnap.engine.rules.layers import refresh
from apnap.engine.state.context import Context
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, STACK
from apnap.engine.state.words import Condition, Effect, Filter, Selector


@dataclass(eq=False)
class AsPlayed(Selector):
    """Some cards, or the spells and permanents that they became by being cast (CR 400.7h)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        found = []
        for named in self.of.refs(state, ctx):
            ref = named
            while ref in ctx.moved:
                ref = state.successor(ref)
            if _is_in(state, state.successor(ref), STACK) or _has_resolved(state, ref, 2):
                ref = state.successor(ref)
            found.append(state.successor(ref) if _has_resolved(state, ref, 1) else ref)
            if found[-1] != ref:
                found.append(ref)
        return found


def _is_in(state: State, ref: int, zone: int) -> bool:
    row = state.recall(ref)
    return state.ref(row) == ref and state.last_zone(row) == zone


def _has_resolved(state: State, ref: int, moves: int) -> bool:
    """Whether it is, so many moves on, a permanent that was a spell."""
    for _ in range(moves):
        ref = state.successor(ref)
    return _is_in(state, ref, BATTLEFIELD) and state.play(state.recall(ref)) is not None


@dataclass(eq=False)
class ShareNote(Effect):
    """The other parts of this enacted effect get this one's note `name` (CR 607.2)."""

    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        parts = list(state.lasting())
        for index, part in enumerate(parts):
            if is_part_of(part, ctx):
                parts[index] = _with_note(part, self.name, ctx.notes.refs_of(self.name))
        state.set_lasting(tuple(parts))
        refresh(state)


@dataclass(eq=False)
class EndEffects(Effect):
    """Ends the source's lasting effects that began with the number `name` noted (CR 611.2a)."""

    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        state.set_lasting(
            tuple(
                each
                for each in state.lasting()
                if each.ctx.source != ctx.source or not each.ctx.notes.number(self.name)
            )
        )
        refresh(state)


@dataclass(eq=False)
class NoteForEffects(Effect):
    """Adds `what` to the note `it` of some lasting effects of the source's (CR 607.2).

    They are those that began with the number `name` noted.
    """

    what: Selector
    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        parts = list(state.lasting())
        for index, part in enumerate(parts):
            if part.ctx.source == ctx.source and part.ctx.notes.number(self.name):
                refs = unique([*part.ctx.notes.refs_of(IT), *self.what.refs(state, ctx)])
                parts[index] = _with_note(part, IT, tuple(refs))
        state.set_lasting(tuple(parts))
        refresh(state)


def _with_note(part: Active, name: str, refs: tuple[int, ...]) -> Active:
    twin = part.with_uses(part.uses)
    twin.ctx = part.ctx.copy()
    twin.ctx.notes = part.ctx.notes.with_refs(name, refs)
    return twin


@dataclass(eq=False)
class AsSpell(Selector):
    """Some objects, and the spells that any permanents among them were (CR 400.7d)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        plays = [state.play(row) for row in self.of.last_known(state, ctx)]
        spells = [play.source for play in plays if play is not None]
        return unique(self.of.refs(state, ctx) + spells)


@dataclass(eq=False)
class LastOrItsSpell(Selector):
    """The last of some cards, and the spell that it is being cast as (CR 400.7, 601.2a)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs = self.of.refs(state, ctx)[-1:]
        later = [state.find(state.successor(ref)) for ref in refs]
        spells = [state.ref(card) for card in later if card != NOBODY and state.zone(card) == STACK]
        return unique(refs + spells)


@dataclass(eq=False)
class ControlsSpellOrPermanent(Condition):
    """You control a spell, or the permanent that it has become (CR 400.7a, 611.2b)."""

    what: Selector

    def holds(self, state: State, ctx: Context) -> bool:
        for ref in self.what.refs(state, ctx):
            card = state.entity_of(ref)
            has_entered = (
                state.ref(card) == state.successor(ref) and state.zone(card) == BATTLEFIELD
            )
            if (state.find(ref) != NOBODY or has_entered) and state.controller(
                card
            ) == ctx.controller:
                return True
        return False


@dataclass(eq=False)
class IsObject(Filter):
    """It is the one object that a reference names: what an effect locks in (CR 400.7)."""

    reference: int

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.ref(entity) == self.reference
