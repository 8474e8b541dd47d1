"""Telling when two objects are interchangeable, so that they are offered as one option."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from apnap.engine.state.context import NO_NOTES, Context, Notes
from apnap.engine.state.event import Event
from apnap.engine.state.flags import COMMANDER, STACK_TRIGGERS, SUMMONING_SICK
from apnap.engine.state.frames import DOWN
from apnap.engine.state.state import State
from apnap.engine.state.store import zeros
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, EXILE, HIDDEN_ZONES, NOBODY, STACK

_NO_MARKS: Final = vec[i32]()


def look_alike(state: State, first: i64, second: i64) -> bool:
    """Whether two objects are the same in themselves, whatever else refers to them."""
    return state.foe(first) == state.foe(second) and look_alike_but_for(state, first, second, 0)


def look_alike_but_for(state: State, first: i64, second: i64, ignored_flags: i64) -> bool:
    """The same, whatever they attack or block."""
    if state.is_player(first):
        return False
    traits = state.traits(first)
    if not traits.is_same_as(state.traits(second)):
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
    ignored_flags |= 0 if can_feel_sick else SUMMONING_SICK
    if not state.has_same_status(first, second, ignored_flags):
        return False
    mine = state.details(first)
    theirs = state.details(second)
    if mine is theirs:
        return True
    return (
        state.zone(first) != STACK
        and (mine.card is theirs.card or mine.card.name == theirs.card.name)
        and mine.base.is_same_as(theirs.base)
        and (mine.counters is theirs.counters or mine.counters == theirs.counters)
        and mine.notes.is_same_as(theirs.notes)
    )


@final
@mypyc_attr(free_list_len=1)
class Twins:
    """Tells interchangeable objects: they look alike, and nothing in the game refers to either."""

    def __init__(self, state: State, ctx: Context | None) -> None:
        self._state = state
        self._ctx = ctx
        self.counts_blocks = True  # as singling out the attackers
        self._marks = _NO_MARKS  # for each entity, once they are needed

    def repeats(self, entity: i64, others: list[int]) -> bool:
        for index in range(len(others) - 1, -1, -1):
            other: i64 = others[index]
            if self._state.may_look_alike(entity, other) and look_alike(self._state, entity, other):
                if self.is_singled_out(entity):
                    return False
                if not self.is_singled_out(other):
                    return True
        return False

    def is_singled_out(self, entity: i64) -> bool:
        # Whatever singles out a card in a hand or library also changes who has seen it.
        if HIDDEN_ZONES >> self._state.zone(entity) & 1:
            return False
        if len(self._marks) == 0:
            self._marks = zeros(self._state.entity_count())
            self._mark_effects()
            self._mark_objects()
        return self._marks[entity] != 0

    def _mark(self, ref: i64) -> None:
        entity = self._state.entity_of(ref)
        if ref >= 0 and entity < len(self._marks) and self._state.ref(entity) == ref:
            self._marks[entity] = 1

    def _mark_effects(self) -> None:
        state = self._state
        self._mark_context(self._ctx)
        item = state.first(0, STACK)
        while item:
            self._mark_context(state.play(item))
            item = state.after(item)
        if state.has_chore(STACK_TRIGGERS):
            for ctx in state.waiting_triggers():
                self._mark_context(ctx)
        for active in state.lasting():
            self._mark_context(active.ctx)
            for ref in active.affected:
                self._mark(ref)
        log = state.latest_logged()
        while log is not None:
            self._mark_event(cast(Event, log.last))
            log = log.earlier

    def _mark_objects(self) -> None:
        state = self._state
        for player in range(state.player_count):
            self._mark_notes(state.notes(player))
            card = state.first(player, BATTLEFIELD)
            while card:
                if state.host(card) != NOBODY:
                    self._mark(state.host(card))
                if state.is_attacking(card) or (self.counts_blocks and state.is_blocking(card)):
                    self._mark(state.foe(card))
                self._mark_notes(state.notes(card))
                card = state.after(card)
            card = state.first(player, EXILE)
            while card:
                self._mark_notes(state.notes(card))  # what exiled it
                card = state.after(card)

    def _mark_context(self, ctx: Context | None) -> None:
        if ctx is None:
            return
        self._mark(ctx.source)
        for slot in ctx.targets:
            for ref in slot:
                self._mark(ref)
        for ref in ctx.moved:
            self._mark(self._state.successor(ref))
        if ctx.event is not None:
            self._mark_event(ctx.event)
        self._mark_notes(ctx.notes)

    def _mark_event(self, event: Event) -> None:
        self._mark(event.card)
        self._mark(event.other)

    def _mark_notes(self, notes: Notes) -> None:
        if notes is not NO_NOTES:
            for ref in notes.every_ref():
                self._mark(ref)


def distinct(state: State, ctx: Context | None, entities: list[int]) -> list[int]:
    """One to stand for each group of interchangeable objects."""
    if len(entities) < 2:
        return entities.copy()
    twins = Twins(state, ctx)
    found: list[int] = []
    for entity in entities:
        if not twins.repeats(entity, found):
            found.append(entity)
    return found


def distinct_by_name(state: State, ctx: Context | None, entities: list[int]) -> list[int]:
    """The same, in the order of their names and then of their numbers."""
    found = distinct(state, ctx, sorted(entities))
    for end in range(1, len(found)):
        entity: i64 = found[end]
        place = end
        while place and state.traits(entity).name < state.traits(found[place - 1]).name:
            found[place] = found[place - 1]
            place -= 1
        found[place] = entity
    return found
