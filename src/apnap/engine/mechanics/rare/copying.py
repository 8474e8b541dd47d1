"""Permanents that enter as copies, or become copies (CR 707)."""

from dataclasses import dataclass

from apnap.engine.mechanics.rewrites import facing
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.mechanics.tokens import Exceptions
from apnap.engine.rules import lasting
from apnap.engine.rules.faces import DOORS, is_face_down
from apnap.engine.rules.layers import copiable_values, refresh
from apnap.engine.state import frames
from apnap.engine.state.abilities import Duration
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ENTERS_AS_CHOSEN, MOVE, Event
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.perpetual import marks_on, with_marks
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, COLOR_NAMES, TYPE_NAMES, names_in
from apnap.engine.state.traits import Sides, Traits, intrinsic_abilities
from apnap.engine.state.words import (
    COPY_LAYER,
    ENTERS_AS_COPY,
    NOTHING,
    Change,
    Condition,
    Effect,
    Rewrite,
    Selector,
)

COPIED = "copied"


def _values_of(state: State, ctx: Context, original: int, exceptions: Exceptions | None) -> Traits:
    values = copiable_values(state, original)
    if frames.DOUBLE_FACED >> values.layout() & 1:
        values = values.alone()  # CR 707.8
    return values if exceptions is None else exceptions.applied_to(state, ctx, values)


@dataclass(eq=False)
class EnterAsCopy(Rewrite):
    """It enters as a copy of the object that `of` names, if any (CR 707.5, 707.9).

    If it does, `then` is followed, with that object noted as `copied` (CR 707.9e). The
    `exceptions` are made only if `exceptions_if` holds beforehand.
    """

    of: Selector
    exceptions: Exceptions | None = None
    then: Effect = NOTHING
    exceptions_if: Condition | None = None

    def precedence(self) -> int:
        return ENTERS_AS_COPY

    def apply(self, state: State, active: Active, event: Event) -> None:
        ctx = facing(active, event)
        originals = self.of.present(state, ctx)
        if not originals or event.kind != MOVE or event.destination != BATTLEFIELD:
            return
        differs = self.exceptions_if is None or self.exceptions_if.holds(state, ctx)
        values = _values_of(state, ctx, originals[0], self.exceptions if differs else None)
        card = state.entity_of(event.card)
        own = state.details(card).base
        if frames.DOUBLE_FACED >> own.layout() & 1 and values.sides is None:
            values = Sides(own.layout(), values, values).shown(own.face)  # whichever face is up
        if not is_face_down(state, card):
            state.set_base(card, with_marks(values, marks_on(own)))
        event.flags |= ENTERS_AS_CHOSEN
        ctx.notes = ctx.notes.with_refs(COPIED, (state.ref(originals[0]),))
        self.then.resolve(state, ctx)
        play = state.play(card)
        if play is not None and play.x:  # the X that was paid is not that of the copied card
            play = play.copy()
            play.x = 0
            state.set_play(card, play)


@dataclass(eq=False)
class EnterAs(Effect):
    """The permanent that is entering, or turning face up, gets other copiable values (CR 707.2)."""

    changed: Exceptions

    def resolve(self, state: State, ctx: Context) -> None:
        if ctx.event is not None and state.replacing:
            card = state.entity_of(ctx.event.card)
            state.set_base(card, self.changed.applied_to(state, ctx, state.details(card).base))
            ctx.event.flags |= ENTERS_AS_CHOSEN


@dataclass(eq=False)
class CopyOfCard(Change):
    """It has the copiable values of `card`, unless face down (CR 613.1a, 707.2, 708.10)."""

    card: Card

    def layer(self) -> int:
        return COPY_LAYER

    def copied_values(self) -> Traits | None:
        return self.card.traits

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        if not is_face_down(state, entity):
            state.draft(entity)  # so that the layer system knows to restore it
            values = self.card.traits
            if values.sides is not None and values.layout() == frames.ROOM:  # CR 709.5c
                values = values.sides.shown(state.notes(entity).number(DOORS) or frames.NEITHER)
            marks = marks_on(state.details(entity).base)
            state.set_traits(entity, with_marks(values, marks).copy())


@dataclass(eq=False)
class CopyOnlyFor(Effect):
    """The source, which has just entered as a copy, is one only for a duration (CR 611.2a)."""

    duration: Duration

    def resolve(self, state: State, ctx: Context) -> None:
        for card in SOURCE.present_in(state, ctx, BATTLEFIELD):
            copying = Continuous(SOURCE, (CopyOfCard(as_card(copiable_values(state, card))),))
            view = Context(state.ref(card), ctx.controller, None)
            state.set_base(card, state.card(card).traits)
            lasting.begin_for(state, view, copying, self.duration, 0, [card])
            refresh(state)


@dataclass(eq=False)
class CopyOf(Change):
    """It becomes a copy of an object, as that is when the effect begins (CR 707.2, 707.4)."""

    of: Selector
    exceptions: Exceptions | None = None

    def layer(self) -> int:
        return COPY_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        return  # there was nothing to copy

    def locked_in(self, state: State, ctx: Context) -> Change:
        originals = self.of.last_known(state, ctx)
        if not originals:
            return self
        return CopyOfCard(as_card(_values_of(state, ctx, originals[0], self.exceptions)))


def as_card(values: Traits) -> Card:
    intrinsic = intrinsic_abilities(values.subtypes)
    sides = values.sides
    if sides is not None and sides.layout == frames.ROOM:
        return Card(values.name, layout="room", faces=(as_card(sides.first), as_card(sides.second)))
    has_inset = values.layout() in (frames.ADVENTURE, frames.OMEN, frames.PREPARATION)
    return Card(
        values.name,
        None if values.cost is None else values.cost.mana,
        tuple(names_in(values.types, TYPE_NAMES)),
        values.subtypes,
        tuple(names_in(values.colors, COLOR_NAMES)),
        values.power,
        values.toughness,
        values.loyalty,
        tuple(names_in(values.keywords, KEYWORD_NAMES)),
        tuple(each for each in values.kit.abilities if each not in intrinsic),
        layout=frames.LAYOUT_NAMES[values.layout()] if has_inset else "",
        faces=(as_card(sides.second),) if sides is not None and has_inset else (),
    )
