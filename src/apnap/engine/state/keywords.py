"""Keyword abilities that take no parameter and that the rules themselves look for, as a bit set.

Keywords that stand for other abilities (equip, cycling, prowess) are words in `mechanics`.
"""

from typing import Final

from mypy_extensions import i64

from apnap.engine.state.terms import bits_of

FLYING: Final = 1 << 0
REACH: Final = 1 << 1
FIRST_STRIKE: Final = 1 << 2
DOUBLE_STRIKE: Final = 1 << 3
DEATHTOUCH: Final = 1 << 4
LIFELINK: Final = 1 << 5
TRAMPLE: Final = 1 << 6
VIGILANCE: Final = 1 << 7
HASTE: Final = 1 << 8
DEFENDER: Final = 1 << 9
MENACE: Final = 1 << 10
FLASH: Final = 1 << 11
HEXPROOF: Final = 1 << 12
SHROUD: Final = 1 << 13
INDESTRUCTIBLE: Final = 1 << 14
FEAR: Final = 1 << 15
INTIMIDATE: Final = 1 << 16
SHADOW: Final = 1 << 17
HORSEMANSHIP: Final = 1 << 18
SKULK: Final = 1 << 19
INFECT: Final = 1 << 20
WITHER: Final = 1 << 21
CHANGELING: Final = 1 << 22
SPLIT_SECOND: Final = 1 << 23
KEYWORD_NAMES: Final[tuple[str, ...]] = (
    "flying",
    "reach",
    "first strike",
    "double strike",
    "deathtouch",
    "lifelink",
    "trample",
    "vigilance",
    "haste",
    "defender",
    "menace",
    "flash",
    "hexproof",
    "shroud",
    "indestructible",
    "fear",
    "intimidate",
    "shadow",
    "horsemanship",
    "skulk",
    "infect",
    "wither",
    "changeling",
    "split second",
)


def keyword_bits(names: tuple[str, ...]) -> i64:
    return bits_of(names, KEYWORD_NAMES, "simple keyword")
