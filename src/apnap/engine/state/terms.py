"""The game's fixed terms: plain ints inside the engine, and the names they have outside it."""

from typing import Final, TypeVar

from mypy_extensions import i64

_Item = TypeVar("_Item")

NOBODY: Final = -1

# Zones (CR 400.1), then two places that are the engine's own.
LIBRARY: Final = 0
HAND: Final = 1
BATTLEFIELD: Final = 2
GRAVEYARD: Final = 3
EXILE: Final = 4
COMMAND: Final = 5
SIDEBOARD: Final = 6
STACK: Final = 7
PAST: Final = 8  # last known information, and tokens that ceased to exist
UNUSED: Final = 9
# Not zones, but listed with them where a card says what can be chosen.
PLAYERS: Final = 10
ABILITIES: Final = 11
ZONE_NAMES: Final[tuple[str, ...]] = (
    "library",
    "hand",
    "battlefield",
    "graveyard",
    "exile",
    "command",
    "sideboard",
    "stack",
    "past",
    "unused",
    "players",
    "abilities",
)
HIDDEN_ZONES: Final = 1 << LIBRARY | 1 << HAND | 1 << SIDEBOARD
PLAYERS_ZONES: Final = (1 << STACK) - 1
EVERY_ZONE: Final = (1 << PAST) - 1

# Steps and main phases (CR 500.1).
UNTAP: Final = 0
UPKEEP: Final = 1
DRAW: Final = 2
MAIN1: Final = 3
BEGIN_COMBAT: Final = 4
DECLARE_ATTACKERS: Final = 5
DECLARE_BLOCKERS: Final = 6
FIRST_STRIKE_DAMAGE: Final = 7
COMBAT_DAMAGE: Final = 8
END_COMBAT: Final = 9
MAIN2: Final = 10
END: Final = 11
CLEANUP: Final = 12
ENDS_PHASE: Final = 1 << DRAW | 1 << MAIN1 | 1 << END_COMBAT | 1 << MAIN2 | 1 << END
STEP_NAMES: Final[tuple[str, ...]] = (
    "untap",
    "upkeep",
    "draw",
    "main1",
    "begin_combat",
    "declare_attackers",
    "declare_blockers",
    "first_strike_damage",
    "combat_damage",
    "end_combat",
    "main2",
    "end",
    "cleanup",
)

# Supertypes (CR 205.4) and card types (CR 205.2), as one bit set.
BASIC: Final = 1 << 0
LEGENDARY: Final = 1 << 1
SNOW: Final = 1 << 2
WORLD: Final = 1 << 3
KINDRED: Final = 1 << 4
ENCHANTMENT: Final = 1 << 5
ARTIFACT: Final = 1 << 6
LAND: Final = 1 << 7
CREATURE: Final = 1 << 8
PLANESWALKER: Final = 1 << 9
BATTLE: Final = 1 << 10
INSTANT: Final = 1 << 11
SORCERY: Final = 1 << 12
TYPE_NAMES: Final[tuple[str, ...]] = (
    "basic",
    "legendary",
    "snow",
    "world",
    "kindred",
    "enchantment",
    "artifact",
    "land",
    "creature",
    "planeswalker",
    "battle",
    "instant",
    "sorcery",
)
PLAYER_TYPE: Final = SORCERY << 1  # no card's: in a sieve, it stands for being a player
INERT_TYPES: Final = BASIC | SNOW | LAND | ARTIFACT  # no state-based action is about these
PERMANENT_TYPES: Final = ENCHANTMENT | ARTIFACT | LAND | CREATURE | PLANESWALKER | BATTLE
CARD_TYPES: Final = PERMANENT_TYPES | KINDRED | INSTANT | SORCERY

# Colours (CR 105.1) are bits 0 to 4. The types of mana (CR 106.1b) add colourless.
COLOR_NAMES: Final[tuple[str, ...]] = ("white", "blue", "black", "red", "green")
ALL_COLORS: Final = 0b11111
MANA_LETTERS: Final = "WUBRGC"
MANA_TYPES: Final = 6
COLORLESS: Final = 5

# Life, power, counters and amounts stop here, so that both builds do the same arithmetic.
LARGEST_NUMBER: Final = 1_000_000_000


def bounded(number: i64) -> i64:
    return max(-LARGEST_NUMBER, min(number, LARGEST_NUMBER))


def with_last(items: tuple[_Item, ...], last: _Item) -> tuple[_Item, ...]:
    """Compiled, this takes a third of the time of `(*items, last)`."""
    alone: tuple[_Item, ...] = (last,)
    return items + alone if items else alone


def is_among(number: i64, numbers: list[int]) -> bool:
    """Compiled, this is several times quicker than `in`."""
    for each in numbers:
        if each == number:
            return True
    return False


def is_one_of(number: i64, numbers: tuple[int, ...]) -> bool:
    """The same for a tuple."""
    for each in numbers:
        if each == number:
            return True
    return False


def index_of(name: str, names: tuple[str, ...], what: str) -> i64:
    """The int for a name. Raises ValueError, which loaders report with the place it came from."""
    for index in range(len(names)):
        if names[index] == name:
            return index
    raise ValueError(f"{name!r} is not a {what}: use one of {', '.join(names)}")


def bits_of(chosen: tuple[str, ...], names: tuple[str, ...], what: str) -> i64:
    bits = 0
    for name in chosen:
        bits |= 1 << index_of(name, names, what)
    return bits


def names_in(bits: i64, names: tuple[str, ...]) -> list[str]:
    return [names[index] for index in range(len(names)) if bits >> index & 1]


def count_bits(bits: i64) -> i64:
    count: i64 = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def zone_named(name: str) -> i64:
    return index_of(name, ZONE_NAMES[:PAST], "zone")


def zone_bits(names: tuple[str, ...]) -> i64:
    """The bit set of some zones. `any` stands for all of them."""
    if names == ("any",):
        return EVERY_ZONE
    bits = 0
    for name in names:
        is_pool = name in ("players", "abilities")
        bits |= 1 << (index_of(name, ZONE_NAMES, "zone") if is_pool else zone_named(name))
    return bits
