"""Random numbers that are the same compiled and interpreted, on any machine.

The generator is counter-based: the nth number is a keyed hash of n, so its whole state is two keys
and a counter. Every multiplier is below 2**31, so no product overflows a signed 64-bit integer.
"""

from typing import Final, final

from mypy_extensions import i64

_LOW_32: Final = 0xFFFFFFFF
LOW_31: Final = 0x7FFFFFFF


def _scramble(value: i64) -> i64:
    value &= _LOW_32
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & _LOW_32
    value = ((value ^ (value >> 15)) * 0x735A2D97) & _LOW_32
    return value ^ (value >> 15)


def key_from(seed: int, which: int) -> int:
    """One of a seed's 31-bit keys. The seed is any integer, and all its bits count."""
    rest = seed * 2 if seed >= 0 else -seed * 2 - 1
    key = _scramble(which + 0x1E3779B9)
    while True:
        key = _scramble(key + _scramble((rest & _LOW_32) + which))
        rest >>= 32
        if rest == 0:
            return int(key & LOW_31)


def draw_below(first_key: i64, second_key: i64, counter: i64, bound: i64) -> i64:
    """The number at `counter` in a stream, from 0 to `bound` - 1. `bound` is below 2**31."""
    return (_scramble(_scramble(counter ^ first_key) + second_key) * bound) >> 32


@final
class Random:
    """A stream of random numbers outside any game, for policies and redraws."""

    def __init__(self, seed: int) -> None:
        # Other keys than a game's, so that a policy and its game can share a seed.
        self._first_key: i64 = key_from(seed, 2)
        self._second_key: i64 = key_from(seed, 3)
        self._counter: i64 = 0

    def below(self, bound: i64) -> i64:
        self._counter += 1
        return draw_below(self._first_key, self._second_key, self._counter, bound)
