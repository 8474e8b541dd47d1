"""A hash of a position that is the same on every machine and in both builds."""

import struct
from dataclasses import fields
from hashlib import blake2b
from typing import Any, Final

from apnap.engine.state import layout as at
from apnap.engine.state.context import Record
from apnap.engine.state.records import Chain, unchain
from apnap.engine.state.state import State
from apnap.engine.state.words import Word

_DIGEST_BYTES: Final = 16


def digest(state: State) -> str:
    """Covers everything but caches, and the step in progress as far as it has run."""
    state._store_registers()
    count = state.entity_count()
    ints = [state._get(offset) for offset in range(at.ROWS + count * at.ROW_WIDTH)]
    ints[at.KNOWN] = ints[at.WATCHED] = ints[at.CHORES] = ints[at.QUICK_AMONG_MAIN] = 0
    for player in range(state.player_count):
        ints[at.GAME_WIDTH + player * at.PLAYER_WIDTH + at.LIST_INPUTS] = 0
    parts: list[str] = []
    for slot in range(at.ROAMERS):
        _write(parts, state._records[slot])
    for entity in range(count):
        details = state.details(entity)
        _write(parts, details.card if details is details.card.blank else details)
        if state.traits(entity) is not details.base:
            _write(
                parts,
                None if state.traits(entity).is_same_as(details.base) else state.traits(entity),
            )
        else:
            _write(parts, None)
    if state.is_mid_step:
        _write(parts, tuple(state.answers))
    hasher = blake2b(struct.pack(f"<{len(ints)}i", *ints), digest_size=_DIGEST_BYTES)
    hasher.update(" ".join(parts).encode())
    return hasher.hexdigest()


def fingerprint(word: Word) -> str:
    """Equal for words that mean the same, however and whenever they were loaded."""
    if not word.fingerprint:
        word.fingerprint = blake2b(_spelled(word).encode(), digest_size=_DIGEST_BYTES).hexdigest()
    return word.fingerprint


def _spelled(word: Any) -> str:
    """Fields at their defaults are left out, so that a word stays the same as it gains fields."""
    parts = [type(word).__name__]
    for field in fields(word):
        value = getattr(word, field.name) if field.repr else field.default
        if value is not field.default and _text_of(value) != _text_of(field.default):
            parts.append(f"{field.name}={_text_of(value)}")
    return " ".join(parts)


def _text_of(value: object) -> str:
    parts: list[str] = []
    _write(parts, value)
    return " ".join(parts)


def _write(parts: list[str], value: object) -> None:
    if isinstance(value, Word):
        parts.append(fingerprint(value))
    elif isinstance(value, Record):
        _write(parts, tuple(value.fields().values()))
    elif isinstance(value, Chain):
        _write(parts, tuple(unchain(value)))
    elif isinstance(value, dict):
        _write(parts, tuple([(key, value[key]) for key in sorted(value)]))
    elif isinstance(value, tuple):
        parts.append("(")
        for item in value:
            _write(parts, item)
        parts.append(")")
    else:
        parts.append(ascii(value))
