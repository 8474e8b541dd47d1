"""CSV, as Moxfield, Archidekt, MTGO and spreadsheets write it. Columns are found by their names."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from apnap.core import spreadsheet
from apnap.core.errors import InvalidInput
from apnap.formats.decklists import marks
from apnap.formats.decklists.listing import Line, Listing, Tally, Zone

# The titles of each column, the likeliest first, as `marks.board_key` spells them.
_TITLES = {
    "count": ("count", "quantity", "qty", "amount", "copies", "quantityx"),
    "name": ("name", "cardname", "card"),
    "set": ("editioncode", "setcode", "set", "edition"),
    "set_name": ("editionname", "setname", "edition", "set"),
    "number": ("collectornumber", "cardnumber", "collector#"),
    "foil": ("foil", "finish", "premium"),
    "board": ("board", "zone", "section"),
    "is_sideboard": ("sideboarded", "sideboard"),
    "categories": ("category", "categories"),
    "is_maybe": ("maybeboard",),
}
_PLACING = {"board", "is_sideboard", "categories", "is_maybe"}
_DELIMITERS = ",;\t"
_ROWS_ABOVE = 20
_COUNT_AND_NAME = re.compile(r'\s*"?[0-9]{1,3}"?([,;]) ?"?[^\d\s]')
_NOT_CARDS = re.compile(r".* (?:tokens|art series)", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """`rows_above` are the lines that come before the first card, and `width` is the header's."""

    delimiter: str
    columns: Mapping[str, int]
    rows_above: int
    width: int


def layout_of(text: str) -> Layout | None:
    """How the table in `text` is laid out, or None if it holds none."""
    nameless = None
    for above, row in enumerate(islice(io.StringIO(text), _ROWS_ABOVE), start=1):
        for delimiter in _DELIMITERS:
            titles = [marks.board_key(cell).strip('"') for cell in row[:2000].split(delimiter)]
            found = {
                column: titles.index(next(each for each in known if each in titles))
                for column, known in _TITLES.items()
                if not set(known).isdisjoint(titles)
            }
            if "name" in found and len(found) > 1:
                return Layout(delimiter, found, above, len(titles))
            if "count" in found and len(found) > 1:
                nameless = Layout(delimiter, found, above, len(titles))
    if bare := _COUNT_AND_NAME.match(text):
        return Layout(bare[1], {"count": 0, "name": 1}, 0, 2)
    return nameless


def read(text: str, source: str, most: int, layout: Layout) -> Listing:
    for column, titles in (("count", "Count or Quantity"), ("name", "Name or Card")):
        if column not in layout.columns:
            raise InvalidInput(f"{source}:{layout.rows_above}: no column is named {titles}")
    tally = Tally(most)
    for number, row in _rows(text, source, layout):
        where = f"{source}:{number}"
        cells = {
            key: row[at].strip() if at < len(row) else "" for key, at in layout.columns.items()
        }
        if any(cell.strip() for cell in row[layout.width :]):
            cause = "put a name that has a comma in quotes"
            if not layout.rows_above:
                cause += ", or export the table with its header row"
            raise InvalidInput(f"{where}: has more than {layout.width} cells; {cause}")
        if marks.board_key(cells["count"]) not in _TITLES["count"]:  # Joined files repeat it.
            tally.add(_line(cells, where))
    return Listing(tally.lines, source=source, is_collection=_PLACING.isdisjoint(layout.columns))


def write(listing: Listing) -> str:
    """Moxfield's columns, and one for the board."""
    return spreadsheet.format_csv(
        [
            {
                "Count": line.count,
                "Name": line.name,
                "Edition": line.set_code.lower(),
                "Collector Number": int(line.number) if _is_plain(line.number) else line.number,
                "Foil": "foil" if line.is_foil else "",
                "Board": marks.COMPANION if line.is_companion else line.zone.value,
            }
            for line in listing.in_zone(*Zone)
        ]
    )


def _is_plain(number: str) -> bool:
    return bool(re.fullmatch("[1-9][0-9]{0,8}", number))


def _rows(text: str, source: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    # Spaces after a row's last quote would be malformed.
    lines = (row.rstrip(" \n") + "\n" for row in islice(io.StringIO(text), layout.rows_above, None))
    reader = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    number = layout.rows_above + 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield number, row
            number = layout.rows_above + reader.line_num + 1
    except csv.Error as error:
        raise InvalidInput(f"{source}:{number}: is not well-formed CSV: {error}") from None


def _line(marked: Mapping[str, str], where: str) -> Line:
    cells = dict.fromkeys(_TITLES, "") | {k: spreadsheet.text_in(v) for k, v in marked.items()}
    line = marks.card_line(marks.count_in(cells["count"], where), cells["name"], where)
    line = marks.with_printing(line, cells["set"], cells["number"])
    if cells["foil"].lower() in ("foil", "etched", "true", "yes"):
        line = replace(line, is_foil=True)
    if _NOT_CARDS.fullmatch(cells["set_name"]):
        return replace(line, zone=Zone.TOKENS)
    if marks.truth_in(cells["is_maybe"], where):
        return replace(line, zone=Zone.MAYBEBOARD)
    if marks.truth_in(cells["is_sideboard"], where):
        return replace(line, zone=Zone.SIDEBOARD)
    if cells["board"] and not marks.is_kind_of_card(cells["board"]):
        return marks.put_on_named_board(line, cells["board"])
    return marks.put_in_categories(line, cells["categories"].split(","))
