"""The shape of a random deck, and users' changes to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.decks.legality.formats import LEAST_CARDS

_HEAVIEST = 1_000_000
_NUMBER = r"(?:[0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_NUMBERS = re.compile(rf"{_NUMBER}(?: *[-\u2013,/: ] *{_NUMBER})*")


@dataclass(frozen=True)
class Profile:
    """Counts are for 60 cards, and a range is its least, its peak if it has one, and its most."""

    lands: tuple[int, ...] = (22, 24, 26)
    creatures: tuple[int, ...] = (14, 18, 24)
    wide_chance: float = 0.1  # that both come from the wide ranges instead
    wide_lands: tuple[int, ...] = (20, 27)
    wide_creatures: tuple[int, ...] = (10, 28)
    curve: tuple[float, ...] = (16, 28, 24, 16, 9, 7)  # mana values up to 1, then 2 to 6 and over
    copies: tuple[float, ...] = (50, 20, 20, 10)  # 4, 3, 2, 1
    mono_nonbasics: tuple[int, ...] = (0, 4)
    nonbasics: tuple[int, ...] = (2, 8)
    color_balance: float = 0.75
    color_counts: tuple[float, ...] = (30, 50, 20)  # 1, 2, 3 colours
    most_lands: int = 27  # for a thin pool


KEYS = tuple(field.name for field in fields(Profile))
_PEAKED = ("lands", "creatures")
_CHANCES = ("wide_chance", "color_balance")
_WEIGHTS = ("curve", "copies", "color_counts")


def checked_overrides(overrides: Mapping[str, object]) -> dict[str, Any]:
    """As plain data, in the order of the keys. A value is numbers, or text such as `22-26`."""
    if not isinstance(overrides, Mapping):
        raise InvalidInput(f"a profile maps keys to values, and {overrides!r:.80} does not")
    for key in overrides:
        if key not in KEYS:
            hint = did_you_mean(str(key), KEYS) or f"; the keys are {', '.join(KEYS)}"
            raise InvalidInput(f"a profile has no key {quoted(str(key))}{hint}")
    return {key: _checked(key, overrides[key]) for key in KEYS if key in overrides}


def profile_with(overrides: Mapping[str, Any]) -> Profile:
    """From checked overrides. A range that is given also bounds the wide one, unless that is."""
    values: dict[str, Any] = {f"wide_{key}": overrides[key] for key in _PEAKED if key in overrides}
    values |= overrides
    frozen: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in values.items()}
    return replace(Profile(), **frozen)


def scaled(count: int, size: int) -> int:
    """A count for 60 cards, for a deck of `size`. Halves go up."""
    return (2 * count * size + LEAST_CARDS) // (2 * LEAST_CARDS)


def _checked(key: str, value: object) -> object:
    numbers = _numbers(value)

    def refusal(wanted: str) -> InvalidInput:
        return InvalidInput(f"the profile's {key} is {wanted}, not {quoted(str(value))}")

    if key in _CHANCES:
        if len(numbers) != 1 or numbers[0] > 1:
            raise refusal("a chance from 0 to 1, or a percentage such as 75%")
        return numbers[0]
    if key in _WEIGHTS:
        length = len(getattr(Profile, key))
        if len(numbers) != length or not any(numbers):
            raise refusal(f"{length} weights from 0 to {_HEAVIEST:,}, of which some are above 0")
        return numbers
    counts = [int(number) for number in numbers]
    are_counts = bool(counts) and counts == sorted(numbers) and counts[-1] <= LEAST_CARDS
    if key == "most_lands":
        if not are_counts or len(counts) != 1:
            raise refusal(f"a count from 0 to {LEAST_CARDS}")
        return counts[0]
    if not are_counts or len(counts) > (3 if key in _PEAKED else 2):
        forms = "N, LEAST-MOST or LEAST-PEAK-MOST" if key in _PEAKED else "N or LEAST-MOST"
        raise refusal(f"{forms}, in whole cards from 0 to {LEAST_CARDS}")
    least, most = counts[0], counts[-1]
    if key not in _PEAKED:
        return [least, most]
    return counts if len(counts) == 3 else [least, (least + most) // 2, most]


def _numbers(value: object) -> list[float]:
    """Empty if it is anything but numbers from 0 up."""
    if isinstance(value, str):
        text = value.strip()
        if not _NUMBERS.fullmatch(text.removesuffix("%")):
            return []
        unit = 100 if text.endswith("%") else 1
        value = [float(number) / unit for number in re.findall(_NUMBER, text)]
    items = list(value) if isinstance(value, (list, tuple)) else [value]
    numbers = [
        float(item)
        for item in items
        if isinstance(item, (int, float)) and not isinstance(item, bool) and 0 <= item <= _HEAVIEST
    ]
    return numbers if len(numbers) == len(items) else []
