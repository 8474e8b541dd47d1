"""Amounts of mana and mana costs (CR 107.4, 202).

An amount of mana is one int, with ten bits for each of the six types. The solver adds and subtracts
such amounts whole.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.terms import ALL_COLORS, MANA_LETTERS, MANA_TYPES

_WIDTH: Final = 10
MOST_OF_A_TYPE: Final = (1 << _WIDTH) - 1
_MOST_SYMBOLS: Final = 100
_ODD_TYPES: Final = MOST_OF_A_TYPE | MOST_OF_A_TYPE << 2 * _WIDTH | MOST_OF_A_TYPE << 4 * _WIDTH
_ONE_OF_EACH_ODD: Final = 1 | 1 << 2 * _WIDTH | 1 << 4 * _WIDTH
_CARRIES: Final = _ONE_OF_EACH_ODD << _WIDTH
PLENTY: Final = _ODD_TYPES | _ODD_TYPES << _WIDTH  # the most of every type


def mana_of(mana_type: i64, count: i64) -> i64:
    return min(count, MOST_OF_A_TYPE) << (mana_type * _WIDTH)


def count_in(mana: i64, mana_type: i64) -> i64:
    return mana >> (mana_type * _WIDTH) & MOST_OF_A_TYPE


def total_of(mana: i64) -> i64:
    # Every other type is masked out, which leaves each count room to grow or borrow.
    pairs = (mana & _ODD_TYPES) + (mana >> _WIDTH & _ODD_TYPES)
    return pairs + (pairs >> 2 * _WIDTH) + (pairs >> 4 * _WIDTH) & (1 << 2 * _WIDTH) - 1


def is_within(part: i64, whole: i64) -> bool:
    """Whether `whole` has at least as much of each type."""
    odd = (whole & _ODD_TYPES | _CARRIES) - (part & _ODD_TYPES)
    even = (whole >> _WIDTH & _ODD_TYPES | _CARRIES) - (part >> _WIDTH & _ODD_TYPES)
    return odd & even & _CARRIES == _CARRIES


def types_in(mana: i64) -> i64:
    types: i64 = 0
    bit: i64 = 1
    while mana:
        if mana & MOST_OF_A_TYPE:
            types |= bit
        mana >>= _WIDTH
        bit <<= 1
    return types


def one_of_each(types: i64) -> i64:
    mana: i64 = 0
    for mana_type in range(i64(MANA_TYPES)):
        mana |= (types >> mana_type & 1) << mana_type * _WIDTH
    return mana


def common_part(first: i64, second: i64) -> i64:
    """The mana that is in both amounts."""
    if is_within(first, second):
        return first
    if is_within(second, first):
        return second
    common: i64 = 0
    shift: i64 = 0
    while first and second:
        common |= min(first & MOST_OF_A_TYPE, second & MOST_OF_A_TYPE) << shift
        first >>= _WIDTH
        second >>= _WIDTH
        shift += _WIDTH
    return common


def times(mana: i64, factor: i64) -> i64:
    if factor == 1:
        return mana
    product: i64 = 0
    for mana_type in range(i64(MANA_TYPES)):
        product |= mana_of(mana_type, count_in(mana, mana_type) * max(factor, 0))
    return product


def parse_mana(letters: str) -> i64:
    """`RG` as an amount of mana."""
    if not letters or len(letters) > _MOST_SYMBOLS or letters.strip(MANA_LETTERS):
        raise ValueError(f"{letters!r} is not mana: use the letters {MANA_LETTERS}")
    return sum([mana_of(MANA_LETTERS.index(letter), 1) for letter in letters])


def format_mana(mana: i64) -> str:
    return "".join([f"{{{MANA_LETTERS[t]}}}" * count_in(mana, t) for t in range(MANA_TYPES)])


@final
class ManaCost:
    """An immutable mana cost.

    `flexible` holds the hybrid and Phyrexian symbols, each as the plain costs that can pay it.
    `generic` is negative when a reduction is left over for a symbol such as {2/W}.
    """

    def __init__(
        self,
        generic: i64,
        pips: i64,
        life: i64 = 0,
        x_count: i64 = 0,
        flexible: tuple[tuple[ManaCost, ...], ...] = (),
    ) -> None:
        self.generic = generic
        self.pips = pips
        self.life = life
        self.x_count = x_count
        self.flexible = flexible
        self.is_plain = not life and not x_count and not flexible
        self.pip_types = types_in(pips)
        self._ways: list[ManaCost] | None = None
        self.least = max(generic, 0) + total_of(pips)  # no payment takes less mana

    def plus(self, other: ManaCost) -> ManaCost:
        return ManaCost(
            self.generic + other.generic,
            self.pips + other.pips,
            self.life + other.life,
            self.x_count + other.x_count,
            self.flexible + other.flexible,
        )

    def with_generic(self, generic: i64) -> ManaCost:
        return ManaCost(generic, self.pips, self.life, self.x_count, self.flexible)

    def mana_value(self) -> i64:
        """CR 202.3, with X as 0."""
        value = self.least
        for symbol in self.flexible:
            value += max([way.least for way in symbol])
        return value

    def colors(self) -> i64:
        """CR 202.2."""
        types = self.pip_types
        for symbol in self.flexible:
            for way in symbol:
                types |= way.pip_types
        return types & ALL_COLORS

    def plain_ways(self) -> list[ManaCost]:
        """Each distinct way to announce the flexible symbols (CR 601.2b), least life first.

        The list is not to be changed.
        """
        if self._ways is None:
            self._ways = self._find_ways()
        return self._ways

    def may_take_life(self) -> bool:
        return self.life > 0 or (len(self.flexible) > 0 and self.plain_ways()[-1].life > 0)

    def _find_ways(self) -> list[ManaCost]:
        ways = [(self.life, self.generic, self.pips)]
        for symbol in self.flexible:
            ways = sorted(
                {
                    (life + way.life, generic + way.generic, pips + way.pips)
                    for life, generic, pips in ways
                    for way in symbol
                }
            )
        return [ManaCost(max(generic, 0), pips, life) for life, generic, pips in ways]

    def __str__(self) -> str:
        text = "{X}" * self.x_count + (f"{{{self.generic}}}" if self.generic > 0 else "")
        for symbol in self.flexible:
            text += "{" + "/".join(["P" if way.life else str(way)[1:-1] for way in symbol]) + "}"
        return text + format_mana(self.pips) or "{0}"


FREE: Final = ManaCost(0, 0)


def one_of(ways: list[ManaCost]) -> ManaCost:
    """A cost that any one of some plain costs pays."""
    return ways[0] if len(ways) == 1 else ManaCost(0, 0, 0, 0, (tuple(ways),))


def less_generic(cost: ManaCost, amount: i64) -> ManaCost:
    """CR 118.7a."""
    if not amount:
        return cost
    left = cost.generic - amount
    return cost.with_generic(left if cost.flexible else max(left, 0))


def reduced(cost: ManaCost, by: ManaCost, spills: bool = True) -> ManaCost:
    """CR 118.7b-f. If it `spills`, coloured mana that the cost lacks comes off its generic mana."""
    if not by.pips and not by.flexible:
        return less_generic(cost, by.generic)
    ways = []
    for way in cost.plain_ways():
        for cut in by.plain_ways():
            if not cut.life:
                common = common_part(way.pips, cut.pips)
                generic = (
                    way.generic - cut.generic - (total_of(cut.pips - common) if spills else i64(0))
                )
                ways.append(ManaCost(max(generic, 0), way.pips - common, way.life))
    return one_of(ways)


def at_least(cost: ManaCost, floor: i64) -> ManaCost:
    """The cost with generic mana added, if that is needed for it to come to `floor` mana."""
    if cost.least >= floor and cost.generic >= 0:
        return cost
    ways = cost.plain_ways()
    return one_of([way.with_generic(way.generic + max(floor - way.least, 0)) for way in ways])


def in_any_mana(cost: ManaCost, kept: i64) -> ManaCost:
    """The cost with generic mana for its symbols, but for those that are in the amount `kept`."""
    ways = []
    for way in cost.plain_ways():
        pips = common_part(way.pips, kept)
        ways.append(ManaCost(way.least - total_of(pips), pips, way.life))
    return one_of(ways)


def parse_cost(text: str) -> ManaCost:
    """Read symbols such as `{X}{2}{W/U}{G/P}{R}`. Raises ValueError."""
    if not text:
        return FREE
    symbols = text[1:-1].split("}{")
    if text[0] != "{" or text[-1] != "}" or len(symbols) > _MOST_SYMBOLS:
        raise ValueError(f"{text!r} is not a mana cost: write symbols such as {{2}}{{G}}{{W/U}}")
    cost = FREE
    for symbol in symbols:
        halves = symbol.split("/")
        if symbol == "X":
            cost = cost.plus(ManaCost(0, 0, 0, 1))
        elif len(halves) == 1 and symbol != "P":
            cost = cost.plus(_plain_symbol(symbol))
        elif len(halves) in (2, 3) and "S" not in halves:
            cost = cost.plus(ManaCost(0, 0, 0, 0, (tuple([_plain_symbol(h) for h in halves]),)))
        else:
            raise ValueError(f"{{{symbol}}} is not a mana symbol that apnap models")
    return cost


def _plain_symbol(symbol: str) -> ManaCost:
    if symbol.isascii() and symbol.isdigit() and len(symbol) <= 7:
        return ManaCost(int(symbol), 0)
    if symbol == "S":  # `Cost` counts these (CR 107.4h)
        return ManaCost(1, 0)
    if symbol == "P":
        return ManaCost(0, 0, 2)  # CR 107.4f
    if len(symbol) == 1 and symbol in MANA_LETTERS:
        return ManaCost(0, parse_mana(symbol))
    raise ValueError(f"{{{symbol}}} is not a mana symbol that apnap models")
