"""Lasting effects that keep track of objects, and abilities that know what granted them."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.establishing import IT, is_part_of
from apnap.engine.mechanics.selectors import SOURCE, unique
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attaching import attachments
from apnap.engine.rules.layers import refresh
from apnap.engine.state.card import Card
from apnap.engine.state.context import ATTACHMENTS, CHOSEN, NO_NOTES, Context
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, NOBODY, STACK
from apnap.engine.state.words import CostPart, Effect, Selector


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


_GRANTER = "granter"


@dataclass(eq=False)
class Granter(Selector):
    """The attached permanent that granted this ability, as `note_granter` has it (CR 201.5a)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        if ctx.notes.has(_GRANTER):
            return list(ctx.notes.refs_of(_GRANTER))
        return [state.ref(card) for card in _granters(state, ctx)]


@dataclass(eq=False)
class GrantedBy(Effect):
    """Follows an instruction of a granted ability, with a `reference` as `granter` (CR 201.5a)."""

    reference: int
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        ctx.notes = ctx.notes.with_refs(_GRANTER, (self.reference,))
        self.effect.resolve(state, ctx)


def _granters(state: State, ctx: Context) -> list[int]:
    return [
        card
        for card in attachments(state, ctx.source)
        for static in state.traits(card).kit.continuous
        if any(isinstance(each, Gain) and ctx.ability in each.abilities for each in static.changes)
    ]


@dataclass(eq=False)
class NoteGranter(CostPart):
    """Costs nothing, and settles which permanent's ability is being activated (CR 201.5a)."""

    def can_pay(self, state: State, ctx: Context) -> bool:
        return True

    def pay(self, state: State, ctx: Context) -> None:
        card = ask_entity(state, ctx, ctx.controller, "granter", _granters(state, ctx))
        ctx.notes = ctx.notes.with_refs(_GRANTER, () if card == NOBODY else (state.ref(card),))


@dataclass(eq=False)
class AttachmentsOf(Selector):
    """What is attached to some permanents, or was when they left the battlefield (CR 608.2h)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        found: list[int] = []
        for ref in self.of.refs(state, ctx):
            found += [state.ref(card) for card in attachments(state, ref)]
            found += state.notes(state.recall(ref)).refs_of(ATTACHMENTS)
        return unique(found)

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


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
class GetEmblemWithChoice(Effect):
    """You get an emblem that keeps the `quality` now chosen for the source (CR 114.2, 607.2d)."""

    emblem: Card
    quality: str

    def resolve(self, state: State, ctx: Context) -> None:
        name = CHOSEN + self.quality
        chosen = ctx.source_notes(state, name).word(name)
        emblem = state.create(self.emblem, ctx.controller, COMMAND, 0)
        state.set_notes(emblem, NO_NOTES.with_word(name, chosen))
        state.add_chore(RELAYER)
        refresh(state)
