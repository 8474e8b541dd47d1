"""The two kinds of storage, their write primitives, and the journal that undoes both."""

from __future__ import annotations

from typing import Final, cast

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from apnap.engine.state import layout as at
from apnap.engine.state.card import ABILITY_CARD
from apnap.engine.state.choice import Observer, Scratch
from apnap.engine.state.records import Details
from apnap.engine.state.roster import Roster
from apnap.engine.state.traits import Traits

_JOURNAL_GROWTH: Final = 256
_BLANK: Final = vec[i32]([0] * 4096)

# The tables of records. Those of entities are typed, so that reading one needs no check.
_GAME: Final = 0
_TRAITS: Final = 1
_DETAILS: Final = 2
_TABLE_BITS: Final = 2


def zeros(count: i64) -> vec[i32]:
    """Built by copying blocks, which is many times faster than filling."""
    blank = _BLANK[:count]
    while len(blank) < count:
        blank = extend(blank, _BLANK[: count - len(blank)])
    return blank


def blank_traits(count: i64) -> vec[Traits]:
    traits = ABILITY_CARD.traits
    return vec[Traits]([traits] * count)


def blank_details(count: i64) -> vec[Details]:
    details = ABILITY_CARD.blank
    return vec[Details]([details] * count)


class Store:
    """Packed integers and references to immutable records.

    The journal is a run of pairs. An integer's offset is followed by its old value. A record's
    table and slot are stored complemented, and its old value goes on `_old_records`.

    The integers that change with every step are kept in *registers*. They are written to their
    places, and so journaled, only when a mark is asked for.
    """

    def __init__(
        self, ints: vec[i32], traits: vec[Traits], details: vec[Details], records: list[object]
    ) -> None:
        self._ints = ints
        self._traits = traits
        self._details = details
        self._records = records
        self._roster = cast(Roster, records[at.ROSTER])  # the record that is read the most
        # The registers.
        self._stage: i64 = 0
        self._step: i64 = 0
        self._active_player: i64 = 0
        self._priority: i64 = 0
        self._passes: i64 = 0
        self._step_flags: i64 = 0
        self._chores: i64 = 0
        self._known: i64 = 0
        self._watched: i64 = 0
        self._summary: i64 = 0
        self._journal = vec[i32]()
        self._journal_length: i64 = 0
        self._old_records: list[object] = []
        self.is_journaling = True
        self.scratch: Scratch | None = None  # neither journaled nor cloned
        self.observer: Observer | None = None
        self._observed_at: list[int] | None = None  # a mark for each event that can be undone

    def _get(self, offset: i64) -> i64:
        return i64(self._ints[offset])

    def _put(self, offset: i64, value: i64) -> None:
        self._write(self._ints, offset, value)

    def _write(self, ints: vec[i32], offset: i64, value: i64) -> None:
        """Given `_ints`, so that a run of writes need fetch it only once."""
        if self.is_journaling and ints[offset] != i32(value):
            self._note(i32(offset), ints[offset])
        ints[offset] = i32(value)

    def _store_registers(self) -> None:
        ints = self._ints
        self._write(ints, at.STAGE, self._stage)
        self._write(ints, at.STEP, self._step)
        self._write(ints, at.ACTIVE_PLAYER, self._active_player)
        self._write(ints, at.PRIORITY, self._priority)
        self._write(ints, at.PASSES, self._passes)
        self._write(ints, at.STEP_FLAGS, self._step_flags)
        self._write(ints, at.CHORES, self._chores)
        self._write(ints, at.KNOWN, self._known)
        self._write(ints, at.WATCHED, self._watched)
        self._write(ints, at.SUMMARY, self._summary)

    def _load_registers(self) -> None:
        ints = self._ints
        self._stage = i64(ints[at.STAGE])
        self._step = i64(ints[at.STEP])
        self._active_player = i64(ints[at.ACTIVE_PLAYER])
        self._priority = i64(ints[at.PRIORITY])
        self._passes = i64(ints[at.PASSES])
        self._step_flags = i64(ints[at.STEP_FLAGS])
        self._chores = i64(ints[at.CHORES])
        self._known = i64(ints[at.KNOWN])
        self._watched = i64(ints[at.WATCHED])
        self._summary = i64(ints[at.SUMMARY])

    def _copy_registers(self, other: Store) -> None:
        self._stage = other._stage
        self._step = other._step
        self._active_player = other._active_player
        self._priority = other._priority
        self._passes = other._passes
        self._step_flags = other._step_flags
        self._chores = other._chores
        self._known = other._known
        self._watched = other._watched
        self._summary = other._summary

    def _clear(self, start: i64, stop: i64) -> None:
        ints = self._ints
        if self.is_journaling:
            for offset in range(start, stop):
                self._write(ints, offset, 0)
        else:
            for offset in range(start, stop):
                ints[offset] = 0

    def _copy(self, source: i64, target: i64, count: i64) -> None:
        ints = self._ints
        for index in range(count):
            self._write(ints, target + index, i64(ints[source + index]))

    def _put_record(self, slot: i64, record: object) -> None:
        if self._records[slot] is not record:
            if self.is_journaling:
                self._note_record(_GAME, slot, self._records[slot])
            self._records[slot] = record

    def set_traits(self, entity: i64, traits: Traits) -> None:
        if self._traits[entity] is not traits:
            if self.is_journaling:
                self._note_record(_TRAITS, entity, self._traits[entity])
            self._traits[entity] = traits

    def _set_details(self, entity: i64, details: Details) -> None:
        if self._details[entity] is not details:
            if self.is_journaling:
                self._note_record(_DETAILS, entity, self._details[entity])
            self._details[entity] = details

    def _note(self, place: i32, old: i32) -> None:
        length = self._journal_length
        if length == len(self._journal):
            self._journal = extend(self._journal, zeros(length + _JOURNAL_GROWTH))
        journal = self._journal
        journal[length] = place
        journal[length + 1] = old
        self._journal_length = length + 2

    def _note_record(self, table: i64, slot: i64, old: object) -> None:
        self._note(i32(~(slot << _TABLE_BITS | table)), 0)
        self._old_records.append(old)

    def _grow(self, rows: i64) -> None:
        """Make room. Undo never takes it back, and unused room is always blank."""
        self._ints = extend(self._ints, zeros(rows * at.ROW_WIDTH))
        self._traits = extend(self._traits, blank_traits(rows))
        self._details = extend(self._details, blank_details(rows))

    def mark(self) -> i64:
        """A point in the journal to `rewind` to."""
        self._store_registers()
        return self._journal_length

    def rewind(self, mark: i64) -> None:
        length = self._journal_length
        ints = self._ints
        journal = self._journal
        while length > mark:
            length -= 2
            place = i64(journal[length])
            if place >= 0:
                ints[place] = journal[length + 1]
            else:
                self._restore_record(~place & (1 << _TABLE_BITS) - 1, ~place >> _TABLE_BITS)
        self._journal_length = length
        self._load_registers()
        self.scratch = None
        observed_at = self._observed_at
        if observed_at is not None and self.observer is not None:
            count = 0
            while observed_at and observed_at[-1] > mark:
                observed_at.pop()
                count += 1
            if count:
                self.observer.rewound(count)

    def _restore_record(self, table: i64, slot: i64) -> None:
        old = self._old_records.pop()
        if table == _TRAITS:
            self._traits[slot] = cast(Traits, old)
        elif table == _DETAILS:
            self._details[slot] = cast(Details, old)
        else:
            self._records[slot] = old
            if slot == at.ROSTER:
                self._roster = cast(Roster, old)

    def note_observed(self) -> None:
        """Journal that the observer saw an event, by an entry that changes nothing."""
        if self.is_journaling:
            self._note(0, self._ints[0])
            if self._observed_at is None:
                self._observed_at = []
            self._observed_at.append(self._journal_length)

    def drop_journal(self) -> None:
        self._journal_length = 0
        self._old_records.clear()
        self._observed_at = None

    def _take_journal(self, other: Store, mark: i64) -> None:
        """Become able to undo what `other` has done since `mark`."""
        self._journal = other._journal[mark : other._journal_length]
        self._journal_length = len(self._journal)
        record_count = 0
        for index in range(0, len(self._journal), 2):
            if self._journal[index] < 0:
                record_count += 1
        self._old_records = other._old_records[len(other._old_records) - record_count :]
