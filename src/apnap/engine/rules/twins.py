"""Telling when two objects are interchangeable, so that they are offered as one option."""

from typing import final

from mypy_extensions import i64

from apnap.engine.state.context import Context, Notes
from apnap.engine.state.flags import COMMANDER, SUMMONING_SICK
from apnap.engine.state.frames import DOWN
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, EXILE, HIDDEN_ZONES, NOBODY, STACK


def look_alike(state: State, first: i64, second: i64) -> bool:
    """Whether two objects are the same in themselves, whatever else refers to them."""
    traits = state.traits(first)
    if not traits.is_same_as(state.traits(second)) or state.is_player(first):
        return False
    if traits.face == DOWN:
        return False  # to say that two are alike would give away what they are
    if HIDDEN_ZONES >> state.zone(first) & 1:
        return (
            state.zone(first) == state.zone(second)
            and state.seen_by(first) == state.seen_by(second)
            and state.owner(first) == state.owner(second)
            and (state.flags(first) ^ state.flags(second)) & COMMANDER == 0
        )
    can_feel_sick = traits.types & CREATURE != 0 or len(traits.kit.activated) > 0
    if not state.has_same_status(first, second, 0 if can_feel_sick else SUMMONING_SICK):
        return False
    mine = state.details(first)
    theirs = state.details(second)
    if mine is theirs:
        return True
    return (
        state.zone(first) != STACK
        and mine.card.name == theirs.card.name
        and mine.base.is_same_as(theirs.base)
        and mine.counters == theirs.counters
        and mine.notes.is_same_as(theirs.notes)
    )


@final
class Twins:
    """Picks one object to stand for each group of interchangeable ones."""

    def __init__(self, state: State, ctx: Context | None) -> None:
        self._state = state
        self._ctx = ctx
        self._representatives: list[int] = []
        self._singled_out: set[int] | None = None

    def is_new(self, entity: i64) -> bool:
        state = self._state
        for other in self._representatives:
            if look_alike(state, entity, other):
                if self._is_singled_out(entity):
                    return True
                if not self._is_singled_out(other):
                    return False
        self._representatives.append(entity)
        return True

    def _is_singled_out(self, entity: i64) -> bool:
        # Whatever singles out a card in a hand or library also changes who has seen it.
        if HIDDEN_ZONES >> self._state.zone(entity) & 1:
            return False
        if self._singled_out is None:
            self._singled_out = _references(self._state, self._ctx)
        return self._state.ref(entity) in self._singled_out


def distinct(state: State, ctx: Context | None, entities: list[int]) -> list[int]:
    if len(entities) < 2:
        return entities.copy()
    twins = Twins(state, ctx)
    return [entity for entity in entities if twins.is_new(entity)]


def _references(state: State, asking: Context | None) -> set[int]:
    """Every object that something else in the game refers to."""
    refs: set[int] = set()
    _add_context(state, refs, asking)
    for item in state.cards(0, STACK):
        _add_context(state, refs, state.play(item))
    for ctx in state.waiting_triggers():
        _add_context(state, refs, ctx)
    for active in state.lasting():
        _add_context(state, refs, active.ctx)
        refs.update(active.affected)
    for event in state.turn_log():
        refs.add(event.card)
        refs.add(event.other)
    card = state.first_permanent()
    while card:
        if state.host(card) != NOBODY:
            refs.add(state.host(card))
        foe = state.foe(card)
        if foe != NOBODY:
            if state.is_blocking(card) or state.zone(state.entity_of(foe)) == BATTLEFIELD:
                refs.add(foe)
        _add_notes(refs, state.notes(card))
        card = state.next_permanent(card)
    for player in range(state.player_count):
        _add_notes(refs, state.notes(player))
        card = state.first(player, EXILE)
        while card:
            _add_notes(refs, state.notes(card))  # what exiled it
            card = state.after(card)
    return refs


def _add_context(state: State, refs: set[int], ctx: Context | None) -> None:
    if ctx is None:
        return
    refs.add(ctx.source)
    for slot in ctx.targets:
        for ref in slot:
            refs.add(ref)
    for ref in ctx.moved:
        refs.add(state.successor(ref))
    if ctx.event is not None:
        refs.add(ctx.event.card)
        refs.add(ctx.event.other)
    _add_notes(refs, ctx.notes)


def _add_notes(refs: set[int], notes: Notes) -> None:
    if notes.refs:
        for noted in notes.refs.values():
            refs.update(noted)
