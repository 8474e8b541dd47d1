"""The two kinds of storage, their two write primitives, and the journal that undoes both."""

from __future__ import annotations

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from apnap.engine.state.choice import Observer

_JOURNAL_GROWTH: Final = 256
_BLANK: Final = vec[i32]([0] * 4096)


def zeros(count: i64) -> vec[i32]:
    """Built by copying blocks, which is many times faster than filling."""
    blank = _BLANK[:count]
    while len(blank) < count:
        blank = extend(blank, _BLANK[: count - len(blank)])
    return blank


class Store:
    """Packed integers and references to immutable records.

    The journal is a run of pairs. An integer's offset is followed by its old value. A record's slot
    is stored complemented, and its old value goes on `_old_records`.
    """

    def __init__(self, ints: vec[i32], records: list[object]) -> None:
        self._ints = ints
        self._records = records
        self._journal = vec[i32]()
        self._journal_length: i64 = 0
        self._old_records: list[object] = []
        self.is_journaling = True
        self.observer: Observer | None = None
        self._observed_at: list[int] | None = None  # a mark for each event that can be undone

    def _get(self, offset: i64) -> i64:
        return i64(self._ints[offset])

    def _put(self, offset: i64, value: i64) -> None:
        if self.is_journaling:
            old = self._ints[offset]
            if old == i32(value):
                return
            self._note(i32(offset), old)
        self._ints[offset] = i32(value)

    def _put_record(self, slot: i64, record: object) -> None:
        old = self._records[slot]
        if old is record:
            return
        if self.is_journaling:
            self._note(i32(~slot), 0)
            self._old_records.append(old)
        self._records[slot] = record

    def _note(self, place: i32, old: i32) -> None:
        length = self._journal_length
        if length == len(self._journal):
            self._journal = extend(self._journal, zeros(length + _JOURNAL_GROWTH))
        self._journal[length] = place
        self._journal[length + 1] = old
        self._journal_length = length + 2

    def _grow(self, int_count: i64, record_count: i64) -> None:
        """Make room. Undo never takes it back, and unused room is always blank."""
        self._ints = extend(self._ints, zeros(int_count))
        self._records.extend([None] * record_count)

    def mark(self) -> i64:
        """A point in the journal to `rewind` to."""
        return self._journal_length

    def rewind(self, mark: i64) -> None:
        length = self._journal_length
        while length > mark:
            length -= 2
            place = i64(self._journal[length])
            if place >= 0:
                self._ints[place] = self._journal[length + 1]
            else:
                self._records[~place] = self._old_records.pop()
        self._journal_length = length
        observed_at = self._observed_at
        if observed_at is not None and self.observer is not None:
            count = 0
            while observed_at and observed_at[-1] > mark:
                observed_at.pop()
                count += 1
            if count:
                self.observer.rewound(count)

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
