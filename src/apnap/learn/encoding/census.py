"""Which objects a seat sees, and the row that each gets. `api/view.py` shows the same ones."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from apnap.engine.rules.faces import is_face_down
from apnap.engine.rules.lasting import is_void
from apnap.engine.state.flags import BEING_SEARCHED, PHASED_OUT
from apnap.engine.state.state import State
from apnap.engine.state.store import zeros
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    EXILE,
    GRAVEYARD,
    HAND,
    LIBRARY,
    NOBODY,
    PAST,
    SIDEBOARD,
    STACK,
)

# An entry packs a number, what that number is, and a position from the top that counts from 1.
ENTITY: Final = 0
UNDERNEATH: Final = 1  # an entity that is face down, for the card that it is
EFFECT: Final = 2  # an index among the lasting effects


def _entry(number: i64, sort: i64, position: i64) -> i64:
    return number | sort << 16 | position << 20


def number_in(entry: i64) -> i64:
    return entry & 0xFFFF


def sort_of(entry: i64) -> i64:
    return entry >> 16 & 0xF


def position_in(entry: i64) -> i64:
    return entry >> 20


def seat_after(state: State, seat: i64, places: i64) -> i64:
    return (
        seat + places if seat + places < state.player_count else seat + places - state.player_count
    )


@final
class Census:
    """The entries run from those that matter most to those that matter least."""

    def __init__(self) -> None:
        self.entries = vec[i64]()
        self.count: i64 = 0
        self.omitted: i64 = 0
        self._rows = vec[i32]()  # for each entity, 1 more than its row

    def take(self, state: State, seat: i64) -> None:
        self._set_rows(False)
        self.count = 0
        self.omitted = 0
        if len(self._rows) < state.entity_count():
            self._rows = zeros(2 * state.entity_count())
        players = state.player_count
        for places in range(players):
            self._add(seat_after(state, seat, places))
        position: i64 = 1
        card = state.top(0, STACK)
        while card:
            self._add_public(state, seat, card, position)
            card = state.before(card)
            position += 1
        self._add_seen(state, seat, seat, HAND)
        for places in range(players):
            card = state.first(seat_after(state, seat, places), BATTLEFIELD)
            while card:
                self._add_public(state, seat, card, 0)
                card = state.after(card)
        self._add_effects(state)
        for places in range(players):
            self._add_known(state, seat, seat_after(state, seat, places))
        self._add_phased_out(state)
        for places in range(players):
            self._add_seen(state, seat, seat_after(state, seat, places), EXILE)
        for places in range(players):
            self._add_seen(state, seat, seat_after(state, seat, places), GRAVEYARD)
        self._set_rows(True)

    def row_of(self, entity: i64) -> i64:
        """NOBODY for one that has none."""
        return i64(NOBODY) if entity == NOBODY else i64(self._rows[entity]) - 1

    def trim(self, most: i64, needed: list[int]) -> None:
        """Omit the last entries but for the `needed` entities, which must be fewer than `most`."""
        kept = {entity for entity in needed if self.row_of(entity) != NOBODY}
        room = most - len(kept)
        self._set_rows(False)
        count = self.count
        self.count = 0
        for index in range(count):
            entry = self.entries[index]
            if sort_of(entry) == ENTITY and number_in(entry) in kept:
                self._add(entry)
            elif room > 0:
                self._add(entry)
                room -= 1
        self.omitted = count - self.count
        self._set_rows(True)

    def _set_rows(self, are_given: bool) -> None:
        rows = self._rows
        entries = self.entries
        for index in range(self.count):
            if sort_of(entries[index]) == ENTITY:
                rows[number_in(entries[index])] = i32(index + 1) if are_given else i32(0)

    def _add(self, entry: i64) -> None:
        if self.count == len(self.entries):
            self.entries = append(self.entries, entry)
        self.entries[self.count] = entry
        self.count += 1

    def _add_public(self, state: State, seat: i64, card: i64, position: i64) -> None:
        self._add(_entry(card, ENTITY, position))
        if is_face_down(state, card) and state.is_seen_by(card, seat):
            self._add(_entry(card, UNDERNEATH, 0))

    def _add_seen(self, state: State, seat: i64, owner: i64, zone: i64) -> None:
        card = state.first(owner, zone)
        while card:
            if state.is_seen_by(card, seat):
                self._add(card)
            card = state.after(card)

    def _add_known(self, state: State, seat: i64, owner: i64) -> None:
        self._add_seen(state, seat, owner, COMMAND)
        if owner != seat:
            self._add_unordered(state, seat, owner, HAND)
        if state.has_player_flag(owner, BEING_SEARCHED):
            self._add_unordered(state, seat, owner, LIBRARY)
        else:
            self._add_library(state, seat, owner)
        self._add_unordered(state, seat, owner, SIDEBOARD)

    def _add_library(self, state: State, seat: i64, owner: i64) -> None:
        """From both ends at once, which takes half the time, since each card waits for the last."""
        size = state.count(owner, LIBRARY)
        upper = state.top(owner, LIBRARY)
        lower = state.first(owner, LIBRARY)
        for depth in range((size + 1) >> 1):
            if state.is_seen_by(upper, seat):
                self._add(_entry(upper, ENTITY, depth + 1))
            if lower != upper and state.is_seen_by(lower, seat):
                self._add(_entry(lower, ENTITY, size - depth))
            upper = state.before(upper)
            lower = state.after(lower)

    def _add_unordered(self, state: State, seat: i64, owner: i64, zone: i64) -> None:
        """Their order is a secret, so they go by name and then by number."""
        first = self.count
        self._add_seen(state, seat, owner, zone)
        if self.count - first > 1:
            cards: list[int] = [self.entries[index] for index in range(first, self.count)]
            self.count = first
            for _, card in sorted([(state.traits(each).name, each) for each in cards]):
                self._add(card)

    def _add_effects(self, state: State) -> None:
        effects = state.lasting()
        for index in range(i64(len(effects))):
            if not is_void(state, effects[index]):
                self._add(_entry(index, EFFECT, 0))

    def _add_phased_out(self, state: State) -> None:
        card = state.flagged_from(state.first(0, PAST), PHASED_OUT)
        while card:
            if state.entity_of(state.ref(card)) == card:
                self._add(card)
            card = state.flagged_from(state.after(card), PHASED_OUT)
