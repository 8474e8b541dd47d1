"""Quick 62-bit hashes that are the same compiled and interpreted: no product overflows."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.state.digest import fingerprint
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Word

KEY_MASK: Final = (1 << 62) - 1
_LOW_31: Final = (1 << 31) - 1
_DIGITS_READ: Final = 14  # of a fingerprint


def mix(key: i64, value: i64) -> i64:
    """The key with one more value in it."""
    key = (key ^ value) & KEY_MASK
    key = (key & _LOW_31) * 0x21F0AAAD + (key >> 31) * 0x3C6EF373 + 0x1E3779B97F4A7C15
    key ^= key >> 29
    key = (key & _LOW_31) * 0x35A2D979 + (key >> 31) * 0x2545F491
    return key ^ key >> 32


def mix_numbers(key: i64, numbers: tuple[int, ...]) -> i64:
    for number in numbers:
        key = mix(key, number)
    return mix(key, len(numbers))


def mix_text(key: i64, text: str) -> i64:
    for index in range(len(text)):
        key = mix(key, ord(text[index]))
    return mix(key, len(text))


def word_key(word: Word) -> i64:
    """Equal for words that mean the same."""
    if not word.key:
        word.key = _key_from(fingerprint(word))
    return word.key


def _key_from(digits: str) -> i64:
    key: i64 = 0
    for index in range(_DIGITS_READ):
        code: i64 = ord(digits[index])
        key = key << 4 | (code & 15) + (code >> 6) * 9  # the value of a hexadecimal digit
    return key


def traits_key(traits: Traits) -> i64:
    key = mix_text(traits.colors | traits.face << 8 | traits.types << 16, traits.name)
    key = mix(mix(mix(key, traits.power), traits.toughness), traits.loyalty)
    key = mix(mix(key, traits.keywords), traits.keywords >> 31)
    for subtype in traits.subtypes:
        key = (key + mix_text(0, subtype)) & KEY_MASK
    for ability in traits.kit.abilities:
        key = (key + mix(0, word_key(ability))) & KEY_MASK
    if traits.cost is not None:
        key = mix_text(key, traits.cost.mana)
    if traits.sides is not None:
        key = mix(mix(key, traits_key(traits.sides.first)), traits_key(traits.sides.second))
    return key
