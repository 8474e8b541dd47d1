"""Arithmetic on gains."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import zip_longest
from operator import or_
from typing import Any

from apnap.engine.state.words import Amount, Number
from apnap.goldfish.search.gains import (
    NEXT_TURN,
    ONCE,
    Gain,
    Use,
    amount_from,
    source_of,
    types_from,
)

_MOST_TIMES = 20
_NUMBERS = ("burst", "stock", "flow", "fresh", "sleepy", "lands", "drops", "depth", "thinning")


def gain_of(**fields: Any) -> Gain:
    gain = Gain()
    for name, value in fields.items():
        setattr(gain, name, value)
    return gain


def wild() -> Gain:
    return gain_of(is_wild=True)


def total(gains: Iterable[Gain]) -> Gain:
    whole = Gain()
    for gain in gains:
        whole.add(gain)
    return whole


def either(gains: Iterable[Gain]) -> Gain:
    """A bound on any one of them."""
    gains = list(gains)
    best = total(gains)
    for name in _NUMBERS:
        setattr(best, name, max((getattr(gain, name) for gain in gains), default=0))
    groups = [list(_units((*gain.sources, *gain.resting))) for gain in gains]
    merged = tuple(map(_merged, zip_longest(*groups, fillvalue=0)))
    best.sources, best.resting = (merged, ()) if best.sources else ((), merged)
    return best


def _units(sources: Iterable[int]) -> Iterator[int]:
    for source in sources:
        yield from [source_of(types_from(source), 1)] * amount_from(source)


def _merged(sources: tuple[int, ...]) -> int:
    types = 0
    for source in sources:
        types |= types_from(source)
    return source_of(types, 1)


def times(gain: Gain, count: Amount | int | None) -> Gain:
    """With no `count`, any number of times."""
    number = count.number if isinstance(count, Number) else count
    if isinstance(number, int) and number <= _MOST_TIMES:
        return total(
            [gain] * (number if gain.adds_up() or gain.sources or gain.resting else min(number, 1))
        )
    if not gain.adds_up():
        return gain
    return wild() if is_productive(gain) else flattened(gain)


def put_off(gain: Gain) -> Gain:
    """It may come in a later turn than the one in which it was paid for."""
    later = total([gain])
    later.stock, later.burst = gain.stock + gain.burst, 0
    return later


def after_turns(gain: Gain, count: int) -> Gain:
    for _ in range(0 if gain.is_nothing() else count):
        gain = gain_of(uses=(Use(gain, times=NEXT_TURN),))
    return gain


def given(gain: Gain, needs: int = 0, least_lands: int = 0) -> Gain:
    """It comes only once one of some cards has been played, or there are so many lands."""
    if not (needs or least_lands) or gain.is_nothing():
        return gain
    use = Use(gain)
    use.needs, use.least_lands = needs, least_lands
    return gain_of(uses=(use,))


def is_productive(gain: Gain) -> bool:
    """Whether it brings any mana, land or card of its own."""
    return gain.is_wild or gain.has_numbers() or any(is_productive(use.gain) for use in gain.uses)


def flattened(gain: Gain) -> Gain:
    """One that is not productive, with all its uses taken as made and no count of replays."""
    whole = total([gain, *(flattened(use.gain) for use in gain.uses)])
    whole.reuses = reduce(or_, whole.returns, whole.reuses)
    whole.replays = reduce(or_, whole.revivals, whole.replays)
    whole.uses = whole.returns = whole.revivals = ()
    return whole


def use_of(gain: Gain, price: tuple[int, int], count: int) -> Use:
    return Use(gain, *price, count if gain.adds_up() else ONCE)


def as_uses(gain: Gain) -> tuple[Use, ...]:
    return () if gain.is_nothing() else (Use(gain),)
