"""Perpetual changes and intensity, as on Magic's digital clients. They are not in the rules."""

from dataclasses import dataclass, replace

from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.selectors import SOURCE, unique
from apnap.engine.rules.layers import refresh
from apnap.engine.state.abilities import Ability, Keyword
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.inputs import NO_INPUTS
from apnap.engine.state.perpetual import Perpetual, marks_on, remarked, with_marks
from apnap.engine.state.state import State
from apnap.engine.state.terms import STACK, bounded
from apnap.engine.state.words import ONE, TEXT_LAYER, Amount, Change, Effect, Number, Selector
from apnap.engine.state.zones import TooManyObjects

_MOST_MARKS = 100  # on one card, besides those that add up


@dataclass(eq=False)
class Perpetually(Effect):
    """Changes cards for the rest of the game, wherever they are by now and wherever they go."""

    to: Selector
    changes: tuple[Change, ...]

    def resolve(self, state: State, ctx: Context) -> None:
        cards = unique([state.entity_of(ref) for ref in self.to.refs(state, ctx)])
        changes = tuple(change.locked_in(state, ctx) for change in self.changes)
        mark = Perpetual(SOURCE, changes, since=state.new_timestamp(), zones=("any",))
        made: dict[Card, Card] = {}
        for card in cards:
            if state.zone(card) <= STACK and not state.is_ability(card):
                old = state.card(card)
                if old not in made:
                    made[old] = marked(old, _added(marks_on(old.traits), mark))
                redefine(state, card, made[old])
                ctx.acted_on(state.ref(card))
        refresh(state)


def marked(card: Card, marks: tuple[Ability, ...]) -> Card:
    """The card with these marks and no others."""
    if marks_on(card.traits) == marks:
        return card
    faces = tuple(marked(face, marks) for face in card.faces)
    return replace(card, abilities=remarked(card.abilities, marks), faces=faces)


def redefine(state: State, entity: int, card: Card) -> None:
    """The object stays what it is, a copy or a back face too, but with another card's marks."""
    base, was_printed = state.details(entity).base, state.card(entity).traits
    state.swap_definition(entity, card)
    if base is not was_printed:
        state.set_base(entity, with_marks(base, marks_on(card.traits)))


def _added(marks: tuple[Ability, ...], mark: Perpetual) -> tuple[Ability, ...]:
    """Changes whose order does not matter are added up, so that a loop piles nothing up."""
    for index, other in enumerate(marks):
        if isinstance(other, Perpetual) and (total := _sum(other.changes, mark.changes)):
            return (*marks[:index], replace(other, changes=(total,)), *marks[index + 1 :])
    if len(marks) >= _MOST_MARKS:
        raise TooManyObjects
    return (*marks, mark)


def _sum(first: tuple[Change, ...], second: tuple[Change, ...]) -> Change | None:
    match first, second:
        case [Boost(Number(a), Number(b))], [Boost(Number(c), Number(d))]:
            return Boost(Number(bounded(a + c)), Number(bounded(b + d)))
        case [Intensified(Number(a))], [Intensified(Number(b))]:
            return Intensified(Number(bounded(a + b)))
    return None


@dataclass(eq=False)
class StartingIntensity(Keyword):
    """Its intensity is this much before it intensifies."""

    amount: int

    def keyword(self) -> str:
        return "starting intensity"

    def stands_for(self) -> tuple[Ability, ...]:
        return ()


@dataclass(eq=False)
class Intensified(Change):
    """As a perpetual change, it adds to the card's `intensity`."""

    by: Amount = ONE

    def layer(self) -> int:
        return TEXT_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        return  # intensity is no characteristic

    def locked_in(self, state: State, ctx: Context) -> Change:
        return Intensified(Number(max(self.by.value(state, ctx), 0)))

    def reads(self) -> int:
        return NO_INPUTS


@dataclass(eq=False)
class Intensity(Amount):
    """The source's starting intensity, and all that its card has been intensified by."""

    def value(self, state: State, ctx: Context) -> int:
        row = state.recall(ctx.source)
        own = state.details(row).base.kit.abilities
        start = sum(each.amount for each in own if isinstance(each, StartingIntensity))
        return start + sum(
            change.by.value(state, ctx)
            for mark in state.card(row).traits.kit.continuous
            for change in mark.changes
            if isinstance(change, Intensified)
        )
