"""Abilities that know which object granted them (CR 201.5a)."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import Gain
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.attaching import attachments
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import CostPart, Effect, Selector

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
