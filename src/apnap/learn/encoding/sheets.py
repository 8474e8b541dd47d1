"""Tables of signed bytes that are written a row at a time."""

from typing import Final, final

from librt.strings import BytesWriter, write_i64_le
from librt.vecs import vec
from mypy_extensions import i64, u8

from apnap.engine.state.mana_cost import count_in
from apnap.engine.state.terms import MANA_TYPES, NOBODY

LARGEST: Final = 127
MARKED_COLUMNS: Final[i64] = 32
_BITS_AS_BYTES: Final = vec[i64](
    [sum([(bits >> place & 1) << 8 * place for place in range(8)]) for bits in range(256)]
)


@final
class Sheet:
    """Columns are those of the row that was begun last. Numbers stop at ±LARGEST."""

    def __init__(self, width: i64, filler: bytes = b"\0") -> None:
        self.width = width
        self.blank = filler * width
        self._bytes = BytesWriter()
        self._row: i64 = 0
        self._spans: list[slice] = []

    def clear(self) -> None:
        self._bytes.truncate(0)

    def size(self) -> i64:
        return len(self._bytes)

    def row_count(self) -> i64:
        return len(self._bytes) // self.width

    def content(self) -> bytes:
        return self._bytes.getvalue()

    def span(self) -> slice:
        """Where the content goes in a buffer. Slices are kept, since they are slow to make."""
        rows = self.row_count()
        while len(self._spans) <= rows:
            self._spans.append(slice(len(self._spans) * self.width))
        return self._spans[rows]

    def begin(self, row: bytes) -> None:
        self._row = len(self._bytes)
        self._bytes.write(row)

    def begin_marked(self, marks: i64, rest: bytes) -> None:
        """A row whose first MARKED_COLUMNS are the bits of `marks`."""
        self._row = len(self._bytes)
        for shift in range(0, MARKED_COLUMNS, 8):
            write_i64_le(self._bytes, _BITS_AS_BYTES[marks >> shift & 0xFF])
        self._bytes.write(rest)

    def begin_blank(self) -> None:
        self.begin(self.blank)

    def return_to(self, row: i64) -> None:
        self._row = row * self.width

    def mark(self, column: i64) -> None:
        self._bytes[self._row + column] = 1

    def mark_if(self, column: i64, is_so: bool) -> None:
        if is_so:
            self.mark(column)

    def mark_bits(self, first: i64, count: i64, bits: i64) -> None:
        bits &= (1 << count) - 1
        while bits:
            self.mark_if(first, bits & 1 != 0)
            bits >>= 1
            first += 1

    def put(self, column: i64, number: i64) -> None:
        if number > LARGEST:
            number = LARGEST
        elif number < -LARGEST:
            number = -LARGEST
        self._bytes[self._row + column] = u8(number & 0xFF)

    def get(self, column: i64) -> i64:
        return _signed(i64(self._bytes[self._row + column]))

    def add(self, column: i64, number: i64) -> None:
        self.put(column, self.get(column) + number)

    def add_all(self, first: i64, numbers: bytes) -> None:
        for index in range(i64(len(numbers))):
            number: i64 = numbers[index]
            if number:
                self.add(first + index, _signed(number))

    def put_mana(self, first: i64, mana: i64) -> None:
        for mana_type in range(i64(MANA_TYPES)):
            self.put(first + mana_type, count_in(mana, mana_type))

    def put_link(self, row: i64, column: i64, target: i64) -> None:
        """In a sheet of links, each of which takes two bytes. It ends at its last link."""
        if target != NOBODY:
            while len(self._bytes) <= row * self.width:
                self._bytes.write(self.blank)
            place = row * self.width + 2 * column
            self._bytes[place] = u8(target & 0xFF)
            self._bytes[place + 1] = u8(target >> 8)


def _signed(byte: i64) -> i64:
    return byte - 256 if byte > LARGEST else byte


def sheet_of_links(count: i64) -> Sheet:
    """Its blank rows are all -1."""
    return Sheet(2 * count, b"\xff")
